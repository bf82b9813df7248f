// difftest: --language matcher
include "../seeds/toy.td"
def P : RegisterTuples<[low], [(add R0)]>;
// => at least two lists
