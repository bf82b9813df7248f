// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x $s", (PUSH Gpr:$s)>;
// => does not suit the operand Even:$s
