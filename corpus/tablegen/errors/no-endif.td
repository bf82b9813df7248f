#ifdef X
def A;
// => 1:1: error: this has no #endif
