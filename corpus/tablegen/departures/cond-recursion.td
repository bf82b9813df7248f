// defs: int value = 24;
// llvm: crash, recurses past the condition that ends the recursion
class Factorial<int n> {
  int value = !cond(!eq(n, 0): 1, true: !mul(n, Factorial<!sub(n, 1)>.value));
}
def Four : Factorial<4>;
