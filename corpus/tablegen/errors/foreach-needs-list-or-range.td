foreach i = "s" in def A;
// => 1:13: error: foreach needs a list or a range
