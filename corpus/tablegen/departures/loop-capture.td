// defs: int copy = 7;
// llvm: differs, lets the iterator of foreach capture another variable
class Seven { int i = 7; int copy = i; }
foreach i = [1] in def Same : Seven;
