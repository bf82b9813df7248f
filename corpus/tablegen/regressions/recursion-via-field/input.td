// difftest:
// llvm/llvm-project#91050
class Sum<int k> {
  int left = !sub(k, 1);
  int total = !if(!gt(left, 0), !add(k, Sum<!sub(k, 1)>.total), k);
}
def Four : Sum<4>;
