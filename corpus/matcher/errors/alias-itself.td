// difftest: --language matcher
include "../seeds/toy.td"
def : MnemonicAlias<"x", "x">, Requires<[HasWide]>;
// => is an alias of itself
