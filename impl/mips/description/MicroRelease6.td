// What release 6 added to microMIPS or encoded anew. GNU as lacks all of it, so these follow LLVM,
// except where LLVM emits the standard encoding by mistake.

let Needs = [HasR6] in {

// Arithmetic.

def MUL_MMR6 : MicroR<MUL_R6, 0x018>;
def MUH_MM : MicroR<MUH, 0x058>;
def MULU_MM : MicroR<MULU, 0x098>;
def MUHU_MM : MicroR<MUHU, 0x0d8>;
def DIV_MMR6 : MicroR<DIV_R6, 0x118>;
def MOD_MM : MicroR<MOD, 0x158>;
def DIVU_MMR6 : MicroR<DIVU_R6, 0x198>;
def MODU_MM : MicroR<MODU, 0x1d8>;
def SELEQZ_MM : MicroR<SELEQZ, 0x140>;
def SELNEZ_MM : MicroR<SELNEZ, 0x180>;
def AUI_MM : Like<AUI, 0x04>;
def LUI_MMR6 : Like<LUI, 0x04>;
def BITSWAP_MM : MicroXRtRd<BITSWAP, 0x0b3c>;
def ALIGN_MM : Like<ALIGN, Pool32A> {
  let Inst{25-0} = {rs, rt, rd, imm{1-0}, 0b000011111};
}
def LSA_MMR6 : Like<LSA, Pool32A> {
  let Inst{25-0} = {rd, rs, rt, imm{1-0}, 0b000001111};
}

class MicroPcRelative<Form standard, bits<2> operation> : Like<standard, 0x1e> {
  let Inst{25-0} = {rs, operation, imm{18-0}};
}
def ADDIUPC_MMR6 : MicroPcRelative<ADDIUPC, 0>;
def ADDIUPC_LABEL_MM : MicroPcRelative<ADDIUPC_LABEL, 0>;
def LAPC_MM : MicroPcRelative<LAPC, 0>;
def LWPC_MM : MicroPcRelative<LWPC, 1>;
def AUIPC_MM : Like<AUIPC, 0x1e> { let upper = rs; let lower = 0x1e; }
def ALUIPC_MM : Like<ALUIPC, 0x1e> { let upper = rs; let lower = 0x1f; }

// Memory and system.

def LL_MMR6 : MicroEva<LL_R6, 0x3, 0>;
def SC_MMR6 : MicroEva<SC_R6, 0xb, 0>;

class MicroCoprocessor2Access<Form standard, bits<4> function> : Like<standard, Pool32B> {
  let rest = {function, 0, imm{10-0}};
}
def LWC2_MMR6 : MicroCoprocessor2Access<LWC2_R6, 0x0>;
def LDC2_MMR6 : MicroCoprocessor2Access<LDC2_R6, 0x2>;
def SWC2_MMR6 : MicroCoprocessor2Access<SWC2_R6, 0x8>;
def SDC2_MMR6 : MicroCoprocessor2Access<SDC2_R6, 0xa>;

def SYNCI_MMR6 : Like<SYNCI, 0x10> { let upper = 0x0c; }
def DVP_MM : MicroToggle<DVP, 0x197c>;
def EVP_MM : MicroToggle<EVP, 0x397c>;
def SIGRIE_MM : Like<SIGRIE, Pool32A> { let Inst{25-0} = {0b0000, imm{15-0}, 0b111111}; }
foreach standard = [RDHWR, RDHWR_SELECT] in
  def standard # _MMR6 : MicroXRtRd<standard, 0x01c0> { let rest{13-11} = sel; }

// Branches and jumps: all are compact, under their old names too.

def BC_MMR6 : MicroJump<"bc", MicroLabel26, 0x25, Jumps>;
def B_MMR6 : MicroJump<"b", MicroLabel26, 0x25, Jumps>;
def BALC_MM : MicroJump<"balc", MicroLabel26, 0x2d, Jumps # [Links]>;
def BAL_MMR6 : MicroJump<"bal", MicroLabel26, 0x2d, Jumps # [Links]>;
let Rank = RankAfterMacro in {
  def J_MMR6 : MicroJump<"j", MicroLabel26, 0x25, Jumps>;
  def JAL_MMR6 : MicroJump<"jal", MicroLabel26, 0x2d, Jumps # [Links]>;
}
def JALRC_MM : MicroJumpRegister<"jalrc", LinkAndTarget, 0x0f3c, Jumps>;
def JALR_MMR6 : MicroJumpRegister<"jalr", LinkAndTarget, 0x0f3c, Jumps>;
def JALRC_HB : MicroJumpRegister<"jalrc.hb", LinkAndTarget, 0x1f3c, Jumps>;

class MicroIndexedJump<Form standard, bits<6> major> : Like<standard, major> {
  let upper = 0;
  let lower = rt;
}
def JIALC_MM : MicroIndexedJump<JIALC, 0x20>;
def JIC_MM : MicroIndexedJump<JIC, 0x28>;
def JRC_MMR6 : MicroIndexedJump<JRC_R6, 0x28>;

class MicroZeroTest<string mnemonic, bits<6> major>
    : Micro<mnemonic, (ins SrcNonZero:$rs, MicroLabel21:$imm), major, Tests> {
  let Inst{25-0} = {rs, imm{20-0}};
}
def BEQZC_MMR6 : MicroZeroTest<"beqzc", 0x20>;
def BNEZC_MMR6 : MicroZeroTest<"bnezc", 0x28>;

class MicroTest<Form standard, bits<6> major>
    : Micro<standard.Mnemonic, !setdagarg(standard.InOperandList, "imm", MicroLabel16), major,
            standard.Traits>;
class MicroTestTwice<Form standard, bits<6> major> : MicroTest<standard, major> {
  let lower = rt;
}
def BLEZALC_MM : MicroTest<BLEZALC, 0x30>;
def BGEZALC_MM : MicroTestTwice<BGEZALC, 0x30>;
def BGEUC_MM : MicroTest<BGEUC, 0x30>;
def BGTZALC_MM : MicroTest<BGTZALC, 0x38>;
def BLTZALC_MM : MicroTestTwice<BLTZALC, 0x38>;
def BLTUC_MM : MicroTest<BLTUC, 0x38>;
def BLEZC_MM : MicroTest<BLEZC, 0x3d>;
def BGEZC_MM : MicroTestTwice<BGEZC, 0x3d>;
def BGEC_MM : MicroTest<BGEC, 0x3d>;
def BGTZC_MM : MicroTest<BGTZC, 0x35>;
def BLTZC_MM : MicroTestTwice<BLTZC, 0x35>;
def BLTC_MM : MicroTest<BLTC, 0x35>;
foreach standard = [BEQZALC, BEQC, BEQC_REVERSED, BOVC, BOVC_REVERSED] in
  def standard # _MM : MicroTest<standard, 0x1d>;
foreach standard = [BNEZALC, BNEC, BNEC_REVERSED, BNVC, BNVC_REVERSED] in
  def standard # _MM : MicroTest<standard, 0x1f>;

def BC1EQZC : MicroRegImm<"bc1eqzc", (ins SSrc:$rs, MicroLabel16:$imm), 0x08, Tests # [Single]>;
def BC1NEZC : MicroRegImm<"bc1nezc", (ins SSrc:$rs, MicroLabel16:$imm), 0x09, Tests # [Single]>;
def BC2EQZC : MicroRegImm<"bc2eqzc", (ins CopReg:$rs, MicroLabel16:$imm), 0x0a, Tests>;
def BC2NEZC : MicroRegImm<"bc2nezc", (ins CopReg:$rs, MicroLabel16:$imm), 0x0b, Tests>;

// 16-bit instructions.

class Pool16CRelease6<string mnemonic, dag operands, bits<5> function, list<Trait> traits>
    : Short<mnemonic, operands, traits> {
  let Halfword = {0b010001, rs, function};
}
def BC_MM16 : ShortBranch<"bc", Jumps>;
foreach nonzero = [0, 1] in
  foreach ending = ["z", "zc"] in {
    defvar mnemonic = !if(nonzero, "bne", "beq") # ending;
    def !toupper(mnemonic) # _MM16R6 : ShortTest<mnemonic, (ins Src3:$rs), nonzero, Tests>;
  }
def JRC_MM16R6 : Pool16CRelease6<"jrc", (ins Src:$rs), 0x03, Jumps>;
def BREAK_MM16R6 : Short<"break", (ins U4OrZero:$imm), [StaysOutOfSlot]> {
  let Halfword = {0b010001, imm{3-0}, 0b011011};
}
def SDBBP_MM16R6 : Short<"sdbbp", (ins U4OrZero:$imm), [StaysOutOfSlot]> {
  let Halfword = {0b010001, imm{3-0}, 0b111011};
}
let Encoding = AlwaysShort in {
  def B_MM16R6 : ShortBranch<"b", Jumps>;
  def JALR_MM16R6 : Pool16CRelease6<"jalr", ShortLinkAndTarget, 0x0b, Jumps>;
  def JRCADDIUSP : Pool16CRelease6<"jrcaddiusp", (ins SpOffset5:$rs), 0x13, ReturnsAndPops>;
  def MOVEP_R6 : Short<"movep", MovedPair, [StaysOutOfSlot]> {
    let Halfword = {0b010001, rd{2-0}, rt{2-0}, rs{2}, 1, rs{1-0}};
  }
}

// Floating point.

defm SELEQZ : MicroBinary<0x038, Scalars, 9>;
defm SELNEZ : MicroBinary<0x078, Scalars, 9>;
defm SEL : MicroBinary<0x0b8, Scalars, 9>;
defm MADDF : MicroBinary<0x1b8, Scalars, 9>;
defm MSUBF : MicroBinary<0x1f8, Scalars, 9>;
defm MIN : MicroBinary<0x003, Scalars, 9>;
defm MAX : MicroBinary<0x00b, Scalars, 9>;
defm MINA : MicroBinary<0x023, Scalars, 9>;
defm MAXA : MicroBinary<0x02b, Scalars, 9>;

class MicroFloatReversed<Form standard, bits<16> function> : MicroX<standard, function, Pool32F> {
  let upper = rd;
  let lower = sa;
}
def RINT_S_MM : MicroFloatReversed<RINT_S, 0x020>;
def RINT_D_MM : MicroFloatReversed<RINT_D, 0x220>;
def CLASS_S_MM : MicroFloatReversed<CLASS_S, 0x060>;
def CLASS_D_MM : MicroFloatReversed<CLASS_D, 0x260>;

foreach i = !range(Predications) in
  if !ne(Predications[i], "") then
    defm CMP_ # !toupper(Predications[i]) : MicroBinary<!or(!shl(i, 6), 0x05), Scalars, 4>;

} // HasR6

let Needs = [HasGinv] in {
  def GINVI_MM : MicroX<GINVI, 0x617c>;
  def GINVT_MM : MicroX<GINVT, 0x717c> { let rest{10-9} = imm{1-0}; }
}
