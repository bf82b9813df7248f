// The 32-bit instructions of microMIPS, floating point aside.

// Arithmetic.

def NOP_MM : MicroX<NOP, 0>;
def ADD_MM : MicroR<ADD, 0x110>;
def ADDU_MM : MicroR<ADDU, 0x150>;
def SUB_MM : MicroR<SUB, 0x190>;
def SUBU_MM : MicroR<SUBU, 0x1d0>;
def NEG_MM : MicroR<NEG, 0x190>;
def NEGU_MM : MicroR<NEGU, 0x1d0>;
def MUL_MM : MicroR<MUL, 0x210>;
def AND_MM : MicroR<AND, 0x250>;
def OR_MM : MicroR<OR, 0x290>;
def MOVE_MM : MicroR<MOVE, 0x290>;
def NOR_MM : MicroR<NOR, 0x2d0>;
def NOT_MM : MicroR<NOT, 0x2d0>;
def XOR_MM : MicroR<XOR, 0x310>;
def SLT_MM : MicroR<SLT, 0x350>;
def SLTU_MM : MicroR<SLTU, 0x390>;
def MOVN_MM : MicroR<MOVN, 0x018>;
def MOVZ_MM : MicroR<MOVZ, 0x058>;
def DADD_MM : MicroR<DADD, 0x110, Pool32S>;
def DADDU_MM : MicroR<DADDU, 0x150, Pool32S>;
def DSUB_MM : MicroR<DSUB, 0x190, Pool32S>;
def DSUBU_MM : MicroR<DSUBU, 0x1d0, Pool32S>;
def DNEG_MM : MicroR<DNEG, 0x190, Pool32S>;
def DNEGU_MM : MicroR<DNEGU, 0x1d0, Pool32S>;

def ADDI_MM : Like<ADDI, 0x04>;
def ADDIU_MM : Like<ADDIU, 0x0c>;
def ORI_MM : Like<ORI, 0x14>;
def DADDIU_MM : Like<DADDIU, 0x17>;
def XORI_MM : Like<XORI, 0x1c>;
def SLTI_MM : Like<SLTI, 0x24>;
def SLTIU_MM : Like<SLTIU, 0x2c>;
def ANDI_MM : Like<ANDI, 0x34>;
def ADD_RELOCATED_MM : Like<ADD_RELOCATED, 0x04>;
def ADDU_RELOCATED_MM : Like<ADDU_RELOCATED, 0x0c>;
def OR_RELOCATED_MM : Like<OR_RELOCATED, 0x14>;
def XOR_RELOCATED_MM : Like<XOR_RELOCATED, 0x1c>;
def SLT_RELOCATED_MM : Like<SLT_RELOCATED, 0x24>;
def SLTU_RELOCATED_MM : Like<SLTU_RELOCATED, 0x2c>;
def AND_RELOCATED_MM : Like<AND_RELOCATED, 0x34>;
foreach name = ["LI", "DLI"] in {
  def name # _MM : Like<!cast<Form>(name), 0x0c>;
  def name # _UNSIGNED_MM : Like<!cast<Form>(name # "_UNSIGNED"), 0x14>;
  def name # _SYMBOL_MM : Like<!cast<Form>(name # "_SYMBOL"), 0x0c>;
}
let Needs = [Has3, BeforeR6] in
def DADDI_MM : Micro<"daddi", (ins Dst:$rt, SrcOrFirst:$rs, S10:$imm), Pool32S> {
  let rest = {imm{9-0}, 0b011100};
}

def PcOffset23 : Signed<23, 2>;
class AddToPc<string mnemonic, dag operands> : Micro<mnemonic, operands, 0x1e, [ReadsPc]> {
  let Inst{25-0} = {rd{2-0}, imm{22-0}};
}
let Needs = [BeforeR6] in {
  def LUI_MM : MicroRegImm<"lui", (ins Dst:$rs, UpperHalf:$imm), 0x0d>;
  def ADDIUPC_MM : AddToPc<"addiupc", (ins Dst3:$rd, PcOffset23:$imm)>;
  def ADDIU_PC_MM : AddToPc<"addiu", (ins Dst3:$rd, PcRegister:$pc, PcOffset23:$imm)>;
}

// Shifts, bits and bytes.

class MicroShiftBy<Form standard, bits<11> function, bits<6> major> : Like<standard, major> {
  let upper = rd;
  let lower = rt;
  let rest = {sa, function};
}

