// defs: bits<3> sel = { 0, r{1}, r{0} };
// llvm: differs, converts the chosen arm of !cond too early
def Pick {
  bits<2> r;
  bits<3> sel = !cond(true: {0, r}, false: 6);
}
