def A { int x = 1 }
// => 1:19: error: expected ';', not '}'
