#ifdef X
#else
#else
#endif
// => 3:1: error: a second #else
