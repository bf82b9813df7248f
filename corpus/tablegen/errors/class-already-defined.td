class C { int x; } class C;
// => 1:26: error: class 'C' is already defined
