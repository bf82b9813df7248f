class C { int Size; } def A : C { let size = 1; }
// => 1:39: error: 'A' has no field 'size'; did you mean 'Size'?
