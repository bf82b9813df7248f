def A { int x; int y = !add(x, 1); }
// => 1:5: error: a value cannot be fully resolved: 'x' is unset or depends on itself, in field 'y' of 'A'
