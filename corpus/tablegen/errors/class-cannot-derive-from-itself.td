class C : C;
// => 1:11: error: a class cannot derive from itself
