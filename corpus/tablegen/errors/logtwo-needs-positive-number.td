defvar x = !logtwo(0);
// => !logtwo needs a positive number
