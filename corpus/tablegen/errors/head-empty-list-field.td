class C<list<int> l> { int x = !head(l); } def A : C<[]>;
// => 1:52: error: !head of an empty list, in field 'x' of 'A'
