// defs: rest = [[2]];
// llvm: differs, removes no list or dag with !listremove
def Two { list<list<int>> rest = !listremove([[1], [2]], [[1]]); }
