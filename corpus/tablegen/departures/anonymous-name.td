// defs: string label = "anonymous_0";
// llvm: acceptance, never resolves an anonymous NAME in template arguments
class Label<string s> { string text = s; }
class Labelled { string label = Label<NAME>.text; }
def : Labelled;
