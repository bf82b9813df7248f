// difftest: --language matcher
include "../seeds/toy.td"
def C : RegisterClass<"Toy", [i32], 32, (add R0)> { let MemberList = (add C); }
// => defined in terms of itself
