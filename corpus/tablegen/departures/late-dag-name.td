// defs: dag d = (op 1:$new);
// llvm: differs, drops a name that !setdagname learns late
def op;
class Rename<string name> { dag d = !setdagname((op 1:$old), 0, name); }
def Renamed : Rename<"new">;
