def A { list<int> l = [1, "s"]; }
// => 1:27: error: '"s"' of type string does not fit in a list of int
