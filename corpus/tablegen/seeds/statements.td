// Multiclasses, loops, conditions, sets and the preprocessor.
#define SEED
#ifdef SEED /* a /* nested */ comment */
#ifndef SEED
not read
#endif
deftype Small = bits<3>;
#else
not read either
#endif

class Item<Small n> { int N = n; string Owner = NAME; bit Marked = 0; }
class Tagged<string tag> { string Tag = tag; }
defvar base = 2;

multiclass Pair<int n, int m = !add(n, base)> {
  defvar next = !add(n, 1);
  def _a : Item<n>;
  let Marked = 1 in def b_ # NAME : Item<m>;
  def : Item<next> { Item sibling = !cast<Item>(NAME # "_a"); }
  assert !lt(n, 4), "too large: " # n;
}
multiclass Many<list<int> ns> : Pair<0> {
  foreach n = ns in
    if !eq(n, 1) then
      defm _one : Pair<n>;
    else if !gt(n, 1) then {
      defm _ # n : Pair<n, 0>;
    }
  dump "expanding " # !repr(ns);
}

defset list<Item> All = {
  defm X : Many<[0, 1, 3]>;
  defm : Pair<1>, Tagged<"x">;
  foreach i = {0-1, 5} in
    foreach s = ["p", "q"] in
      def s # i : Item<i>;
  foreach i = 2...1 in
    def : Item<i>;
}
if !exists<Item>("absent") then def Wrong; else def Right;
def Summary { list<Item> marked = !filter(item, All, item.Marked); }
dump Right;
