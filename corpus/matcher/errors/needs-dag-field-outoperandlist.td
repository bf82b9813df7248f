// difftest: --language matcher
include "../seeds/toy.td"
def X : Instruction;
// => needs a dag in its field OutOperandList
