def é;
// => 1:5: error: unexpected byte 0xc3
