multiclass M { def a; } def A : M;
// => 1:33: error: 'M' is a multiclass, not a class
