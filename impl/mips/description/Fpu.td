// The floating-point unit, with paired singles and MIPS-3D.

class Format<string suffix, bits<5> number, string registers, Trait trait, list<Predicate> needs> {
  string Suffix = suffix;
  string Upper = !toupper(suffix);
  bits<5> Number = number;
  Arg In = !cast<Arg>(registers # "Src");
  Arg InOrFirst = !cast<Arg>(registers # "SrcOrFirst");
  Arg Out = !cast<Arg>(registers # "Dst");
  Arg InOut = !cast<Arg>(registers # "SrcDst");
  Arg Condition = !if(!eq(suffix, "ps"), CcPair, Cc);
  Trait Trait = trait;
  list<Predicate> Needs = needs;
}
def FormatS : Format<"s", 16, "S", Single, []>;
def FormatD : Format<"d", 17, "D", Double, []>;
def FormatW : Format<"w", 20, "S", Single, []>;
def FormatL : Format<"l", 21, "D", Double, [Has3OrR2]>;
def FormatPS : Format<"ps", 22, "D", Double, [Has5OrR2, BeforeR6]>;

defvar Scalars = [FormatS, FormatD];
defvar ScalarsAndPairs = [FormatS, FormatD, FormatPS];

// The manuals call the fields rt, rd and sa ft, fs and fd here.
class Cop1<string mnemonic, Format format, dag operands, bits<6> function,
           list<Predicate> needs = [], list<Trait> traits = []>
    : RType<0x11, mnemonic, operands, function, [format.Trait] # traits> {
  let rs = format.Number;
  let Needs = format.Needs # needs;
}

multiclass Binary<string name, bits<6> function, list<Format> formats, list<Predicate> needs = []> {
  foreach f = formats in
    def _ # f.Upper : Cop1<name # "." # f.Suffix, f, (ins f.Out:$sa, f.InOrFirst:$rd, f.In:$rt),
                           function, needs>;
}
multiclass Ternary<string name, bits<6> function, list<Format> formats, list<Predicate> needs> {
  foreach f = formats in
    def _ # f.Upper : Cop1<name # "." # f.Suffix, f, (ins f.Out:$sa, f.In:$rd, f.In:$rt), function,
                           needs>;
}
multiclass Unary<string name, bits<6> function, list<Format> formats, list<Predicate> needs = [],
                 bit in_place = false> {
  foreach f = formats in
    def _ # f.Upper : Cop1<name # "." # f.Suffix, f,
                           (ins f.Out:$sa, !if(in_place, f.InOrFirst, f.In):$rd), function, needs>;
}
multiclass Convert<string name, Format to, bits<6> function, list<Format> formats,
                   list<Predicate> needs = []> {
  foreach f = formats in
    def _ # to.Upper # _ # f.Upper
        : Cop1<name # "." # to.Suffix # "." # f.Suffix, f, (ins to.Out:$sa, f.In:$rd), function,
               to.Needs # needs, [to.Trait]>;
}

defm ADD : Binary<"add", 0, ScalarsAndPairs>;
defm SUB : Binary<"sub", 1, ScalarsAndPairs>;
defm MUL : Binary<"mul", 2, ScalarsAndPairs>;
defm DIV : Binary<"div", 3, Scalars>;
defm SQRT : Unary<"sqrt", 4, Scalars, [Has2]>;
defm ABS : Unary<"abs", 5, ScalarsAndPairs, [], true>;
defm MOV : Unary<"mov", 6, ScalarsAndPairs>;
defm NEG : Unary<"neg", 7, ScalarsAndPairs, [], true>;
defm RECIP : Unary<"recip", 0x15, Scalars, [Has4OrR2]>;
defm RSQRT : Unary<"rsqrt", 0x16, Scalars, [Has4OrR2]>;

defvar Roundings = ["round", "trunc", "ceil", "floor"];
foreach i = !range(Roundings) in {
  defm !toupper(Roundings[i]) : Convert<Roundings[i], FormatL, !add(0x08, i), Scalars>;
  defm !toupper(Roundings[i]) : Convert<Roundings[i], FormatW, !add(0x0c, i), Scalars, [Has2]>;
}
defm CVT : Convert<"cvt", FormatS, 0x20, [FormatD, FormatW, FormatL]>;
defm CVT : Convert<"cvt", FormatD, 0x21, [FormatS, FormatW, FormatL]>;
defm CVT : Convert<"cvt", FormatW, 0x24, Scalars>;
defm CVT : Convert<"cvt", FormatL, 0x25, Scalars>;

// MIPS I truncates by a macro, which needs a general register. Later ISAs ignore it.
foreach f = Scalars in
  def TRUNC_W_ # f.Upper # _SCRATCH
      : Cop1<"trunc.w." # f.Suffix, f, (ins SDst:$sa, f.In:$rd, Untracked:$scratch), 0x0d, [Has2],
             [Single]>;

// Paired singles.

def CVT_PS_S : Cop1<"cvt.ps.s", FormatS, (ins DDst:$sa, SSrcOrFirst:$rd, SSrc:$rt), 0x26,
                    FormatPS.Needs, [Double]>;
def CVT_S_PU : Cop1<"cvt.s.pu", FormatPS, (ins SDst:$sa, DSrc:$rd), 0x20, [], [Single]>;
def CVT_S_PL : Cop1<"cvt.s.pl", FormatPS, (ins SDst:$sa, DSrc:$rd), 0x28, [], [Single]>;
defm PLL : Binary<"pll", 0x2c, [FormatPS]>;
defm PLU : Binary<"plu", 0x2d, [FormatPS]>;
defm PUL : Binary<"pul", 0x2e, [FormatPS]>;
defm PUU : Binary<"puu", 0x2f, [FormatPS]>;
let Needs = FormatPS.Needs in
def ALNV_PS : RType<0x13, "alnv.ps", (ins DDst:$sa, DSrc:$rd, DSrc:$rt, Src:$rs), 0x1e,
                    [Double]>;

// Multiply and add, with the addend in rs.

defvar Fusions = ["madd", "msub", "nmadd", "nmsub"];
foreach i = !range(Fusions) in
  foreach f = ScalarsAndPairs in
    let Needs = f.Needs # [Has4OrR2, BeforeR6] in
    def !toupper(Fusions[i]) # _ # f.Upper
        : RType<0x13, Fusions[i] # "." # f.Suffix, (ins f.Out:$sa, f.In:$rs, f.In:$rd, f.In:$rt),
                !add(0x20, !mul(i, 8), !and(f.Number, 7)), [f.Trait]>;

// Comparisons, and what reads their results.

defvar Conditions = ["f", "un", "eq", "ueq", "olt", "ult", "ole", "ule",
                     "sf", "ngle", "seq", "ngl", "lt", "nge", "le", "ngt"];

class Compare<string name, int condition, Format f, dag result, list<Predicate> needs, bit absolute>
    : Cop1<name # !strconcat(".", Conditions[condition], ".") # f.Suffix, f,
           !con(result, (ins f.In:$rd, f.In:$rt)), !add(0x30, condition), needs, [WritesFcc]> {
  let sa = {cc, 0, absolute};
}
foreach i = !range(Conditions) in
  foreach f = ScalarsAndPairs in {
    defvar suffix = !toupper(Conditions[i]) # "_" # f.Upper;
    def C_ # suffix : Compare<"c", i, f, (ins), [BeforeR6], false>;
    def C_ # suffix # _CC : Compare<"c", i, f, (ins f.Condition:$cc), [Has4Or32, BeforeR6], false>;
    def CABS_ # suffix : Compare<"cabs", i, f, (ins f.Condition:$cc), [HasMips3d], true>;
  }

defm BC1 : ConditionBranches<1, (ins OnlyCc:$cc), [], "", [Single]>;
defm BC1 : ConditionBranches<1, (ins Cc:$cc), [Has4Or32], "_CC", [Single]>;

foreach sense = [0, 1] in {
  defvar name = !if(sense, "movt", "movf");
  let Needs = [Has4Or32, BeforeR6] in
  def !toupper(name) : Special<name, (ins Dst:$rd, Src:$rs, Cc:$cc), 0x01,
                               [ReadsFcc, Single, Double]> {
    let rt = {cc, 0, !cast<bit>(sense)};
  }
  foreach f = ScalarsAndPairs in
    def !toupper(name) # _ # f.Upper : Cop1<name # "." # f.Suffix, f,
                                            (ins f.Out:$sa, f.In:$rd, f.Condition:$cc), 0x11,
                                            [Has4Or32, BeforeR6], [ReadsFcc]> {
      let rt = {cc, 0, !cast<bit>(sense)};
    }
}
foreach f = ScalarsAndPairs in {
  defvar operands = (ins f.Out:$sa, f.In:$rd, Src:$rt);
  def MOVZ_ # f.Upper : Cop1<"movz." # f.Suffix, f, operands, 0x12, [Has4Or32, BeforeR6]>;
  def MOVN_ # f.Upper : Cop1<"movn." # f.Suffix, f, operands, 0x13, [Has4Or32, BeforeR6]>;
}

// MIPS-3D.

defm ADDR : Ternary<"addr", 0x18, [FormatPS], [HasMips3d]>;
defm MULR : Ternary<"mulr", 0x1a, [FormatPS], [HasMips3d]>;
defm RECIP2 : Ternary<"recip2", 0x1c, ScalarsAndPairs, [HasMips3d]>;
defm RECIP1 : Unary<"recip1", 0x1d, ScalarsAndPairs, [HasMips3d]>;
defm RSQRT1 : Unary<"rsqrt1", 0x1e, ScalarsAndPairs, [HasMips3d]>;
defm RSQRT2 : Ternary<"rsqrt2", 0x1f, ScalarsAndPairs, [HasMips3d]>;
def CVT_PW_PS : Cop1<"cvt.pw.ps", FormatPS, (ins DDst:$sa, DSrc:$rd), 0x24, [HasMips3d], [Single]>;
def CVT_PS_PW : Cop1<"cvt.ps.pw", FormatW, (ins DDst:$sa, DSrc:$rd), 0x26, [HasMips3d], [Double]>;

class BranchOnAny<string mnemonic, Arg first, bits<5> operation, bit sense>
    : IType<mnemonic, (ins first:$cc, Label16:$imm), 0x11, Branches # [ReadsFcc, Single]> {
  let Needs = [HasMips3d];
  let rs = operation;
  let rt = {cc, 0, sense};
}
def BC1ANY2F : BranchOnAny<"bc1any2f", CcPair, 9, 0>;
def BC1ANY2T : BranchOnAny<"bc1any2t", CcPair, 9, 1>;
def BC1ANY4F : BranchOnAny<"bc1any4f", CcQuad, 10, 0>;
def BC1ANY4T : BranchOnAny<"bc1any4t", CcQuad, 10, 1>;

// Moves. A bare number names the register as any coprocessor's: it is not checked or tracked.

multiclass FpuMove<string mnemonic, bits<5> operation, Arg fpr, Trait trait> {
  defvar gpr = !if(operation{2}, Src, Dst);
  defvar traits = [trait, !if(operation{2}, MovesToCoprocessor, MovesFromCoprocessor)];
  let rs = operation in {
    def _NUMBER : RType<0x11, mnemonic, (ins gpr:$rt, CopReg:$rd), 0, traits>;
    def "" : RType<0x11, mnemonic, (ins gpr:$rt, fpr:$rd), 0, traits>;
  }
}
defm MFC1 : FpuMove<"mfc1", 0, HSrc, Single>;
defm MTC1 : FpuMove<"mtc1", 4, HDst, Single>;
let Needs = [Has3] in {
  defm DMFC1 : FpuMove<"dmfc1", 1, DSrc, Double>;
  defm DMTC1 : FpuMove<"dmtc1", 5, DDst, Double>;
}
let Needs = [HasR2] in {
  defm MFHC1 : FpuMove<"mfhc1", 3, DSrc, Double>;
  defm MTHC1 : FpuMove<"mthc1", 7, DDst, Double>;
}
foreach register = [CopReg, FpuControl] in {
  defvar suffix = !if(!eq(register, CopReg), "", "_NAMED");
  let rs = 2 in
  def CFC1 # suffix : RType<0x11, "cfc1", (ins Dst:$rt, register:$rd), 0, FromCoprocessor>;
  let rs = 6 in
  def CTC1 # suffix : RType<0x11, "ctc1", (ins Src:$rt, register:$rd), 0, ToControl>;
}

// Loads and stores.

multiclass FpuAccess<string mnemonic, string synonym, bits<6> major, Arg data, list<Trait> traits> {
  def _NUMBER : IType<mnemonic, Access<CopReg>.Operands, major, traits>;
  def "" : IType<mnemonic, Access<data>.Operands, major, traits>;
  def _SYNONYM : IType<synonym, Access<data>.Operands, major, traits>;
}
defm LWC1 : FpuAccess<"lwc1", "l.s", 0x31, HDst, [CoprocessorLoads, Single]>;
defm SWC1 : FpuAccess<"swc1", "s.s", 0x39, HSrc, [Stores, Single]>;
let Needs = [Has2] in {
  defm LDC1 : FpuAccess<"ldc1", "l.d", 0x35, DDst, [CoprocessorLoads, Double]>;
  defm SDC1 : FpuAccess<"sdc1", "s.d", 0x3d, DSrc, [Stores, Double]>;
}

class IndexedLoad<string mnemonic, Arg data, bits<6> function, Trait trait>
    : RType<0x13, mnemonic, (ins data:$sa, Src:$rt, BaseReg:$rs), function, [Loads, trait]>;
class IndexedStore<string mnemonic, Arg data, bits<6> function, Trait trait>
    : RType<0x13, mnemonic, (ins data:$rd, Src:$rt, BaseReg:$rs), function, [Stores, trait]>;

let Needs = [Has4OrR2, BeforeR6] in {
  def LWXC1 : IndexedLoad<"lwxc1", HDst, 0x00, Single>;
  def LDXC1 : IndexedLoad<"ldxc1", DDst, 0x01, Double>;
  def SWXC1 : IndexedStore<"swxc1", HSrc, 0x08, Single>;
  def SDXC1 : IndexedStore<"sdxc1", DSrc, 0x09, Double>;
  def PREFX : RType<0x13, "prefx", (ins U5:$rd, Src:$rt, BaseReg:$rs), 0x0f, [Single]>;
}
let Needs = [Has5OrR2, BeforeR6] in {
  def LUXC1 : IndexedLoad<"luxc1", DDst, 0x05, Double>;
  def SUXC1 : IndexedStore<"suxc1", DSrc, 0x0d, Double>;
}
