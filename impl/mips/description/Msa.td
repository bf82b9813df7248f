// MSA, the SIMD extension, in both encodings. microMIPS changes only the major and minor opcodes.
// The manuals call the fields rt, rd and sa wt, ws and wd here.

def VSrc : Source<Vector>;
def VDst : Destination<Vector>;
def VSrcDst : Updated<Vector>;
def VControl : Arg<VectorControl, 0, 31>;
def IndexReg : Source<Gpr> { let Position = Element; }
let Position = Element in
foreach width = 0...4 in
  def Index # width : Unsigned<width>;
foreach shift = 0...3 in
  def VectorOffset # shift : Signed<10, shift>;

class Minor<bits<6> standard, bits<6> micro> {
  bits<6> Standard = standard;
  bits<6> Micro = micro;
}

// `upper` is bits 25 to 16, but for the `low` bits of operand $imm, or else all of operand $rt.
class VectorForm<string mnemonic, dag operands, bits<6> major, bits<6> minor, bits<10> upper,
                 int low, list<Trait> traits> : Encoded<mnemonic, operands, traits> {
  bits<5> second = !if(!lt(!find(Syntax<operands>.Text, "{rt}"), 0), upper{4-0}, rt);
  bits<10> fixed = {upper{9-5}, second};
  let Inst = {major, !if(!gt(low, 9), imm{9}, fixed{9}), !if(!gt(low, 8), imm{8}, fixed{8}),
              !if(!gt(low, 7), imm{7}, fixed{7}), !if(!gt(low, 6), imm{6}, fixed{6}),
              !if(!gt(low, 5), imm{5}, fixed{5}), !if(!gt(low, 4), imm{4}, fixed{4}),
              !if(!gt(low, 3), imm{3}, fixed{3}), !if(!gt(low, 2), imm{2}, fixed{2}),
              !if(!gt(low, 1), imm{1}, fixed{1}), !if(!gt(low, 0), imm{0}, fixed{0}),
              rd, sa, minor};
}

multiclass Vectors<string mnemonic, dag operands, Minor minor, int upper, int low = 0,
                   list<Predicate> needs = [], list<Trait> traits = []> {
  let Needs = [HasMsa] # needs in {
    let Encoding = [InStandard] in
    def "" : VectorForm<mnemonic, operands, 0x1e, minor.Standard, upper, low, traits>;
    let Encoding = [InMicro] in
    def _MM : VectorForm<mnemonic, operands, 0x16, minor.Micro, upper, low, traits>;
  }
}

// An element has 8 << size bits.
class Lanes<string name, int size> {
  string Mnemonic = name # "." # !substr("bhwd", size, 1);
  string Def = !toupper(!subst(".", "_", Mnemonic));
  list<Predicate> WithGpr = !if(!eq(size, 3), [Has3], []);
}

// In each list of names, the position is the operation's number and "" is unused. A name that ends
// in + also reads its destination.
class Operation<string entry> {
  string Name = !subst("+", "", entry);
  Arg Result = !if(!eq(Name, entry), VDst, VSrcDst);
}

multiclass ThreeVectors<Minor minor, list<string> names, list<int> sizes = [0, 1, 2, 3],
                        dag last = (ins VSrc:$rt)> {
  foreach i = !filter(i, !range(names), !ne(names[i], "")) in
    foreach size = sizes in {
      defvar operation = Operation<names[i]>;
      defvar lanes = Lanes<operation.Name, size>;
      defm lanes.Def # NAME
          : Vectors<lanes.Mnemonic, !con((ins operation.Result:$sa, VSrc:$rd), last), minor,
                    !or(!shl(i, 7), !shl(size, 5))>;
    }
}
defm "" : ThreeVectors<Minor<0x0d, 0x1a>,
                       ["sll", "sra", "srl", "bclr", "bset", "bneg", "binsl+", "binsr+"]>;
defm "" : ThreeVectors<Minor<0x0e, 0x2a>,
                       ["addv", "subv", "max_s", "max_u", "min_s", "min_u", "max_a", "min_a"]>;
