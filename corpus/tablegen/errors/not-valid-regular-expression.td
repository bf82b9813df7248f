defvar x = !match("a", "(");
// => "(" is not a valid regular expression
