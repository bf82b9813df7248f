// difftest: --language matcher
include "../seeds/toy.td"
def C : AsmOperandClass { let Name = "C"; let SuperClasses = [C]; }
// => is a subclass of itself
