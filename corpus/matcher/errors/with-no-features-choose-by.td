// difftest: --language matcher
include "../seeds/toy.td"
def : MnemonicAlias<"plus", "b">;
// => with no features to choose by
