// Statements that the assembler expands. impl/mips/target holds the expansions.

def AluImmediate : Macro;
def Set : Macro;
def Branch : Macro;
def Divide : Macro;
def Multiply : Macro;
def Rotate : Macro;
def TrapImmediate : Macro;
def Absolute : Macro;
def LoadImmediate : Macro;
def LoadAddress : Macro;
def LoadFloat : Macro;
def Memory : Macro;
def Unaligned : Macro;
def Jump : Macro;
def Truncate : Macro;
def Other : Macro;

def AnyConstant : Between<!shl(1, 63), !srl(-1, 1)>;
def AnyAddress : Arg<Address>;
def AnyLabel : Arg<Target>;
def SrcOrConstant : Source<GprOrConstant>;
def Float32 : Arg<Float> { let Precision = Word; }
def Float64 : Arg<Float> { let Precision = Doubleword; }

class Expanded<Macro family, string mnemonic, dag operands, list<Trait> traits = []>
    : Form<mnemonic, operands, traits> {
  let Macro = family;
  let Rank = RankMacro;
  let isPseudo = true;
}

// Each is named M_ and its mnemonic.
multiclass Macros<Macro family, dag operands, list<string> mnemonics, list<Predicate> needs = [],
                  list<Trait> traits = []> {
  foreach mnemonic = mnemonics in
    def _ # !toupper(!subst(".", "_", mnemonic)) : Expanded<family, mnemonic, operands, traits> {
      let Needs = needs;
    }
}

// Arithmetic.

defvar WithConstant = (ins Dst:$rd, SrcOrFirst:$rs, AnyConstant:$imm);
defvar WithEither = (ins Dst:$rd, SrcOrFirst:$rs, SrcOrConstant:$rt);

defm M : Macros<AluImmediate, WithConstant,
                ["addu", "subu", "and", "or", "xor", "nor", "slt", "sltu"]>;
defm M : Macros<AluImmediate, WithConstant, ["add", "sub"]>;
defm M : Macros<AluImmediate, WithConstant, ["dadd", "daddu", "dsub", "dsubu"], [Has3]>;
defm M : Macros<AluImmediate, WithConstant, ["dsubi"], [Has3, BeforeR6]>;
defm M : Macros<AluImmediate, WithConstant, ["daddi"], [InMicro, Has3, BeforeR6]>;
defm M : Macros<Set, WithEither, ["seq", "sne", "sge", "sgeu", "sgt", "sgtu", "sle", "sleu"]>;
defm M : Macros<Divide, WithEither, ["div", "divu", "rem", "remu"], [BeforeR6]>;
defm M : Macros<Divide, WithEither, ["ddiv", "ddivu", "drem", "dremu"], [Has3, BeforeR6]>;
defm M : Macros<Multiply, WithEither, ["mul", "mulo", "mulou"], [BeforeR6]>;
defm M : Macros<Multiply, WithEither, ["dmul", "dmulo", "dmulou"], [Has3, BeforeR6]>;
defm M : Macros<Rotate, WithEither, ["rol", "ror"]>;
defm M : Macros<Rotate, WithEither, ["rotl"], [HasRotate]>;
defm M : Macros<Rotate, WithEither, ["rotr"], [InStandard, HasRotate]>;
defm M : Macros<Rotate, WithEither, ["drol", "dror"], [Has3]>;
defm M : Macros<Rotate, WithEither, ["drotl", "drotr"], [Has3, HasR2]>;
defm M : Macros<Absolute, (ins Dst:$rd, SrcOrFirst:$rs), ["abs"]>;
defm M : Macros<Absolute, (ins Dst:$rd, SrcOrFirst:$rs), ["dabs"], [Has3]>;
defm M : Macros<TrapImmediate, (ins Src:$rs, AnyConstant:$imm),
                ["teq", "tne", "tge", "tgeu", "tlt", "tltu"], [Has2]>;
defm M : Macros<Other, (ins SrcDst:$rt, Src:$rs, U2:$imm), ["balign"], [HasDspr2]>;

let Needs = [Before2] in
foreach f = Scalars in
  def M_TRUNC_W_ # f.Upper : Expanded<Truncate, "trunc.w." # f.Suffix,
                                      (ins SDst:$fd, f.In:$fs, Dst:$rt), [Single, f.Trait]>;

// Constants and addresses.

class Anywhere<Arg data> {
  dag Operands = (ins data:$rt, AnyAddress:$address, BaseReg:$rs);
}

defm M : Macros<LoadImmediate, (ins Dst:$rt, AnyConstant:$imm), ["li"]>;
defm M : Macros<LoadImmediate, (ins Dst:$rt, AnyConstant:$imm), ["dli"], [Has3]>;
defm M : Macros<LoadAddress, Anywhere<Dst>.Operands, ["la", "lca"]>;
defm M : Macros<LoadAddress, Anywhere<Dst>.Operands, ["dla", "dlca"], [Has3]>;
def M_LI_S_GPR : Expanded<LoadFloat, "li.s", (ins Dst:$rt, Float32:$imm), [Single]>;
def M_LI_D_GPR : Expanded<LoadFloat, "li.d", (ins Dst:$rt, Float64:$imm), [Double]>;
def M_LI_S : Expanded<LoadFloat, "li.s", (ins HDst:$rt, Float32:$imm), [Single]>;
def M_LI_D : Expanded<LoadFloat, "li.d", (ins DDst:$rt, Float64:$imm), [Double]>;

// Branches. microMIPS has no branch-likely instructions, and expands them all.

