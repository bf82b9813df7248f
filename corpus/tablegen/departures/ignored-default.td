// defs: int got = 3;
// llvm: acceptance, ignores the default of a template argument
class Sum<list<int> l, int sum = !foldl(0, l, a, b, !add(a, b))> { int got = sum; }
def Three : Sum<[1, 2]>;
