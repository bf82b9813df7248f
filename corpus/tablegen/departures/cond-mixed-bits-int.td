// llvm/llvm-project#53450
// defs: bits<3> sel = { src{3}, 1, 0 };
// llvm: crash, converts the chosen arm of !cond too early
class Pick<int mode> {
  bits<4> src;
  bits<3> sel = !cond(!eq(mode, 2) : {src{3}, 1, 0}, true : 6);
}
def Two : Pick<2>;
