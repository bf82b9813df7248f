def A { int x = 18446744073709551616; }
// => 1:17: error: this number does not fit in 64 bits
