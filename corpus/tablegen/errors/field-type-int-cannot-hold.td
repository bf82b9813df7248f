def A { int x = "s"; }
// => 1:17: error: field 'x' of type int cannot hold '"s"' of type string
