defvar x = !div(1, 0);
// => 1:12: error: division by zero
