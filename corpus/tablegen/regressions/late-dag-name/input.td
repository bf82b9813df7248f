// difftest:
def op;
class Rename<string name> { dag d = !setdagname((op 1:$old), 0, name); }
def Renamed : Rename<"new">;
