defvar x = !add(1);
// => 1:18: error: too few operands for !add
