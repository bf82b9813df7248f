// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (Info)>;
// => must begin with one of the target's instructions
