// defs: list<int> rest = [2];
// llvm: differs, runs !listremove before the elements are known
class Without<int n> { list<int> rest = !listremove([1, 2], [n]); }
def Two : Without<1>;
