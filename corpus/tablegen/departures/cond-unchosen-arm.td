// llvm/llvm-project#163213
// defs: int share = 0;
// llvm: acceptance, evaluates an unchosen arm of !cond
class Split<int parts> {
  int share = !cond(!eq(parts, 0) : 0, true : !div(60, parts));
}
def None : Split<0>;
