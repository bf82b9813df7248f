class C<int a>; def A : C<"s">;
// => 1:27: error: template argument 'a' of type int cannot take '"s"' of type string
