// defs: bits<3> joined = { 1, 0, 1 };
// llvm: acceptance, rejects an expression of type bits between braces
class Code { bits<2> value = 2; }
def Two : Code;
class Join<Code c> { bits<3> joined = {c.value, 1}; }
def Five : Join<Two>;
