// difftest: --language matcher
include "../seeds/toy.td"
def Two : Target;
// => only one def may derive from Target
