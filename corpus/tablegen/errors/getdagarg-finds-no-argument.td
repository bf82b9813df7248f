def a; defvar d = !getdagarg<int>((a 1), "n");
// => !getdagarg finds no argument "n" in (a 1)
