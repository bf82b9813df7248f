class C; def A { C c = !cast<C>("B"); }
// => 1:14: error: !cast finds no record named 'B'
