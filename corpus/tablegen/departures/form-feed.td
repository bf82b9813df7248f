// defs: def B
// llvm: acceptance, rejects a form feed
def A;

def B;
