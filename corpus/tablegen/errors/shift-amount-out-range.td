defvar x = !shl(1, 64);
// => the shift amount 64 is out of range 0...63
