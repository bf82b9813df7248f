// difftest: --language matcher
include "../seeds/toy.td"
def C : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 8)>;
// => no def named 'R8'
