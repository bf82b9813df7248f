class C<int a, int b>; def A : C<1, a = 2>;
// => 1:37: error: template argument 'a' is given twice
