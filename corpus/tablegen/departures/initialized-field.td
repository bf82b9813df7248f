// defs: int known = 0;
// llvm: acceptance, cannot apply !initialized to an unset field
def Blank { int size; int known = !initialized(size); }