defm "" : ThreeVectors<Minor<0x0f, 0x3a>, ["ceq", "", "clt_s", "clt_u", "cle_s", "cle_u"]>;
defm "" : ThreeVectors<Minor<0x10, 0x03>, ["add_a", "adds_a", "adds_s", "adds_u", "ave_s", "ave_u",
                                           "aver_s", "aver_u"]>;
defm "" : ThreeVectors<Minor<0x11, 0x13>,
                       ["subs_s", "subs_u", "subsus_u", "subsuu_s", "asub_s", "asub_u"]>;
defm "" : ThreeVectors<Minor<0x12, 0x23>,
                       ["mulv", "maddv+", "msubv+", "", "div_s", "div_u", "mod_s", "mod_u"]>;
defm "" : ThreeVectors<Minor<0x13, 0x33>, ["dotp_s", "dotp_u", "dpadd_s+", "dpadd_u+", "dpsub_s+",
                                           "dpsub_u+"], [1, 2, 3]>;
defm "" : ThreeVectors<Minor<0x14, 0x0b>, ["sld+", "splat"], [0, 1, 2, 3], (ins IndexReg:$rt)>;
defm "" : ThreeVectors<Minor<0x14, 0x0b>,
                       ["", "", "pckev", "pckod", "ilvl", "ilvr", "ilvev", "ilvod"]>;
defm "" : ThreeVectors<Minor<0x15, 0x1b>, ["vshf+", "srar", "srlr"]>;
defm "" : ThreeVectors<Minor<0x15, 0x1b>, ["", "", "", "", "hadd_s", "hadd_u", "hsub_s", "hsub_u"],
                       [1, 2, 3]>;

// With a five-bit constant in place of the last vector.
defvar AllSizes = [0, 1, 2, 3];
defm "" : ThreeVectors<Minor<0x06, 0x29>, ["addvi", "subvi", "", "maxi_u", "", "mini_u"], AllSizes,
                       (ins U5:$rt)>;
defm "" : ThreeVectors<Minor<0x06, 0x29>, ["", "", "maxi_s", "", "mini_s"], AllSizes, (ins S5:$rt)>;
defm "" : ThreeVectors<Minor<0x07, 0x39>, ["", "", "", "clti_u", "", "clei_u"], AllSizes,
                       (ins U5:$rt)>;
defm "" : ThreeVectors<Minor<0x07, 0x39>, ["ceqi", "", "clti_s", "", "clei_s"], AllSizes,
                       (ins S5:$rt)>;

