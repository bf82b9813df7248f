// difftest: --language matcher
include "../seeds/toy.td"
def C : RegisterClass<"Toy", [i32], 32, (sequence "R%n", 0, 1)>;
// => expected %u
