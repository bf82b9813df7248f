// What release 6 added or encoded anew.

defvar Jumps = [Compact, StaysOutOfSlot];
defvar Tests = [Compact, StaysOutOfSlot, Conditional, ForbiddenSlot];

let Needs = [HasR6] in {

// Arithmetic.

class Product<string mnemonic, bits<6> function, bits<5> half>
    : Special<mnemonic, !if(function{2}, RdRsRtInFull, RdRsRt), function> {
  let sa = half;
}
def MUL_R6 : Product<"mul", 0x18, 2>;
def MUH : Product<"muh", 0x18, 3>;
def MULU : Product<"mulu", 0x19, 2>;
def MUHU : Product<"muhu", 0x19, 3>;
def DIV_R6 : Product<"div", 0x1a, 2>;
def MOD : Product<"mod", 0x1a, 3>;
def DIVU_R6 : Product<"divu", 0x1b, 2>;
def MODU : Product<"modu", 0x1b, 3>;

let sa = 1 in {
  def CLZ_R6 : Special<"clz", (ins Dst:$rd, Src:$rs), 0x10>;
  def CLO_R6 : Special<"clo", (ins Dst:$rd, Src:$rs), 0x11>;
}
def SELEQZ : Special<"seleqz", RdRsRtInFull, 0x35>;
def SELNEZ : Special<"selnez", RdRsRtInFull, 0x37>;
def AUI : IType<"aui", (ins Dst:$rt, Src:$rs, Uimm:$imm), 0x0f>;
def BITSWAP : Special3<"bitswap", (ins Dst:$rd, Src:$rt), 0x20>;
def ALIGN : Special3<"align", !con(RdRsRtInFull, (ins U2:$imm)), 0x20> {
  let sa = {0b010, imm{1-0}};
}

// Addresses relative to the instruction.

class PcRelative19<string mnemonic, dag operands, bits<2> operation, list<Trait> traits = []>
    : Standard<mnemonic, !con((ins Dst:$rs), operands), [ReadsPc] # traits> {
  let Inst = {0b111011, rs, operation, imm{18-0}};
}
class PcRelative18<string mnemonic, dag operands>
    : Standard<mnemonic, !con((ins Dst:$rs), operands), [ReadsPc, Loads]> {
  let Inst = {0b111011, rs, 0b110, imm{17-0}};
}
def ADDIUPC : PcRelative19<"addiupc", (ins PcOffset19:$imm), 0>;
def ADDIUPC_LABEL : PcRelative19<"addiupc", (ins SymbolWord:$imm), 0>;
def ADDIU_PC : PcRelative19<"addiu", (ins PcRegister:$pc, PcOffset19:$imm), 0>;
def LAPC : PcRelative19<"lapc", (ins LabelWord:$imm), 0>;
def LWPC : PcRelative19<"lwpc", (ins LabelWord:$imm), 1, [Loads]>;
def LW_PC : PcRelative19<"lw", (ins PcOffset19:$imm, BasePc:$pc), 1, [Loads]>;
let rt = 0x1e in
def AUIPC : IType<"auipc", (ins Dst:$rs, Simm:$imm), 0x3b, [ReadsPc]>;
let rt = 0x1f in
def ALUIPC : IType<"aluipc", (ins Dst:$rs, Simm:$imm), 0x3b, [ReadsPc]>;

// Memory, with shorter offsets.

class Access9<string mnemonic, Arg data, bits<6> function, list<Trait> traits = []>
    : Standard<mnemonic, Access<data, S9>.Operands, traits> {
  let Inst = {0b011111, rs, rt, imm{8-0}, 0, function};
}
def CACHE_R6 : Access9<"cache", U5, 0x25>;
def SC_R6 : Access9<"sc", SrcDst, 0x26, [Stores]>;
def PREF_R6 : Access9<"pref", U5, 0x35>;
def LL_R6 : Access9<"ll", Dst, 0x36, [Loads]>;

class LoadLinkedPair<string mnemonic, bits<6> function>
    : Special3<mnemonic, (ins Dst:$rt, Dst:$rd, Src:$rs), function, [Loads]> {
  let sa = 1;
}
class StoreConditionalPair<string mnemonic, bits<6> function>
    : Special3<mnemonic, (ins SrcDst:$rt, Src:$rd, Src:$rs), function, [Stores]> {
  let sa = 1;
}
def LLWP : LoadLinkedPair<"llwp", 0x36>;
def SCWP : StoreConditionalPair<"scwp", 0x26>;

class Coprocessor2Access<string mnemonic, bits<5> operation, Trait trait>
    : Standard<mnemonic, Access<CopReg, S11>.Operands, [trait, UsesCoprocessor]> {
  let Inst = {0b010010, operation, rt, rs, imm{10-0}};
}
def LWC2_R6 : Coprocessor2Access<"lwc2", 0x0a, CoprocessorLoads>;
def SWC2_R6 : Coprocessor2Access<"swc2", 0x0b, Stores>;
def LDC2_R6 : Coprocessor2Access<"ldc2", 0x0e, CoprocessorLoads>;
def SDC2_R6 : Coprocessor2Access<"sdc2", 0x0f, Stores>;

