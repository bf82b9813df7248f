defvar x = !div(-9223372036854775808, -1);
// => does not fit in an int
