def A { int x = !mull(1, 2); }
// => 1:17: error: unknown operator '!mull'; did you mean '!mul'?
