// defs: list<int> rest = [1];
// llvm: acceptance, rejects an operator on a list that starts with an unset value
def Tail { list<int> rest = !tail([?, 1]); }
