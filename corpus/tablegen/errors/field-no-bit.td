def A { bits<2> x; let x{2} = 1; }
// => 1:24: error: field 'x' has no bit 2
