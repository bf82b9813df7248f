// difftest: --language matcher
include "../seeds/toy.td"
def C : RegisterClass<"Toy", [i32], 32, (decimate Gpr, 0)>;
// => expected at least 1
