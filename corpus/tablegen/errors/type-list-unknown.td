defvar l = [];
// => 1:12: error: the type of this list is unknown
