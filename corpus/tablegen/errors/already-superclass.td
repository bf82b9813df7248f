class C; class D : C; def A : D, C;
// => 1:34: error: 'C' is already a superclass