defvar Orders = ["bge", "bgeu", "bgt", "bgtu", "ble", "bleu", "blt", "bltu"];
defvar Comparison = (ins Src:$rs, SrcOrConstant:$rt, AnyLabel:$label);
defm M : Macros<Branch, Comparison, ["beq", "bne"] # Orders>;
defm M : Macros<Branch, Comparison, !foreach(name, ["beq", "bne"] # Orders, name # "l"),
                [Has2, BeforeR6]>;

defm M : Macros<Branch, (ins Src:$rs, AnyLabel:$label), ["beqz", "bnez"], [InMicro, HasR6]>;

defvar MicroOnly = [InMicro, BeforeR6];
defm M : Macros<Branch, (ins Src:$rs, AnyLabel:$label),
                ["beqzl", "bnezl", "bgezl", "bgtzl", "blezl", "bltzl"], MicroOnly>;
defm M : Macros<Branch, (ins SrcNotRa:$rs, AnyLabel:$label), ["bgezall", "bltzall"], MicroOnly>;
defm M : Macros<Branch, (ins CcOrZero:$cc, AnyLabel:$label), ["bc1fl", "bc1tl"], MicroOnly,
                [Single]>;
defm M : Macros<Branch, (ins Cop2CcOrZero:$cc, AnyLabel:$label), ["bc2fl", "bc2tl"], MicroOnly>;

def M_JAL_REG : Expanded<Jump, "jal", (ins DstOrRa:$rd, Src:$rs)>;
let Needs = MicroOnly # [Allows16] in
def M_JALS_REG : Expanded<Jump, "jals", (ins DstOrRa:$rd, Src:$rs)>;
defm M : Macros<Jump, (ins AnyLabel:$label), ["j", "jal"]>;
defm M : Macros<Jump, (ins AnyLabel:$label), ["jals"], MicroOnly # [Allows16]>;

// What stands in for 16-bit instructions that have no 32-bit form.
let Needs = MicroOnly # [Forbids16] in
foreach real = [JRC, JRADDIUSP, MOVEP] in
  def M_ # real : Expanded<Other, real.Mnemonic, real.InOperandList>;

// Memory. Each of these takes any address where the instruction takes an offset.

multiclass AtAnyAddress<list<Form> instructions, list<Predicate> needs = [],
                        bit inherits = !empty(needs)> {
  foreach real = instructions in
    def _ # !toupper(!subst(".", "_", real.Mnemonic))
        : Expanded<Memory, real.Mnemonic,
                   Anywhere<!getdagarg<Arg>(real.InOperandList, 0)>.Operands, real.Traits> {
      let Needs = !if(inherits, real.Needs, needs);
    }
}

defm M : AtAnyAddress<[LB, LBU, LH, LHU, LW, LWU, LWL, LWR, LDL, LDR, SB, SH, SW, SWL, SWR, SDL,
                       SDR, LWC1, SWC1, LWC1_SYNONYM, SWC1_SYNONYM, SAA, SAAD, ACLR, ASET,
                       CACHEE, PREFE, LBE, LBUE, LHE, LHUE, LWE, LWLE, LWRE, LLE, SBE, SHE, SWE,
                       SWLE, SWRE, SCE]>;
defm M : AtAnyAddress<[LCACHE, FLUSH, SCACHE, INVALIDATE], [Has2, BeforeR6]>;
defm M : AtAnyAddress<[LWC0, SWC0], [InStandard, Before2]>;
defm M : AtAnyAddress<[LWC3, SWC3], [InStandard, Before3, Before32]>;
defm M : AtAnyAddress<[LDC3, SDC3], [InStandard, Has2, Before3, Before32]>;
defm M : AtAnyAddress<[LWP, SWP, LWM, SWM], [InMicro]>;
defm M : AtAnyAddress<[LDP, SDP, LDM, SDM], [InMicro, Has3]>;
// These outlive their first encodings.
defm M : AtAnyAddress<[LL, SC], [Has2]>;
defm M : AtAnyAddress<[LLD, SCD], [Has3]>;
defm M : AtAnyAddress<[CACHE], [Has3Or32]>;
defm M : AtAnyAddress<[PREF], [Has4Or32]>;
defm M : AtAnyAddress<[LWC2, SWC2], [NotOcteon]>;
defm M : AtAnyAddress<[LDC2, SDC2], [Has2, NotOcteon]>;
defm M : AtAnyAddress<[LDC1, SDC1], [Has2]>;
// Without doubleword instructions, these move two words.
defm M : AtAnyAddress<[LD, SD, LDC1_SYNONYM, SDC1_SYNONYM], [], false>;

foreach real = [LLWP, SCWP, LLDP, SCDP, LLWPE, SCWPE] in
  let Needs = real.Needs in
  def M_ # real : Expanded<Memory, real.Mnemonic,
                           !con((ins !getdagarg<Arg>(real.InOperandList, 0):$first),
                                Anywhere<!getdagarg<Arg>(real.InOperandList, 1)>.Operands),
                           real.Traits>;

defm M : Macros<Unaligned, Anywhere<Dst>.Operands, ["ulh", "ulhu", "ulw"], [BeforeR6], [Loads]>;
defm M : Macros<Unaligned, Anywhere<Src>.Operands, ["ush", "usw"], [BeforeR6], [Stores]>;
defm M : Macros<Unaligned, Anywhere<Dst>.Operands, ["uld"], [Has3, BeforeR6], [Loads]>;
defm M : Macros<Unaligned, Anywhere<Src>.Operands, ["usd"], [Has3, BeforeR6], [Stores]>;
