// difftest: --language matcher
include "../seeds/toy.td"
def o : Operand<i8> { let ParserMatchClass = ?; } def X : Toy16<(outs), (ins o:$d), "x $d">;
// => $d has no match class
