// difftest:
class Tagged { int tag = 1; }
multiclass M { def a; dump "here"; }
defm X : M, Tagged;
