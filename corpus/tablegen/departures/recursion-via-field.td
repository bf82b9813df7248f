// llvm/llvm-project#91050
// defs: int total = 10;
// llvm: crash, recurses past the condition that ends the recursion
class Sum<int k> {
  int left = !sub(k, 1);
  int total = !if(!gt(left, 0), !add(k, Sum<!sub(k, 1)>.total), k);
}
def Four : Sum<4>;
