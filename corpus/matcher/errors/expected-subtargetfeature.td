// difftest: --language matcher
include "../seeds/toy.td"
def P : Predicate<"p">, AssemblerPredicate<(all_of Info)>;
// => expected a SubtargetFeature
