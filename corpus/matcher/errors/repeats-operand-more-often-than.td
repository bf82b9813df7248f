// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x $s, $s", (PUSH Even:$s)>;
// => repeats an operand more often than a tie can check
