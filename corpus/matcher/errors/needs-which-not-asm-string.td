// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (PUSH Even:$s)>;
// => needs $s, which is not in the asm string
