// defs: l = [4611686018427387904];
// llvm: differs, steps past the largest int in !range
def A { list<int> l = !range(0x4000000000000000, 0x4000000000000001, 0x6000000000000000); }
