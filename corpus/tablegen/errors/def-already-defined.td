def A; def A;
// => 1:12: error: def 'A' is already defined