// With a bit's number. The size is told by the run of ones above it.
multiclass BitVectors<Minor minor, list<string> names> {
  foreach i = !range(names) in
    foreach size = AllSizes in {
      defvar operation = Operation<names[i]>;
      defvar lanes = Lanes<operation.Name, size>;
      defvar width = !add(size, 3);
      defvar number = !cast<Arg>("U" # width);
      defm lanes.Def # NAME
          : Vectors<lanes.Mnemonic, (ins operation.Result:$sa, VSrc:$rd, number:$imm),
                    minor, !or(!shl(i, 7), !and(!shl(0x70, size), 0x7f)), width>;
    }
}
defm "" : BitVectors<Minor<0x09, 0x12>,
                     ["slli", "srai", "srli", "bclri", "bseti", "bnegi", "binsli+", "binsri+"]>;
defm "" : BitVectors<Minor<0x0a, 0x22>, ["sat_s", "sat_u", "srari", "srlri"]>;

multiclass ByteVectors<Minor minor, list<string> mnemonics, Arg result = VDst> {
  foreach i = !range(mnemonics) in
    defm !toupper(!subst(".", "_", mnemonics[i])) # NAME
        : Vectors<mnemonics[i], (ins result:$sa, VSrc:$rd, U8:$imm), minor, !shl(i, 8), 8>;
}
defm "" : ByteVectors<Minor<0x00, 0x01>, ["andi.b", "ori.b", "nori.b", "xori.b"]>;
defm "" : ByteVectors<Minor<0x01, 0x11>, ["bmnzi.b", "bmzi.b", "bseli.b"], VSrcDst>;
defm "" : ByteVectors<Minor<0x02, 0x21>, ["shf.b", "shf.h", "shf.w"]>;

// Floating and fixed point come in two sizes, of which `smaller` is the first.
multiclass TwoSizes<Minor minor, int smaller, list<string> names> {
  foreach i = !filter(i, !range(names), !ne(names[i], "")) in
    foreach larger = [0, 1] in {
      defvar operation = Operation<names[i]>;
      defvar lanes = Lanes<operation.Name, !add(smaller, larger)>;
      defm lanes.Def # NAME
          : Vectors<lanes.Mnemonic, (ins operation.Result:$sa, VSrc:$rd, VSrc:$rt), minor,
                    !or(!shl(i, 6), !shl(larger, 5))>;
    }
}
defm "" : TwoSizes<Minor<0x1a, 0x26>, 2,
                   ["fcaf", "fcun", "fceq", "fcueq", "fclt", "fcult", "fcle", "fcule",
                    "fsaf", "fsun", "fseq", "fsueq", "fslt", "fsult", "fsle", "fsule"]>;
defm "" : TwoSizes<Minor<0x1b, 0x36>, 2,
                   ["fadd", "fsub", "fmul", "fdiv", "fmadd+", "fmsub+", "", "fexp2",
                    "", "", "", "", "fmin", "fmin_a", "fmax", "fmax_a"]>;
defm "" : TwoSizes<Minor<0x1b, 0x36>, 1, ["", "", "", "", "", "", "", "", "fexdo", "", "ftq"]>;
defm "" : TwoSizes<Minor<0x1c, 0x0e>, 2,
                   ["", "fcor", "fcune", "fcne", "", "", "", "", "", "fsor", "fsune", "fsne"]>;
defm "" : TwoSizes<Minor<0x1c, 0x0e>, 1, ["", "", "", "", "mul_q", "madd_q+", "msub_q+", "",
                                          "", "", "", "", "mulr_q", "maddr_q+", "msubr_q+"]>;

// Whole vectors, and operations on one.

defvar Whole = Minor<0x1e, 0x2e>;
defvar WholeNames = ["and", "or", "nor", "xor", "bmnz+", "bmz+", "bsel+"];
foreach i = !range(WholeNames) in {
  defvar operation = Operation<WholeNames[i]>;
  defm !toupper(operation.Name) # _V
      : Vectors<operation.Name # ".v", (ins operation.Result:$sa, VSrc:$rd, VSrc:$rt), Whole,
                !shl(i, 5)>;
}

defvar FloatUnaryNames = ["fclass", "ftrunc_s", "ftrunc_u", "fsqrt", "frsqrt", "frcp", "frint",
                          "flog2", "fexupl", "fexupr", "ffql", "ffqr", "ftint_s", "ftint_u",
                          "ffint_s", "ffint_u"];
foreach i = !range(FloatUnaryNames) in
  foreach larger = [0, 1] in {
    defvar lanes = Lanes<FloatUnaryNames[i], !add(2, larger)>;
    defm lanes.Def : Vectors<lanes.Mnemonic, (ins VDst:$sa, VSrc:$rd), Whole,
                             !or(0x320, !shl(i, 1), larger)>;
  }

// Elements. The size is told by the run of ones above the index.

defvar Elements = Minor<0x19, 0x16>;
multiclass OnElement<string name, int size, int operation, dag operands,
                     list<Predicate> needs = []> {
  defm Lanes<name, size>.Def # NAME
      : Vectors<Lanes<name, size>.Mnemonic, operands, Elements,
                !or(!shl(operation, 6), !and(!srl(0x3c0, size), 0x3f)), !sub(4, size), needs>;
}

class VectorBranch<string mnemonic, Arg target, bits<6> major, bits<5> operation>
    : Encoded<mnemonic, (ins VSrc:$rt, target:$imm), Branches> {
  let Needs = [HasMsa];
  let Inst = {major, operation, rt, imm{15-0}};
}
multiclass VectorBranches<string mnemonic, bits<5> operation> {
  let Encoding = [InStandard] in
  def "" : VectorBranch<mnemonic, Label16, 0x11, operation>;
  let Encoding = [InMicro, BeforeR6] in
  def _MM : VectorBranch<mnemonic, MicroLabel16, 0x20, operation>;
}

// The ten-bit constant takes the place of the second vector.
class VectorConstant<string mnemonic, bits<6> major, bits<6> minor, bits<2> size>
    : Encoded<mnemonic, (ins VDst:$sa, S10:$imm), []> {
  let Needs = [HasMsa];
  let Inst = {major, 0b110, size, imm{9-0}, sa, minor};
}

foreach size = AllSizes in {
  defvar index = !cast<Arg>("Index" # !sub(4, size));
  defvar suffix = Lanes<"", size>;
  defm "" : OnElement<"sldi", size, 0, (ins VSrcDst:$sa, VSrc:$rd, index:$imm)>;
  defm "" : OnElement<"splati", size, 1, (ins VDst:$sa, VSrc:$rd, index:$imm)>;
  defm "" : OnElement<"copy_s", size, 2, (ins Dst:$sa, VSrc:$rd, index:$imm), suffix.WithGpr>;
  if !lt(size, 3) then
    defm "" : OnElement<"copy_u", size, 3, (ins Dst:$sa, VSrc:$rd, index:$imm),
                        !if(!eq(size, 2), [Has3], [])>;
  defm "" : OnElement<"insert", size, 4, (ins VSrcDst:$sa, index:$imm, Src:$rd), suffix.WithGpr>;
  defm "" : OnElement<"insve", size, 5, (ins VSrcDst:$sa, index:$imm, VSrc:$rd, Index0:$zero)>;

  defm FILL # suffix.Def : Vectors<"fill" # suffix.Mnemonic, (ins VDst:$sa, Src:$rd), Whole,
                                   !or(0x300, size), 0, suffix.WithGpr>;
  defvar counts = ["pcnt", "nloc", "nlzc"];
  foreach i = !range(counts) in
    defm !toupper(counts[i]) # suffix.Def
        : Vectors<counts[i] # suffix.Mnemonic, (ins VDst:$sa, VSrc:$rd), Whole,
                  !add(0x304, !shl(i, 2), size)>;

  let Encoding = [InStandard] in
  def LDI # suffix.Def : VectorConstant<"ldi" # suffix.Mnemonic, 0x1e, 0x07, size>;
  let Encoding = [InMicro] in
  def LDI # suffix.Def # _MM : VectorConstant<"ldi" # suffix.Mnemonic, 0x16, 0x39, size>;

  defvar address = (ins !cast<Arg>("VectorOffset" # size):$imm, RequiredBase:$rd);
  defm LD # suffix.Def : Vectors<"ld" # suffix.Mnemonic, !con((ins VDst:$sa), address),
                                 Minor<!add(0x20, size), !or(0x07, !shl(size, 4))>, 0, 10, [],
                                 [Loads]>;
  defm ST # suffix.Def : Vectors<"st" # suffix.Mnemonic, !con((ins VSrc:$sa), address),
                                 Minor<!add(0x24, size), !or(0x0f, !shl(size, 4))>, 0, 10, [],
                                 [Stores]>;

  defm BZ # suffix.Def : VectorBranches<"bz" # suffix.Mnemonic, !add(0x18, size)>;
  defm BNZ # suffix.Def : VectorBranches<"bnz" # suffix.Mnemonic, !add(0x1c, size)>;
}
defm BZ_V : VectorBranches<"bz.v", 0x0b>;
defm BNZ_V : VectorBranches<"bnz.v", 0x0f>;

defm CTCMSA : Vectors<"ctcmsa", (ins VControl:$sa, Src:$rd), Elements, 0x03e, 0, [],
                      [MovesToCoprocessor]>;
defm CFCMSA : Vectors<"cfcmsa", (ins Dst:$sa, VControl:$rd), Elements, 0x07e, 0, [],
                      [MovesToCoprocessor]>;
defm MOVE_V : Vectors<"move.v", (ins VDst:$sa, VSrc:$rd), Elements, 0x0be>;

class MicroScaledAdd<Form standard, bits<6> major> : Like<standard, major> {
  let rest = {rd, 0b000, imm{1-0}, 0b100000};
}
def LSA_MM : MicroScaledAdd<LSA, Pool32A> { let Needs = [HasMsa, BeforeR6]; }
def DLSA_MM : MicroScaledAdd<DLSA, Pool32S>;
