// difftest: --language matcher
include "../seeds/toy.td"
def : TokenAlias<"x", "x">;
// => is an alias of itself
