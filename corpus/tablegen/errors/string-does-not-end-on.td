def A { string s = "open; }
// => 1:20: error: this string does not end on its line
