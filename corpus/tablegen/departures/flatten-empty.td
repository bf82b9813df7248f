// defs: list<int> flat = [];
// llvm: acceptance, rejects !listflatten of an empty list
def Empty { list<int> flat = !listflatten([]<list<int>>); }
