// defs: int tag = 1;
// llvm: crash, adds a class to a dump statement
class Tagged { int tag = 1; }
multiclass M { def a; dump "here"; }
defm X : M, Tagged;
