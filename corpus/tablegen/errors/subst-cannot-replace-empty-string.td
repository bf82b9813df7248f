defvar x = !subst("", "a", "b");
// => !subst cannot replace the empty string
