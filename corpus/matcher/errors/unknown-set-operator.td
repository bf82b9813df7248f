// difftest: --language matcher
include "../seeds/toy.td"
def C : RegisterClass<"Toy", [i32], 32, (mul Gpr, 2)>;
// => unknown set operator
