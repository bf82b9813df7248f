// Regular expressions.
class Tries<string pattern> {
  list<string> found = !filter(text, ["", "a", "aa", "ab", "abab", "a b", "a-]", "A1", "w", "a{", "a\nb", "\\"],
                               !match(text, pattern));
}
foreach pattern = ["^$", "a|b", "^(ab)+$", "a?b*$", "a{2}", "^a{1,}b{0,1}$", "a{", "a.b", "()", "$*",
                   "(a|b)\\1", "\\w", "\\{", "[^a-c]", "[]-]", "[\\]", "[[:upper:][:space:]]",
                   "[[.a.]-[.b.]][[=b=]]", "[[:<:]]b", "a[[:>:]]"] in
  def : Tries<pattern> { string tried = pattern; }
