// Loads, stores and cache control. An address that does not fit goes to a macro: see Macros.td.

class Load<string mnemonic, bits<6> major, Arg data = Dst>
    : IType<mnemonic, Access<data>.Operands, major, [Loads]>;
class Store<string mnemonic, bits<6> major, Arg data = Src>
    : IType<mnemonic, Access<data>.Operands, major, [Stores]>;

def LB : Load<"lb", 0x20>;
def LH : Load<"lh", 0x21>;
def LW : Load<"lw", 0x23>;
def LBU : Load<"lbu", 0x24>;
def LHU : Load<"lhu", 0x25>;
def SB : Store<"sb", 0x28>;
def SH : Store<"sh", 0x29>;
def SW : Store<"sw", 0x2b>;

let Needs = [Has3] in
def LWU : Load<"lwu", 0x27>;
// With 32-bit registers these are macros for two words.
let Needs = [Has3, HasGp64] in {
  def LD : Load<"ld", 0x37>;
  def SD : Store<"sd", 0x3f>;
}

let Needs = [BeforeR6] in {
  def LWL : Load<"lwl", 0x22>;
  def LWR : Load<"lwr", 0x26>;
  def SWL : Store<"swl", 0x2a>;
  def SWR : Store<"swr", 0x2e>;
}
let Needs = [Has2, BeforeR6] in {
  def LL : Load<"ll", 0x30>;
  def SC : Store<"sc", 0x38, SrcDst>;
  // The R6000's names for the same four encodings.
  def LCACHE : Load<"lcache", 0x22>;
  def FLUSH : Load<"flush", 0x26>;
  def SCACHE : Store<"scache", 0x2a>;
  def INVALIDATE : Store<"invalidate", 0x2e>;
}
let Needs = [Has3, BeforeR6] in {
  def LDL : Load<"ldl", 0x1a>;
  def LDR : Load<"ldr", 0x1b>;
  def SDL : Store<"sdl", 0x2c>;
  def SDR : Store<"sdr", 0x2d>;
  def LLD : Load<"lld", 0x34>;
  def SCD : Store<"scd", 0x3c, SrcDst>;
}

let Needs = [Has3Or32, BeforeR6] in
def CACHE : IType<"cache", Access<U5>.Operands, 0x2f>;
let Needs = [Has4Or32, BeforeR6] in
def PREF : IType<"pref", Access<U5>.Operands, 0x33>;
// Names for two operations of `cache`.
let Needs = [Has3, BeforeR6] in {
  def DCTR : IType<"dctr", (ins Simm:$imm, BaseReg:$rs), 0x2f> { let rt = 5; }
  def DCTW : IType<"dctw", (ins Simm:$imm, BaseReg:$rs), 0x2f> { let rt = 9; }
}
let Needs = [HasR2] in
def SYNCI : RegImm<"synci", (ins Simm:$imm, BaseReg:$rs), 0x1f, [Stores]>;

// Coprocessors other than the FPU.

multiclass CoprocessorAccess<string suffix, bits<3> unit> {
  def L # NAME : IType<"l" # suffix, Access<CopReg>.Operands, {0b110, unit},
                       [CoprocessorLoads, WritesFcc]>;
  def S # NAME : IType<"s" # suffix, Access<CopReg>.Operands, {0b111, unit},
                       [Stores, UsesCoprocessor]>;
}
let Needs = [Before2] in
defm WC0 : CoprocessorAccess<"wc0", 0>;
let Needs = [BeforeR6, NotOcteon] in
defm WC2 : CoprocessorAccess<"wc2", 2>;
let Needs = [Before3, Before32] in
defm WC3 : CoprocessorAccess<"wc3", 3>;
let Needs = [Has2, BeforeR6, NotOcteon] in
defm DC2 : CoprocessorAccess<"dc2", 6>;
let Needs = [Has2, Before3, Before32] in
defm DC3 : CoprocessorAccess<"dc3", 7>;
