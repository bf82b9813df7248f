// defs: int got = 7;
// llvm: acceptance, never instantiates a class whose arguments it has resolved
class Box<int n> { int value = n; }
class First<list<int> l> {
  int spare = 0;
  int got = Box<!head(!listconcat(l, [spare]))>.value;
}
def Seven : First<[7]>;