// Compact branches. Several share a major opcode, and the register numbers tell them apart.

def BC : JType<"bc", (ins Label26:$imm), 0x32, Jumps>;
def BALC : JType<"balc", (ins Label26:$imm), 0x3a, Jumps # [Links]>;
def JIC : IType<"jic", (ins Src:$rt, Simm:$imm), 0x36, Jumps>;
def JRC_R6 : IType<"jrc", (ins Src:$rt), 0x36, Jumps>;
// These link, but GNU as leaves $31 out of .reginfo for them.
def JIALC : IType<"jialc", (ins Src:$rt, Simm:$imm), 0x3e, Jumps>;
def JALRC : IType<"jalrc", (ins Src:$rt), 0x3e, Jumps>;

class ZeroTest<string mnemonic, bits<6> major>
    : Standard<mnemonic, (ins SrcNonZero:$rs, Label21:$imm), Tests> {
  let Inst = {major, rs, imm{20-0}};
}
def BEQZC : ZeroTest<"beqzc", 0x36>;
def BNEZC : ZeroTest<"bnezc", 0x3e>;

class TestRt<string mnemonic, bits<6> major, list<Trait> traits = []>
    : IType<mnemonic, (ins SrcNonZero:$rt, Label16:$imm), major, Tests # traits>;
class TestRtTwice<string mnemonic, bits<6> major, list<Trait> traits = []>
    : TestRt<mnemonic, major, traits> {
  let rs = rt;
}
class TestOrder<string mnemonic, bits<6> major>
    : IType<mnemonic, (ins SrcNonZero:$rs, SrcDiffering:$rt, Label16:$imm), major, Tests>;

def BLEZALC : TestRt<"blezalc", 0x06, [Links]>;
def BGEZALC : TestRtTwice<"bgezalc", 0x06, [Links]>;
def BGEUC : TestOrder<"bgeuc", 0x06>;
def BGTZALC : TestRt<"bgtzalc", 0x07, [Links]>;
def BLTZALC : TestRtTwice<"bltzalc", 0x07, [Links]>;
def BLTUC : TestOrder<"bltuc", 0x07>;
def BLEZC : TestRt<"blezc", 0x16>;
def BGEZC : TestRtTwice<"bgezc", 0x16>;
def BGEC : TestOrder<"bgec", 0x16>;
def BGTZC : TestRt<"bgtzc", 0x17>;
def BLTZC : TestRtTwice<"bltzc", 0x17>;
def BLTC : TestOrder<"bltc", 0x17>;
def BEQZALC : TestRt<"beqzalc", 0x08, [Links]>;
def BNEZALC : TestRt<"bnezalc", 0x18, [Links]>;

// The test is symmetric, so the registers are stored in whichever order encodes it.
multiclass SymmetricTest<string mnemonic, bits<6> major, Arg first, Arg in_order, Arg reversed> {
  def "" : IType<mnemonic, (ins first:$rs, in_order:$rt, Label16:$imm), major, Tests>;
  def _REVERSED : IType<mnemonic, (ins first:$rt, reversed:$rs, Label16:$imm), major, Tests>;
}
defm BEQC : SymmetricTest<"beqc", 0x08, SrcNonZero, SrcAbove, SrcBelow>;
defm BNEC : SymmetricTest<"bnec", 0x18, SrcNonZero, SrcAbove, SrcBelow>;
defm BOVC : SymmetricTest<"bovc", 0x08, Src, SrcNotAbove, SrcAbove>;
defm BNVC : SymmetricTest<"bnvc", 0x18, Src, SrcNotAbove, SrcAbove>;

class CoprocessorTest<string mnemonic, Arg tested, bits<6> major, bits<5> operation, Trait trait>
    : IType<mnemonic, (ins tested:$rt, Label16:$imm), major, Branches # [trait]> {
  let rs = operation;
}
def BC1EQZ : CoprocessorTest<"bc1eqz", SSrc, 0x11, 0x09, Single>;
def BC1NEZ : CoprocessorTest<"bc1nez", SSrc, 0x11, 0x0d, Single>;
def BC2EQZ : CoprocessorTest<"bc2eqz", CopReg, 0x12, 0x09, UsesCoprocessor>;
def BC2NEZ : CoprocessorTest<"bc2nez", CopReg, 0x12, 0x0d, UsesCoprocessor>;

// System.

def SDBBP_R6 : WithCode<"sdbbp", 0x00, 0x0e>;
def SIGRIE : RegImm<"sigrie", (ins UimmOrZero:$imm), 0x17, [StaysOutOfSlot]>;
def EVP : Toggle<"evp", 0x0004, [StaysOutOfSlot]>;
def DVP : Toggle<"dvp", 0x0024, [StaysOutOfSlot]>;
def RDHWR_SELECT : Special3<"rdhwr", (ins Dst:$rt, HardwareReg:$rd, U3:$sel), 0x3b> {
  let sa = {0b00, sel};
}

} // HasR6

