class C<int a, int b>; def A : C<b = 1, 2>;
// => 1:41: error: an argument without a name cannot follow a named one
