def A { int x = x; }
// => 1:17: error: 'x' cannot be set to itself