let Needs = [Has3, HasR6] in {
  def DMUL_R6 : Product<"dmul", 0x1c, 2>;
  def DMUH : Product<"dmuh", 0x1c, 3>;
  def DMULU : Product<"dmulu", 0x1d, 2>;
  def DMUHU : Product<"dmuhu", 0x1d, 3>;
  def DDIV_R6 : Product<"ddiv", 0x1e, 2>;
  def DMOD : Product<"dmod", 0x1e, 3>;
  def DDIVU_R6 : Product<"ddivu", 0x1f, 2>;
  def DMODU : Product<"dmodu", 0x1f, 3>;
  let sa = 1 in {
    def DCLZ_R6 : Special<"dclz", (ins Dst:$rd, Src:$rs), 0x12>;
    def DCLO_R6 : Special<"dclo", (ins Dst:$rd, Src:$rs), 0x13>;
  }
  def DAUI : IType<"daui", (ins Dst:$rt, SrcNonZero:$rs, Uimm:$imm), 0x1d>;
  def DAHI : RegImm<"dahi", (ins SrcDst:$rs, FirstAgain:$same, Uimm:$imm), 0x06>;
  def DATI : RegImm<"dati", (ins SrcDst:$rs, FirstAgain:$same, Uimm:$imm), 0x1e>;
  def DBITSWAP : Special3<"dbitswap", (ins Dst:$rd, Src:$rt), 0x24>;
  def DALIGN : Special3<"dalign", !con(RdRsRtInFull, (ins U3:$imm)), 0x24> {
    let sa = {0b01, imm{2-0}};
  }
  def LWUPC : PcRelative19<"lwupc", (ins LabelWord:$imm), 2, [Loads]>;
  def LWU_PC : PcRelative19<"lwu", (ins PcOffset19:$imm, BasePc:$pc), 2, [Loads]>;
  def LDPC : PcRelative18<"ldpc", (ins LabelDoubleword:$imm)>;
  def LD_PC : PcRelative18<"ld", (ins PcOffset18:$imm, BasePc:$pc)>;
  def SCD_R6 : Access9<"scd", SrcDst, 0x27, [Stores]>;
  def LLD_R6 : Access9<"lld", Dst, 0x37, [Loads]>;
  def LLDP : LoadLinkedPair<"lldp", 0x37>;
  def SCDP : StoreConditionalPair<"scdp", 0x27>;
}

class ScaledAdd<string mnemonic, bits<6> function>
    : Special<mnemonic, !con(RdRsRtInFull, (ins Scale:$imm)), function> {
  let sa = {0b000, imm{1-0}};
}
let Needs = [HasLsa] in
def LSA : ScaledAdd<"lsa", 0x05>;
let Needs = [Has3, HasLsa] in
def DLSA : ScaledAdd<"dlsa", 0x15>;

// Floating point.

multiclass Accumulating<string name, bits<6> function> {
  foreach f = Scalars in
    def _ # f.Upper : Cop1<name # "." # f.Suffix, f, (ins f.InOut:$sa, f.In:$rd, f.In:$rt),
                           function, [HasR6]>;
}
defm SEL : Accumulating<"sel", 0x10>;
defm MADDF : Accumulating<"maddf", 0x18>;
defm MSUBF : Accumulating<"msubf", 0x19>;
defm SELEQZ : Ternary<"seleqz", 0x14, Scalars, [HasR6]>;
defm SELNEZ : Ternary<"selnez", 0x17, Scalars, [HasR6]>;
defm RINT : Unary<"rint", 0x1a, Scalars, [HasR6]>;
defm CLASS : Unary<"class", 0x1b, Scalars, [HasR6]>;
defm MIN : Ternary<"min", 0x1c, Scalars, [HasR6]>;
defm MINA : Ternary<"mina", 0x1d, Scalars, [HasR6]>;
defm MAX : Ternary<"max", 0x1e, Scalars, [HasR6]>;
defm MAXA : Ternary<"maxa", 0x1f, Scalars, [HasR6]>;

// By number; "" is reserved. Adding 8 gives the form that signals on any NaN.
defvar Predications = ["af", "un", "eq", "ueq", "lt", "ult", "le", "ule",
                       "saf", "sun", "seq", "sueq", "slt", "sult", "sle", "sule",
                       "", "or", "une", "ne", "", "", "", "", "", "sor", "sune", "sne"];
foreach i = !range(Predications) in
  if !ne(Predications[i], "") then
    foreach f = Scalars in
      let rs = !add(f.Number, 4) in
      def CMP_ # !toupper(Predications[i]) # _ # f.Upper
          : Cop1<!strconcat("cmp.", Predications[i], ".", f.Suffix), f,
                 (ins f.Out:$sa, f.In:$rd, f.In:$rt), i, [HasR6]>;
