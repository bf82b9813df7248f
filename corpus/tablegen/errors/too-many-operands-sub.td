defvar x = !sub(1, 2, 3);
// => 1:21: error: too many operands for !sub
