def A { bits<2> x = 4; }
// => 1:5: error: a value cannot be fully resolved: '4' of type int does not convert to bits<2>
