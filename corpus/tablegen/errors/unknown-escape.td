def A { string s = "\q"; }
// => 1:21: error: unknown escape
