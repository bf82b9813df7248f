class C; defset list<C> S = { def A; }
// => 1:17: error: this defset of C cannot hold 'A'
