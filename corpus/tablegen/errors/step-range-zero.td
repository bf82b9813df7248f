defvar x = !range(0, 4, 0);
// => the step of !range is zero
