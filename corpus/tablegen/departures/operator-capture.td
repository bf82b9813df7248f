// defs: list<int> sums = [11];
// llvm: differs, lets an operator's iterator capture another variable
class AddTo<int n, list<int> l> { list<int> sums = !foreach(x, l, !add(x, n)); }
foreach x = [1] in def Eleven : AddTo<x, [10]>;
