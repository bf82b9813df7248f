// defs: string result = "ayb";
// llvm: differs, runs !subst on the names of three variables
class Swap<string old, string new, string text> { string result = !subst(old, new, text); }
def Swapped : Swap<"x", "y", "axb">;
