// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (PUSH), 1, "no such variant">;
// => too few operands
