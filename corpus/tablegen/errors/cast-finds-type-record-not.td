class C; def B; def A { C c = !cast<C>("B"); }
// => !cast finds 'B' of type record, not of type C
