class C<int a>; def A : C;
// => 1:25: error: template argument 'a' of 'C' needs a value
