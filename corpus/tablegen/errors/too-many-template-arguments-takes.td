class C<int a>; def A : C<1, 2>;
// => 1:30: error: too many template arguments: 'C' takes 1
