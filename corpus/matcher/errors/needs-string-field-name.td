// difftest: --language matcher
include "../seeds/toy.td"
def C : AsmOperandClass;
// => needs a string in its field Name
