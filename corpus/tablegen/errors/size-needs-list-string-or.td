defvar x = !size(1);
// => 1:18: error: !size needs a list, a string or a dag, not '1' of type int
