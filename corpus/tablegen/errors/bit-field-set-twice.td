def A { bits<2> x; let x{1, 1} = 0; }
// => 1:24: error: bit 1 of field 'x' is set twice
