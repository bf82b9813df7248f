def A { int x = 1; assert !eq(x, 2), "x is " # x; }
// => 1:27: error: assertion failed: x is 1
