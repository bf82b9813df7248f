defvar x = !substr("ab", 3);
// => !substr starts at 3, which is out of range 0...2
