let x = 1 in { def A { }
// => error: 'A' has no field 'x'