multiclass MicroShift<bits<2> direction, bits<6> major> {
  def _MM : MicroShiftBy<!cast<Form>(NAME), {0b000, direction, 0b000000}, major>;
  foreach variant = ["V", "_REGISTER"] in
    def NAME # variant # _MM
        : MicroR<!cast<Form>(NAME # variant), {0b000, direction, 0b010000}, major>;
  if !eq(major, Pool32S) then
    foreach variant = ["_UPPER", "32"] in
      def NAME # variant # _MM
          : MicroShiftBy<!cast<Form>(NAME # variant), {0b000, direction, 0b001000}, major>;
}
defm SLL : MicroShift<0, Pool32A>;
defm SRL : MicroShift<1, Pool32A>;
defm SRA : MicroShift<2, Pool32A>;
defm ROTR : MicroShift<3, Pool32A>;
defm ROR : MicroShift<3, Pool32A>;
defm DSLL : MicroShift<0, Pool32S>;
defm DSRL : MicroShift<1, Pool32S>;
defm DSRA : MicroShift<2, Pool32S>;
defm DROTR : MicroShift<3, Pool32S>;
defm DROR : MicroShift<3, Pool32S>;

multiclass MicroBitField<list<Form> standards, bits<6> function, bits<6> major> {
  foreach standard = standards in
    def standard # NAME : Like<standard, major> { let rest = {rd, sa, function}; }
}
defm _MM : MicroBitField<[EXT], 0x2c, Pool32A>;
defm _MM : MicroBitField<[INS], 0x0c, Pool32A>;
defm _MM : MicroBitField<[DEXT], 0x2c, Pool32S>;
defm _MM : MicroBitField<[DEXTM, DEXT_WIDE], 0x24, Pool32S>;
defm _MM : MicroBitField<[DEXTU, DEXT_UPPER], 0x14, Pool32S>;
defm _MM : MicroBitField<[DINS], 0x0c, Pool32S>;
defm _MM : MicroBitField<[DINSM, DINS_WIDE], 0x04, Pool32S>;
defm _MM : MicroBitField<[DINSU, DINS_UPPER], 0x34, Pool32S>;

def SEB_MM : MicroXRdRt<SEB, 0x2b3c>;
def SEH_MM : MicroXRdRt<SEH, 0x3b3c>;
def WSBH_MM : MicroXRdRt<WSBH, 0x7b3c>;
def DSBH_MM : MicroXRdRt<DSBH, 0x7b3c, Pool32S>;
def DSHD_MM : MicroXRdRt<DSHD, 0xfb3c, Pool32S>;
def CLO_MM : MicroXRdRs<CLO, 0x4b3c> { let Needs = []; }
def CLZ_MM : MicroXRdRs<CLZ, 0x5b3c> { let Needs = []; }
def DCLO_MM : MicroXRdRs<DCLO, 0x4b3c, Pool32S>;
def DCLZ_MM : MicroXRdRs<DCLZ, 0x5b3c, Pool32S>;

// HI and LO.

def MFHI_MM : MicroXRtRd<MFHI, 0x0d7c>;
def MFLO_MM : MicroXRtRd<MFLO, 0x1d7c>;
def MTHI_MM : MicroX<MTHI, 0x2d7c>;
def MTLO_MM : MicroX<MTLO, 0x3d7c>;
def MULT_MM : MicroX<MULT, 0x8b3c>;
def MULTU_MM : MicroX<MULTU, 0x9b3c>;
def DIV_MM : MicroX<DIV, 0xab3c>;
def REM_MM : MicroX<REM, 0xab3c>;
def DIVU_MM : MicroX<DIVU, 0xbb3c>;
def REMU_MM : MicroX<REMU, 0xbb3c>;
def MADD_MM : MicroX<MADD, 0xcb3c>;
def MADDU_MM : MicroX<MADDU, 0xdb3c>;
def MSUB_MM : MicroX<MSUB, 0xeb3c>;
def MSUBU_MM : MicroX<MSUBU, 0xfb3c>;
def DMULT_MM : MicroX<DMULT, 0x8b3c, Pool32S>;
def DMULTU_MM : MicroX<DMULTU, 0x9b3c, Pool32S>;
def DREM_MM : MicroX<DREM, 0xab3c, Pool32S>;
def DREMU_MM : MicroX<DREMU, 0xbb3c, Pool32S>;
let Needs = DDIV.Needs in {
  def DDIV_MM : Micro<"ddiv", DIV.InOperandList, Pool32S, WritesHiLo> { let rest = 0xab3c; }
  def DDIVU_MM : Micro<"ddivu", DIV.InOperandList, Pool32S, WritesHiLo> { let rest = 0xbb3c; }
}

// Branches and jumps. Those that link fix the width of their delay slot.

defvar MicroLabel = (ins MicroLabel16:$imm);
defvar RsMicroLabel = (ins Src:$rs, MicroLabel16:$imm);
defvar RsNotRaMicroLabel = (ins SrcNotRa:$rs, MicroLabel16:$imm);
defvar RsRtMicroLabel = (ins Src:$rs, Src:$rt, MicroLabel16:$imm);
defvar Calls16 = [DelaySlot, Links, Slot16];
defvar Calls32 = [DelaySlot, Links, Slot32];

class MicroJump<string mnemonic, Arg target, bits<6> major, list<Trait> traits>
    : Micro<mnemonic, (ins target:$imm), major, traits> {
  let Inst{25-0} = imm;
}
class MicroJumpRegister<string mnemonic, dag operands, bits<16> function, list<Trait> traits>
    : Micro<mnemonic, operands, Pool32A, traits> {
  let upper = rd;
  let rest = function;
}
multiclass MicroConditionBranch<string mnemonic, Arg condition, bits<5> function,
                                list<Trait> traits = []> {
  def _MM : MicroRegImm<mnemonic, (ins condition:$cc, MicroLabel16:$imm), function,
                        Branches # [ReadsFcc] # traits> {
    let lower = {cc, 0b00};
  }
}

let Needs = [BeforeR6] in {
  def B_MM : Micro<"b", MicroLabel, 0x25, [DelaySlot]>;
  def BEQ_MM : Micro<"beq", RsRtMicroLabel, 0x25, Branches>;
  def BNE_MM : Micro<"bne", RsRtMicroLabel, 0x2d, Branches>;
  def BEQZ_MM : Micro<"beqz", RsMicroLabel, 0x25, Branches>;
  def BNEZ_MM : Micro<"bnez", RsMicroLabel, 0x2d, Branches>;
  def BLTZ_MM : MicroRegImm<"bltz", RsMicroLabel, 0x00, Branches>;
  def BGEZ_MM : MicroRegImm<"bgez", RsMicroLabel, 0x02, Branches>;
  def BLEZ_MM : MicroRegImm<"blez", RsMicroLabel, 0x04, Branches>;
  def BGTZ_MM : MicroRegImm<"bgtz", RsMicroLabel, 0x06, Branches>;
  def BLTZAL_MM : MicroRegImm<"bltzal", RsNotRaMicroLabel, 0x01, Calls32 # [Conditional]>;
  def BGEZAL_MM : MicroRegImm<"bgezal", RsNotRaMicroLabel, 0x03, Calls32 # [Conditional]>;
  def BAL_MM : MicroRegImm<"bal", MicroLabel, 0x03, Calls32>;
  def BLTZALS : MicroRegImm<"bltzals", RsNotRaMicroLabel, 0x11, Calls16 # [Conditional]>;
  def BGEZALS : MicroRegImm<"bgezals", RsNotRaMicroLabel, 0x13, Calls16 # [Conditional]>;
  def BALS : MicroRegImm<"bals", MicroLabel, 0x13, Calls16>;
  def BNEZC_MM : MicroRegImm<"bnezc", RsMicroLabel, 0x05, Jumps # [Conditional]>;
  def BEQZC_MM : MicroRegImm<"beqzc", RsMicroLabel, 0x07, Jumps # [Conditional]>;
  def BC_MM : MicroRegImm<"bc", MicroLabel, 0x07, Jumps>;
  defm BC2F : MicroConditionBranch<"bc2f", Cop2CcOrZero, 0x14>;
  defm BC2T : MicroConditionBranch<"bc2t", Cop2CcOrZero, 0x15>;
  defm BC1F : MicroConditionBranch<"bc1f", CcOrZero, 0x1c, [Single]>;
  defm BC1T : MicroConditionBranch<"bc1t", CcOrZero, 0x1d, [Single]>;

  let Rank = RankAfterMacro in {
    def J_MM : MicroJump<"j", MicroLabelJump, 0x35, [DelaySlot]>;
    def JAL_MM : MicroJump<"jal", MicroLabelJump, 0x3d, Calls32>;
    def JALS : MicroJump<"jals", MicroLabelJump, 0x1d, Calls16>;
  }
  def JALX_MM : MicroJump<"jalx", LabelJump, 0x3c, Calls32>;

  def JR_MM : MicroJumpRegister<"jr", (ins Src:$rs), 0x0f3c, [DelaySlot, Slot32]>;
  def J_REGISTER_MM : MicroJumpRegister<"j", (ins Src:$rs), 0x0f3c, [DelaySlot, Slot32]>;
  def JR_HB_MM : MicroJumpRegister<"jr.hb", (ins Src:$rs), 0x1f3c, [DelaySlot, Slot32]>;
  def JRS : MicroJumpRegister<"jrs", (ins Src:$rs), 0x4f3c, [DelaySlot, Slot16]>;
  def JRS_HB : MicroJumpRegister<"jrs.hb", (ins Src:$rs), 0x5f3c, [DelaySlot, Slot16]>;
  def JALR_MM : MicroJumpRegister<"jalr", LinkAndTarget, 0x0f3c, [DelaySlot, Slot32]>;
  def JALR_HB_MM : MicroJumpRegister<"jalr.hb", LinkAndTarget, 0x1f3c, [DelaySlot, Slot32]>;
  def JALRS : MicroJumpRegister<"jalrs", LinkAndTarget, 0x4f3c, [DelaySlot, Slot16]>;
  def JALRS_HB : MicroJumpRegister<"jalrs.hb", LinkAndTarget, 0x5f3c, [DelaySlot, Slot16]>;
}

multiclass MicroTrap<Form on_constant, bits<12> function, bits<5> constant_function> {
  defvar standard = !cast<Form>(NAME);
  def _MM : Micro<standard.Mnemonic, (ins Src:$rs, Src:$rt, U4OrZero:$imm), 0, standard.Traits> {
    let rest = {imm{3-0}, function};
  }
  let upper = constant_function in {
    def _CONSTANT_MM : Like<!cast<Form>(NAME # "_CONSTANT"), 0x10>;
    def _SYMBOL_MM : Like<!cast<Form>(NAME # "_SYMBOL"), 0x10>;
    def _IMMEDIATE_MM : Like<on_constant, 0x10>;
  }
}
defm TEQ : MicroTrap<TEQI, 0x03c, 0x0e>;
defm TGE : MicroTrap<TGEI, 0x23c, 0x09>;
defm TGEU : MicroTrap<TGEIU, 0x43c, 0x0b>;
defm TLT : MicroTrap<TLTI, 0x83c, 0x08>;
defm TLTU : MicroTrap<TLTIU, 0xa3c, 0x0a>;
defm TNE : MicroTrap<TNEI, 0xc3c, 0x0c>;

// Memory.

def LBU_MM : Like<LBU, 0x05>;
def SB_MM : Like<SB, 0x06>;
def LB_MM : Like<LB, 0x07>;
def LHU_MM : Like<LHU, 0x0d>;
def SH_MM : Like<SH, 0x0e>;
def LH_MM : Like<LH, 0x0f>;
def SD_MM : Like<SD, 0x36>;
def LD_MM : Like<LD, 0x37>;
def SW_MM : Like<SW, 0x3e>;
def LW_MM : Like<LW, 0x3f>;
def SYNCI_MM : Like<SYNCI, 0x10> { let upper = 0x10; let Needs = [BeforeR6]; }
def LWXS_MM : MicroR<LWXS_SMART, 0x118> { let Needs = []; }

defvar Pool32B = 0x08;
defvar Pool32C = 0x18;

class Access12<string mnemonic, Arg data, bits<6> major, bits<4> function, list<Trait> traits>
    : Micro<mnemonic, Access<data, S12>.Operands, major, traits> {
  let rest = {function, imm{11-0}};
}
class Like12<Form standard, bits<6> major, bits<4> function>
    : Access12<standard.Mnemonic, !getdagarg<Arg>(standard.InOperandList, 0), major, function,
               standard.Traits> {
  let Needs = standard.Needs;
}
def LWC2_MM : Like12<LWC2, Pool32B, 0x0>;
def LDC2_MM : Like12<LDC2, Pool32B, 0x2>;
def CACHE_MM : Like12<CACHE, Pool32B, 0x6> { let Needs = []; }
def SWC2_MM : Like12<SWC2, Pool32B, 0x8>;
def SDC2_MM : Like12<SDC2, Pool32B, 0xa>;
def LWL_MM : Like12<LWL, Pool32C, 0x0>;
def LWR_MM : Like12<LWR, Pool32C, 0x1>;
def PREF_MM : Like12<PREF, Pool32C, 0x2> { let Needs = []; }
def LL_MM : Like12<LL, Pool32C, 0x3>;
def LDL_MM : Like12<LDL, Pool32C, 0x4>;
def LDR_MM : Like12<LDR, Pool32C, 0x5>;
def LLD_MM : Like12<LLD, Pool32C, 0x7>;
def SWL_MM : Like12<SWL, Pool32C, 0x8>;
def SWR_MM : Like12<SWR, Pool32C, 0x9>;
def SC_MM : Like12<SC, Pool32C, 0xb>;
def SDL_MM : Like12<SDL, Pool32C, 0xc>;
def SDR_MM : Like12<SDR, Pool32C, 0xd>;
def LWU_MM : Like12<LWU, Pool32C, 0xe> { let Needs = []; }
def SCD_MM : Like12<SCD, Pool32C, 0xf>;
def LCACHE_MM : Like12<LCACHE, Pool32C, 0x0>;
def FLUSH_MM : Like12<FLUSH, Pool32C, 0x1>;
def SCACHE_MM : Like12<SCACHE, Pool32C, 0x8>;
def INVALIDATE_MM : Like12<INVALIDATE, Pool32C, 0x9>;

class MicroAtomicBit<Form standard, bits<4> function> : Like<standard, Pool32B> {
  let upper = {0b00, sel};
  let rest = {function, imm{11-0}};
}
def ASET_MM : MicroAtomicBit<ASET, 0x3>;
def ACLR_MM : MicroAtomicBit<ACLR, 0xb>;

defvar EvaLoads = [LBUE, LHUE, LWLE, LWRE, LBE, LHE, LLE, LWE];
defvar EvaStores = [SWLE, SWRE, PREFE, CACHEE, SBE, SHE, SCE, SWE];
class MicroEva<Form standard, bits<4> function, bits<3> operation> : Like<standard, Pool32C> {
  let rest = {function, operation, imm{8-0}};
}
foreach i = 0...7 in {
  def !cast<string>(EvaLoads[i]) # _MM : MicroEva<EvaLoads[i], 0x6, i>;
  def !cast<string>(EvaStores[i]) # _MM : MicroEva<EvaStores[i], 0xa, i>;
}

// A list holds the first few of $16 to $23 and $30, and perhaps $31. It is stored as their count,
// plus 16 for $31.
defvar SavedRegisters = !foreach(count, !range(9), !shl(!sub(!shl(1, count), 1), 16))
                        # [0x40ff0000];
def LongList : Arg<RegisterList, 1, 0xffffffff> {
  let Values = SavedRegisters # !listsplat(0, 6)
               # !foreach(mask, SavedRegisters, !or(mask, 0x80000000));
}

// The masks do not hold all the registers that these touch, so none may move into a delay slot.
defvar LoadsMany = [Loads, StaysOutOfSlot];
defvar StoresMany = [Stores, StaysOutOfSlot];
def LWP : Access12<"lwp", Dst, Pool32B, 0x1, LoadsMany>;
def LWM : Access12<"lwm", LongList, Pool32B, 0x5, LoadsMany>;
def SWP : Access12<"swp", Src, Pool32B, 0x9, StoresMany>;
def SWM : Access12<"swm", LongList, Pool32B, 0xd, StoresMany>;
let Needs = [Has3] in {
  def LDP : Access12<"ldp", Dst, Pool32B, 0x4, LoadsMany>;
  def LDM : Access12<"ldm", LongList, Pool32B, 0x7, LoadsMany>;
  def SDP : Access12<"sdp", Src, Pool32B, 0xc, StoresMany>;
  def SDM : Access12<"sdm", LongList, Pool32B, 0xf, StoresMany>;
}

// System.

class MicroWithCode<string mnemonic, bits<16> function>
    : Micro<mnemonic, (ins U10OrZero:$imm), Pool32A, [StaysOutOfSlot]> {
  let Inst{25-0} = {imm{9-0}, function};
}
def SYSCALL_MM : MicroWithCode<"syscall", 0x8b7c>;
def WAIT_MM : MicroWithCode<"wait", 0x937c>;
def SDBBP_MM : MicroWithCode<"sdbbp", 0xdb7c>;
def HYPCALL_MM : MicroWithCode<"hypcall", 0xc37c> { let Needs = [HasVirt]; }
def BREAK_MM : Like<BREAK, Pool32A> {
  bits<10> low;
  let Inst{25-0} = {imm{9-0}, low, 0b000111};
}

def SSNOP_MM : MicroX<SSNOP, 0x0800>;
def EHB_MM : MicroX<EHB, 0x1800>;
def PAUSE_MM : MicroX<PAUSE, 0x2800>;
foreach barrier = [SYNC, SYNC_TYPE] in
  def barrier # _MM : MicroX<barrier, 0x6b7c> { let lower = sa; }
foreach barrier = [SYNC_WMB, SYNC_MB, SYNC_ACQUIRE, SYNC_RELEASE, SYNC_RMB] in
  def barrier # _MM : MicroX<barrier, 0x6b7c> { let lower = barrier.sa; }

def TLBP_MM : MicroX<TLBP, 0x037c>;
def TLBR_MM : MicroX<TLBR, 0x137c>;
def TLBWI_MM : MicroX<TLBWI, 0x237c>;
def TLBWR_MM : MicroX<TLBWR, 0x337c>;
def TLBINV_MM : MicroX<TLBINV, 0x437c>;
def TLBINVF_MM : MicroX<TLBINVF, 0x537c>;
def TLBGP_MM : MicroX<TLBGP, 0x017c>;
def TLBGR_MM : MicroX<TLBGR, 0x117c>;
def TLBGWI_MM : MicroX<TLBGWI, 0x217c>;
def TLBGWR_MM : MicroX<TLBGWR, 0x317c>;
def TLBGINV_MM : MicroX<TLBGINV, 0x417c>;
def TLBGINVF_MM : MicroX<TLBGINVF, 0x517c>;
def IRET_MM : MicroX<IRET, 0xd37c>;
def DERET_MM : MicroX<DERET, 0xe37c>;
def ERET_MM : MicroX<ERET, 0xf37c>;
def ERETNC_MM : MicroX<ERETNC, 0xf37c> { let lower = 1; }

class MicroToggle<Form standard, bits<16> function> : MicroXRdRt<standard, function>;
def DI_MM : MicroToggle<DI, 0x477c>;
def EI_MM : MicroToggle<EI, 0x577c>;
def RDHWR_MM : MicroXRtRd<RDHWR, 0x6b3c> { let Needs = [BeforeR6]; }
def RDPGPR_MM : MicroXRdRt<RDPGPR, 0xe17c>;
def WRPGPR_MM : MicroXRdRt<WRPGPR, 0xf17c>;

multiclass MicroCop0Move<bits<11> function, bits<6> major = Pool32A> {
  foreach variant = ["", "_SELECT"] in
    if !exists<Form>(NAME # variant) then
      def NAME # variant # _MM : Like<!cast<Form>(NAME # variant), major> {
        let lower = rd;
        let rest = {0b00, sel, function};
      }
}
defm MFC0 : MicroCop0Move<0x0fc>;
defm MTC0 : MicroCop0Move<0x2fc>;
defm MFGC0 : MicroCop0Move<0x4fc>;
defm MTGC0 : MicroCop0Move<0x6fc>;
defm MFHC0 : MicroCop0Move<0x0f4>;
defm MTHC0 : MicroCop0Move<0x2f4>;
defm MFHGC0 : MicroCop0Move<0x4f4>;
defm MTHGC0 : MicroCop0Move<0x6f4>;
defm DMFC0 : MicroCop0Move<0x0fc, Pool32S>;
defm DMTC0 : MicroCop0Move<0x2fc, Pool32S>;
defm DMFGC0 : MicroCop0Move<0x4fc, Pool32S>;
defm DMTGC0 : MicroCop0Move<0x6fc, Pool32S>;

def MFC2_MM : MicroXRtRd<MFC2, 0x4d3c>;
def MTC2_MM : MicroXRtRd<MTC2, 0x5d3c>;
def DMFC2_MM : MicroXRtRd<DMFC2, 0x6d3c>;
def DMTC2_MM : MicroXRtRd<DMTC2, 0x7d3c>;
def MFHC2_MM : MicroXRtRd<MFHC2, 0x8d3c>;
def MTHC2_MM : MicroXRtRd<MTHC2, 0x9d3c>;
def CFC2_MM : MicroXRtRd<CFC2, 0xcd3c>;
def CTC2_MM : MicroXRtRd<CTC2, 0xdd3c>;
def COP2_MM : Micro<"cop2", (ins U23:$imm), Pool32A, [UsesCoprocessor]> {
  let Inst{25-0} = {imm{22-0}, 0b010};
}
