// The names of registers, without their `$`. A bare number needs no entry: it fits any kind.

// What an operand is. The kinds of register come first.
class Kind;
def Gpr : Kind;
def Fpr : Kind;
def Fcc : Kind;
def Accumulator : Kind;
def Vector : Kind;
def VectorControl : Kind;
def Coprocessor : Kind;
def Hardware : Kind;
def Cop2Condition : Kind;
def Pc : Kind;

// The number is -1 under an ABI that lacks the name.
class Named<Kind kind, string name, int old, int new = old> : Register<name> {
  let Namespace = "Mips";
  Kind Kind = kind;
  // The FPU's conditions can go by coprocessor 2's names.
  Kind SecondKind = !if(!eq(kind, Cop2Condition), Fcc, kind);
  int OldNumber = old; // o32
  int NewNumber = new; // n32 and n64
}

multiclass Listed<Kind kind, int first, list<string> names> {
  foreach i = !range(names) in
    def Reg_ # names[i] : Named<kind, names[i], !add(first, i)>;
}

multiclass Numbered<Kind kind, string prefix, int count, int first = 0>
    : Listed<kind, first, !foreach(i, !range(count), prefix # i)>;

defm "" : Listed<Gpr, 0, ["zero", "at", "v0", "v1"]>;
defm "" : Numbered<Gpr, "a", 4, 4>;
defm "" : Numbered<Gpr, "s", 8, 16>;
defm "" : Listed<Gpr, 24, ["t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra"]>;
defm "" : Listed<Gpr, 1, ["AT"]>;
defm "" : Numbered<Gpr, "kt", 2, 26>;
defm "" : Listed<Gpr, 30, ["s8"]>;

// The 64-bit ABIs pass eight arguments, and so take four of o32's temporaries.
foreach i = 0...3 in {
  def Reg_a # !add(i, 4) : Named<Gpr, "a" # !add(i, 4), -1, !add(8, i)>;
  def Reg_t # i : Named<Gpr, "t" # i, !add(8, i), !add(12, i)>;
  def Reg_t # !add(i, 4) : Named<Gpr, "t" # !add(i, 4), !add(12, i)>;
  def Reg_ta # i : Named<Gpr, "ta" # i, !add(12, i), !add(8, i)>;
}

defm "" : Numbered<Fpr, "f", 32>;
defm "" : Numbered<Fcc, "fcc", 8>;
defm "" : Numbered<Cop2Condition, "cc", 8>;
defm "" : Numbered<Accumulator, "ac", 4>;
defm "" : Numbered<Vector, "w", 32>;
defm "" : Listed<VectorControl, 0, ["msair", "msacsr", "msaaccess", "msasave", "msamodify",
                                    "msarequest", "msamap", "msaunmap"]>;
defm "" : Listed<Hardware, 0, ["hwr_cpunum", "hwr_synci_step", "hwr_cc", "hwr_ccres"]>;
defm "" : Listed<Hardware, 29, ["hwr_ulr"]>;
defm "" : Listed<Pc, 0, ["pc"]>;

def NamedRegisters : RegisterClass<"Mips", [i32], 32, !dag(add, !instances<Named>(), ?)>;
