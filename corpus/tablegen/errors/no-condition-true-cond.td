defvar x = !cond(0: 1);
// => no condition is true in !cond(0: 1)
