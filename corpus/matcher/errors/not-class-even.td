// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (PUSH R1)>;
// => R1 is not in the class Even
