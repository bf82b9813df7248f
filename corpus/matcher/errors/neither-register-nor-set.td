// difftest: --language matcher
include "../seeds/toy.td"
def C : RegisterClass<"Toy", [i32], 32, (add Info)>;
// => neither a register nor a set
