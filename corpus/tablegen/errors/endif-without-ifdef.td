#endif
// => 1:1: error: #endif without #ifdef
