// The DSP extension, in both encodings. After the mnemonic and the release, each line gives the
// standard function and operation fields, and the low bits of the microMIPS encoding if it has one.

class Release<list<Predicate> needs> {
  list<Predicate> Needs = needs;
}
def Release1 : Release<[HasDsp]>;
def Release2 : Release<[HasDspr2]>;
def Release64 : Release<[HasDsp, Has3]>;

class DspStandard<string mnemonic, dag operands, Release release, bits<6> function,
                  bits<5> operation, list<Trait> traits = []>
    : Special3<mnemonic, operands, function, traits> {
  let Needs = release.Needs;
  let sa = operation;
}
class DspMicro<string mnemonic, dag operands, Release release, bits<16> low,
               list<Trait> traits = []>
    : Micro<mnemonic, operands, Pool32A, traits> {
  let Needs = release.Needs;
  let rest = low;
}

defvar NoMicro = -1;

multiclass DspBinary<string mnemonic, Release release, int function, int operation,
                     int micro = NoMicro> {
  def "" : DspStandard<mnemonic, RdRsRtInFull, release, function, operation>;
  if !ne(micro, NoMicro) then
    def _MM : DspMicro<mnemonic, RdRsRtInFull, release, micro> { let rest{15-11} = rd; }
}
multiclass DspShiftVariable<string mnemonic, Release release, int function, int operation,
                            int micro = NoMicro> {
  def "" : DspStandard<mnemonic, RdRtRs, release, function, operation>;
  if !ne(micro, NoMicro) then
    def _MM : DspMicro<mnemonic, RdRtRs, release, micro> { let rest{15-11} = rd; }
}
multiclass DspCompare<string mnemonic, Release release, int function, int operation,
                      int micro = NoMicro> {
  def "" : DspStandard<mnemonic, RsRt, release, function, operation>;
  if !ne(micro, NoMicro) then
    def _MM : DspMicro<mnemonic, RsRt, release, micro>;
}
multiclass DspUnary<string mnemonic, Release release, int function, int operation,
                    int micro = NoMicro> {
  def "" : DspStandard<mnemonic, (ins Dst:$rd, Src:$rt), release, function, operation>;
  if !ne(micro, NoMicro) then
    def _MM : DspMicro<mnemonic, (ins Dst:$rt, Src:$rs), release, micro>;
}
// The amount has `width` bits.
multiclass DspShift<string mnemonic, Release release, int function, int operation, int width,
                    int micro = NoMicro> {
  defvar amount = !cast<Arg>("U" # width);
  def "" : DspStandard<mnemonic, (ins Dst:$rd, Src:$rt, amount:$rs), release, function, operation>;
  if !ne(micro, NoMicro) then
    def _MM : DspMicro<mnemonic, (ins Dst:$rt, Src:$rs, amount:$sa), release, micro> {
      bits<16> low = micro;
      let rest{15-11} = !cond(!eq(width, 5): sa,
                              !eq(width, 4): {sa{3-0}, low{11}},
                              true: {sa{2-0}, low{12-11}});
    }
}

// These name an accumulator: rd in the standard encoding.
class DspMicroAccumulator<string mnemonic, dag operands, Release release, bits<16> low,
                          list<Trait> traits = UpdatesHiLo>
    : DspMicro<mnemonic, operands, release, low, traits> {
  let rest{15-14} = rd{1-0};
}
multiclass DspOnAccumulator<string mnemonic, dag operands, Release release, int function,
                            int operation, int micro, list<Trait> traits> {
  def "" : DspStandard<mnemonic, operands, release, function, operation, traits>;
  if !ne(micro, NoMicro) then
    def _MM : DspMicroAccumulator<mnemonic, operands, release, micro, traits>;
}
defvar AccRsRt = (ins Acc:$rd, Src:$rs, Src:$rt);
multiclass DspAccumulate<string mnemonic, Release release, int function, int operation,
                         int micro = NoMicro>
    : DspOnAccumulator<mnemonic, AccRsRt, release, function, operation, micro, UpdatesHiLo>;

// Moving DSPControl's position could change what the branch before it tests.
class Extraction<string mnemonic> {
  list<Trait> Traits = [ReadsHi, ReadsLo]
                       # !if(!lt(!find(mnemonic, "pdp"), 0), [], [StaysOutOfSlot]);
}
multiclass DspExtract<string mnemonic, Release release, int function, int operation,
                      int micro = NoMicro>
    : DspOnAccumulator<mnemonic, (ins Dst:$rt, Acc:$rd, U5:$rs), release, function, operation,
                       micro, Extraction<mnemonic>.Traits>;
multiclass DspExtractVariable<string mnemonic, Release release, int function, int operation,
                              int micro = NoMicro>
    : DspOnAccumulator<mnemonic, (ins Dst:$rt, Acc:$rd, Src:$rs), release, function, operation,
                       micro, Extraction<mnemonic>.Traits>;

defm DPAU_H_QBL : DspAccumulate<"dpau.h.qbl", Release1, 0x30, 0x03, 0x20bc>;
defm DPAQ_S_W_PH : DspAccumulate<"dpaq_s.w.ph", Release1, 0x30, 0x04, 0x02bc>;
defm DPSQ_S_W_PH : DspAccumulate<"dpsq_s.w.ph", Release1, 0x30, 0x05, 0x06bc>;
defm MULSAQ_S_W_PH : DspAccumulate<"mulsaq_s.w.ph", Release1, 0x30, 0x06, 0x3cbc>;
defm DPAU_H_QBR : DspAccumulate<"dpau.h.qbr", Release1, 0x30, 0x07, 0x30bc>;
defm DPSU_H_QBL : DspAccumulate<"dpsu.h.qbl", Release1, 0x30, 0x0b, 0x24bc>;
defm DPAQ_SA_L_W : DspAccumulate<"dpaq_sa.l.w", Release1, 0x30, 0x0c, 0x12bc>;
defm DPSQ_SA_L_W : DspAccumulate<"dpsq_sa.l.w", Release1, 0x30, 0x0d, 0x16bc>;
defm DPSU_H_QBR : DspAccumulate<"dpsu.h.qbr", Release1, 0x30, 0x0f, 0x34bc>;
defm MAQ_SA_W_PHL : DspAccumulate<"maq_sa.w.phl", Release1, 0x30, 0x10, 0x3a7c>;
defm MAQ_SA_W_PHR : DspAccumulate<"maq_sa.w.phr", Release1, 0x30, 0x12, 0x2a7c>;
defm MAQ_S_W_PHL : DspAccumulate<"maq_s.w.phl", Release1, 0x30, 0x14, 0x1a7c>;
defm MAQ_S_W_PHR : DspAccumulate<"maq_s.w.phr", Release1, 0x30, 0x16, 0x0a7c>;
defm DPA_W_PH : DspAccumulate<"dpa.w.ph", Release2, 0x30, 0x00, 0x00bc>;
defm DPS_W_PH : DspAccumulate<"dps.w.ph", Release2, 0x30, 0x01, 0x04bc>;
defm MULSA_W_PH : DspAccumulate<"mulsa.w.ph", Release2, 0x30, 0x02, 0x2cbc>;
defm DPAX_W_PH : DspAccumulate<"dpax.w.ph", Release2, 0x30, 0x08, 0x10bc>;
defm DPSX_W_PH : DspAccumulate<"dpsx.w.ph", Release2, 0x30, 0x09, 0x14bc>;
defm DPAQX_S_W_PH : DspAccumulate<"dpaqx_s.w.ph", Release2, 0x30, 0x18, 0x22bc>;
defm DPSQX_S_W_PH : DspAccumulate<"dpsqx_s.w.ph", Release2, 0x30, 0x19, 0x26bc>;
defm DPAQX_SA_W_PH : DspAccumulate<"dpaqx_sa.w.ph", Release2, 0x30, 0x1a, 0x32bc>;
defm DPSQX_SA_W_PH : DspAccumulate<"dpsqx_sa.w.ph", Release2, 0x30, 0x1b, 0x36bc>;

defm ADDU_QB : DspBinary<"addu.qb", Release1, 0x10, 0x00, 0x0cd>;
defm SUBU_QB : DspBinary<"subu.qb", Release1, 0x10, 0x01, 0x2cd>;
defm ADDU_S_QB : DspBinary<"addu_s.qb", Release1, 0x10, 0x04, 0x4cd>;
defm SUBU_S_QB : DspBinary<"subu_s.qb", Release1, 0x10, 0x05, 0x6cd>;
defm MULEU_S_PH_QBL : DspBinary<"muleu_s.ph.qbl", Release1, 0x10, 0x06, 0x095>;
defm MULEU_S_PH_QBR : DspBinary<"muleu_s.ph.qbr", Release1, 0x10, 0x07, 0x0d5>;
defm ADDQ_PH : DspBinary<"addq.ph", Release1, 0x10, 0x0a, 0x00d>;
defm SUBQ_PH : DspBinary<"subq.ph", Release1, 0x10, 0x0b, 0x20d>;
defm ADDQ_S_PH : DspBinary<"addq_s.ph", Release1, 0x10, 0x0e, 0x40d>;
defm SUBQ_S_PH : DspBinary<"subq_s.ph", Release1, 0x10, 0x0f, 0x60d>;
defm ADDSC : DspBinary<"addsc", Release1, 0x10, 0x10, 0x385>;
defm ADDWC : DspBinary<"addwc", Release1, 0x10, 0x11, 0x3c5>;
defm MODSUB : DspBinary<"modsub", Release1, 0x10, 0x12, 0x295>;
defm ADDQ_S_W : DspBinary<"addq_s.w", Release1, 0x10, 0x16, 0x305>;
defm SUBQ_S_W : DspBinary<"subq_s.w", Release1, 0x10, 0x17, 0x345>;
defm MULEQ_S_W_PHL : DspBinary<"muleq_s.w.phl", Release1, 0x10, 0x1c, 0x025>;
defm MULEQ_S_W_PHR : DspBinary<"muleq_s.w.phr", Release1, 0x10, 0x1d, 0x065>;
defm MULQ_RS_PH : DspBinary<"mulq_rs.ph", Release1, 0x10, 0x1f, 0x115>;
defm PICK_QB : DspBinary<"pick.qb", Release1, 0x11, 0x03, 0x1ed>;
defm CMPGU_EQ_QB : DspBinary<"cmpgu.eq.qb", Release1, 0x11, 0x04, 0x0c5>;
defm CMPGU_LT_QB : DspBinary<"cmpgu.lt.qb", Release1, 0x11, 0x05, 0x105>;
defm CMPGU_LE_QB : DspBinary<"cmpgu.le.qb", Release1, 0x11, 0x06, 0x145>;
defm PICK_PH : DspBinary<"pick.ph", Release1, 0x11, 0x0b, 0x22d>;
defm PRECRQ_QB_PH : DspBinary<"precrq.qb.ph", Release1, 0x11, 0x0c, 0x0ad>;
defm PACKRL_PH : DspBinary<"packrl.ph", Release1, 0x11, 0x0e, 0x1ad>;
defm PRECRQU_S_QB_PH : DspBinary<"precrqu_s.qb.ph", Release1, 0x11, 0x0f, 0x16d>;
defm PRECRQ_PH_W : DspBinary<"precrq.ph.w", Release1, 0x11, 0x14, 0x0ed>;
defm PRECRQ_RS_PH_W : DspBinary<"precrq_rs.ph.w", Release1, 0x11, 0x15, 0x12d>;
defm ADDU_PH : DspBinary<"addu.ph", Release2, 0x10, 0x08, 0x10d>;
defm SUBU_PH : DspBinary<"subu.ph", Release2, 0x10, 0x09, 0x30d>;
defm ADDU_S_PH : DspBinary<"addu_s.ph", Release2, 0x10, 0x0c, 0x50d>;
defm SUBU_S_PH : DspBinary<"subu_s.ph", Release2, 0x10, 0x0d, 0x70d>;
defm MULQ_S_PH : DspBinary<"mulq_s.ph", Release2, 0x10, 0x1e, 0x155>;
defm PRECR_QB_PH : DspBinary<"precr.qb.ph", Release2, 0x11, 0x0d, 0x06d>;
defm CMPGDU_EQ_QB : DspBinary<"cmpgdu.eq.qb", Release2, 0x11, 0x18, 0x185>;
defm CMPGDU_LT_QB : DspBinary<"cmpgdu.lt.qb", Release2, 0x11, 0x19, 0x1c5>;
defm CMPGDU_LE_QB : DspBinary<"cmpgdu.le.qb", Release2, 0x11, 0x1a, 0x205>;
defm ADDUH_QB : DspBinary<"adduh.qb", Release2, 0x18, 0x00, 0x14d>;
defm SUBUH_QB : DspBinary<"subuh.qb", Release2, 0x18, 0x01, 0x34d>;
defm ADDUH_R_QB : DspBinary<"adduh_r.qb", Release2, 0x18, 0x02, 0x54d>;
defm SUBUH_R_QB : DspBinary<"subuh_r.qb", Release2, 0x18, 0x03, 0x74d>;
defm ADDQH_PH : DspBinary<"addqh.ph", Release2, 0x18, 0x08, 0x04d>;
defm SUBQH_PH : DspBinary<"subqh.ph", Release2, 0x18, 0x09, 0x24d>;
defm ADDQH_R_PH : DspBinary<"addqh_r.ph", Release2, 0x18, 0x0a, 0x44d>;
defm SUBQH_R_PH : DspBinary<"subqh_r.ph", Release2, 0x18, 0x0b, 0x64d>;
defm MUL_PH : DspBinary<"mul.ph", Release2, 0x18, 0x0c, 0x02d>;
defm MUL_S_PH : DspBinary<"mul_s.ph", Release2, 0x18, 0x0e, 0x42d>;
defm ADDQH_W : DspBinary<"addqh.w", Release2, 0x18, 0x10, 0x08d>;
defm SUBQH_W : DspBinary<"subqh.w", Release2, 0x18, 0x11, 0x28d>;
defm ADDQH_R_W : DspBinary<"addqh_r.w", Release2, 0x18, 0x12, 0x48d>;
defm SUBQH_R_W : DspBinary<"subqh_r.w", Release2, 0x18, 0x13, 0x68d>;
defm MULQ_S_W : DspBinary<"mulq_s.w", Release2, 0x18, 0x16, 0x1d5>;
defm MULQ_RS_W : DspBinary<"mulq_rs.w", Release2, 0x18, 0x17, 0x195>;

defm CMPU_EQ_QB : DspCompare<"cmpu.eq.qb", Release1, 0x11, 0x00, 0x245>;
defm CMPU_LT_QB : DspCompare<"cmpu.lt.qb", Release1, 0x11, 0x01, 0x285>;
defm CMPU_LE_QB : DspCompare<"cmpu.le.qb", Release1, 0x11, 0x02, 0x2c5>;
defm CMP_EQ_PH : DspCompare<"cmp.eq.ph", Release1, 0x11, 0x08, 0x005>;
defm CMP_LT_PH : DspCompare<"cmp.lt.ph", Release1, 0x11, 0x09, 0x045>;
defm CMP_LE_PH : DspCompare<"cmp.le.ph", Release1, 0x11, 0x0a, 0x085>;

defm EXTR_W : DspExtract<"extr.w", Release1, 0x38, 0x00, 0x0e7c>;
defm EXTP : DspExtract<"extp", Release1, 0x38, 0x02, 0x267c>;
defm EXTR_R_W : DspExtract<"extr_r.w", Release1, 0x38, 0x04, 0x1e7c>;
defm EXTR_RS_W : DspExtract<"extr_rs.w", Release1, 0x38, 0x06, 0x2e7c>;
defm EXTPDP : DspExtract<"extpdp", Release1, 0x38, 0x0a, 0x367c>;
defm EXTR_S_H : DspExtract<"extr_s.h", Release1, 0x38, 0x0e, 0x3e7c>;

defm EXTRV_W : DspExtractVariable<"extrv.w", Release1, 0x38, 0x01, 0x0ebc>;
defm EXTPV : DspExtractVariable<"extpv", Release1, 0x38, 0x03, 0x28bc>;
defm EXTRV_R_W : DspExtractVariable<"extrv_r.w", Release1, 0x38, 0x05, 0x1ebc>;
defm EXTRV_RS_W : DspExtractVariable<"extrv_rs.w", Release1, 0x38, 0x07, 0x2ebc>;
defm EXTPDPV : DspExtractVariable<"extpdpv", Release1, 0x38, 0x0b, 0x38bc>;
defm EXTRV_S_H : DspExtractVariable<"extrv_s.h", Release1, 0x38, 0x0f, 0x3ebc>;

defm SHLL_QB : DspShift<"shll.qb", Release1, 0x13, 0x00, 3, 0x087c>;
defm SHRL_QB : DspShift<"shrl.qb", Release1, 0x13, 0x01, 3, 0x187c>;
defm SHLL_PH : DspShift<"shll.ph", Release1, 0x13, 0x08, 4, 0x3b5>;
defm SHRA_PH : DspShift<"shra.ph", Release1, 0x13, 0x09, 4, 0x335>;
defm SHLL_S_PH : DspShift<"shll_s.ph", Release1, 0x13, 0x0c, 4, 0xbb5>;
defm SHRA_R_PH : DspShift<"shra_r.ph", Release1, 0x13, 0x0d, 4, 0x735>;
defm SHLL_S_W : DspShift<"shll_s.w", Release1, 0x13, 0x14, 5, 0x3f5>;
defm SHRA_R_W : DspShift<"shra_r.w", Release1, 0x13, 0x15, 5, 0x2f5>;
defm SHRA_QB : DspShift<"shra.qb", Release2, 0x13, 0x04, 3, 0x01fc>;
defm SHRA_R_QB : DspShift<"shra_r.qb", Release2, 0x13, 0x05, 3, 0x11fc>;
defm SHRL_PH : DspShift<"shrl.ph", Release2, 0x13, 0x19, 4, 0x3fc>;

defm SHLLV_QB : DspShiftVariable<"shllv.qb", Release1, 0x13, 0x02, 0x395>;
defm SHRLV_QB : DspShiftVariable<"shrlv.qb", Release1, 0x13, 0x03, 0x355>;
defm SHLLV_PH : DspShiftVariable<"shllv.ph", Release1, 0x13, 0x0a, 0x38d>;
defm SHRAV_PH : DspShiftVariable<"shrav.ph", Release1, 0x13, 0x0b, 0x18d>;
defm SHLLV_S_PH : DspShiftVariable<"shllv_s.ph", Release1, 0x13, 0x0e, 0x78d>;
defm SHRAV_R_PH : DspShiftVariable<"shrav_r.ph", Release1, 0x13, 0x0f, 0x58d>;
defm SHLLV_S_W : DspShiftVariable<"shllv_s.w", Release1, 0x13, 0x16, 0x3d5>;
defm SHRAV_R_W : DspShiftVariable<"shrav_r.w", Release1, 0x13, 0x17, 0x2d5>;
defm SHRAV_QB : DspShiftVariable<"shrav.qb", Release2, 0x13, 0x06, 0x1cd>;
defm SHRAV_R_QB : DspShiftVariable<"shrav_r.qb", Release2, 0x13, 0x07, 0x5cd>;
defm SHRLV_PH : DspShiftVariable<"shrlv.ph", Release2, 0x13, 0x1b, 0x315>;

defm REPLV_QB : DspUnary<"replv.qb", Release1, 0x12, 0x03, 0x133c>;
defm PRECEQU_PH_QBL : DspUnary<"precequ.ph.qbl", Release1, 0x12, 0x04, 0x713c>;
defm PRECEQU_PH_QBR : DspUnary<"precequ.ph.qbr", Release1, 0x12, 0x05, 0x913c>;
defm PRECEQU_PH_QBLA : DspUnary<"precequ.ph.qbla", Release1, 0x12, 0x06, 0x733c>;
defm PRECEQU_PH_QBRA : DspUnary<"precequ.ph.qbra", Release1, 0x12, 0x07, 0x933c>;
defm ABSQ_S_PH : DspUnary<"absq_s.ph", Release1, 0x12, 0x09, 0x113c>;
defm REPLV_PH : DspUnary<"replv.ph", Release1, 0x12, 0x0b, 0x033c>;
defm PRECEQ_W_PHL : DspUnary<"preceq.w.phl", Release1, 0x12, 0x0c, 0x513c>;
defm PRECEQ_W_PHR : DspUnary<"preceq.w.phr", Release1, 0x12, 0x0d, 0x613c>;
defm ABSQ_S_W : DspUnary<"absq_s.w", Release1, 0x12, 0x11, 0x213c>;
defm BITREV : DspUnary<"bitrev", Release1, 0x12, 0x1b, 0x313c>;
defm PRECEU_PH_QBL : DspUnary<"preceu.ph.qbl", Release1, 0x12, 0x1c, 0xb13c>;
defm PRECEU_PH_QBR : DspUnary<"preceu.ph.qbr", Release1, 0x12, 0x1d, 0xd13c>;
defm PRECEU_PH_QBLA : DspUnary<"preceu.ph.qbla", Release1, 0x12, 0x1e, 0xb33c>;
defm PRECEU_PH_QBRA : DspUnary<"preceu.ph.qbra", Release1, 0x12, 0x1f, 0xd33c>;
defm ABSQ_S_QB : DspUnary<"absq_s.qb", Release2, 0x12, 0x01, 0x013c>;

// LLVM encodes these otherwise than GNU as, and only LLVM has microMIPS release 6.
let Needs = [HasDsp, HasR6], Rank = RankPreferred in {
  def CMPGU_EQ_QB_MMR6 : MicroR<CMPGU_EQ_QB, 0x0c5, Pool32S>;
  def CMPGU_LT_QB_MMR6 : MicroR<CMPGU_LT_QB, 0x105, Pool32S>;
  def CMPGU_LE_QB_MMR6 : MicroR<CMPGU_LE_QB, 0x145, Pool32S>;
  def SHLLV_PH_MMR6 : MicroR<SHLLV_PH, 0x00e>;
  def SHLLV_S_PH_MMR6 : MicroR<SHLLV_S_PH, 0x40e>;
  def WRDSP_MMR6 : DspMicro<"wrdsp", (ins Src:$rt), Release1, 0xd67c, [StaysOutOfSlot]> {
    let lower = 7;
  }
}

// Accumulators.

defm SHILOV : DspOnAccumulator<"shilov", (ins Acc:$rd, Src:$rs), Release1, 0x38, 0x1b, 0x127c,
                               UpdatesHiLo>;
defm MTHLIP : DspOnAccumulator<"mthlip", (ins Src:$rs, Acc:$rd), Release1, 0x38, 0x1f, 0x027c,
                               UpdatesHiLo # [StaysOutOfSlot]>;
def SHILO : DspStandard<"shilo", (ins Acc:$rd, S6:$imm), Release1, 0x38, 0x1a, UpdatesHiLo> {
  let Inst{25-20} = imm{5-0};
}
def SHILO_MM : DspMicroAccumulator<"shilo", (ins Acc:$rd, S6:$imm), Release1, 0x001d> {
  let Inst{21-16} = imm{5-0};
}

// The base instruction on any accumulator. Release 6 keeps only this form.
multiclass WithAccumulator<RType base, dag operands, bits<16> micro> {
  def _ACC : RType<base.Major, base.Mnemonic, operands, base.Function, base.Traits> {
    let Needs = [HasDsp];
  }
  def _ACC_MM : DspMicroAccumulator<base.Mnemonic, operands, Release1, micro, base.Traits>;
}
defm MULT : WithAccumulator<MULT, AccRsRt, 0x0cbc>;
defm MULTU : WithAccumulator<MULTU, AccRsRt, 0x1cbc>;
defm MADD : WithAccumulator<MADD, AccRsRt, 0x0abc>;
defm MADDU : WithAccumulator<MADDU, AccRsRt, 0x1abc>;
defm MSUB : WithAccumulator<MSUB, AccRsRt, 0x2abc>;
defm MSUBU : WithAccumulator<MSUBU, AccRsRt, 0x3abc>;
defm MTHI : WithAccumulator<MTHI, (ins Src:$rs, Acc:$rd), 0x207c>;
defm MTLO : WithAccumulator<MTLO, (ins Src:$rs, Acc:$rd), 0x307c>;

multiclass FromAccumulator<RType base, bits<16> micro> {
  def _ACC : Special<base.Mnemonic, (ins Dst:$rd, Acc:$rs), base.Function, base.Traits> {
    let Needs = [HasDsp];
  }
  def _ACC_MM : DspMicroAccumulator<base.Mnemonic, (ins Dst:$rs, Acc:$rd), Release1, micro,
                                    base.Traits>;
}
defm MFHI : FromAccumulator<MFHI, 0x007c>;
defm MFLO : FromAccumulator<MFLO, 0x107c>;

// Operations that update rt.

multiclass DspInsert<string mnemonic, int function, int operation, int micro> {
  defvar operands = (ins SrcDst:$rt, Src:$rs, U5:$rd);
  def "" : DspStandard<mnemonic, operands, Release2, function, operation>;
  def _MM : DspMicro<mnemonic, operands, Release2, micro> { let rest{15-11} = rd; }
}
defm APPEND : DspInsert<"append", 0x31, 0x00, 0x215>;
defm PREPEND : DspInsert<"prepend", 0x31, 0x01, 0x255>;
defm PRECR_SRA_PH_W : DspInsert<"precr_sra.ph.w", 0x11, 0x1e, 0x3cd>;
defm PRECR_SRA_R_PH_W : DspInsert<"precr_sra_r.ph.w", 0x11, 0x1f, 0x7cd>;

// By 0 or 2 bytes it is a macro for other instructions.
let Rank = RankAfterMacro in {
  defvar operands = (ins SrcDst:$rt, Src:$rs, U2:$rd);
  def BALIGN : DspStandard<"balign", operands, Release2, 0x31, 0x10>;
  def BALIGN_MM : DspMicroAccumulator<"balign", operands, Release2, 0x08bc, []>;
}
def INSV : DspStandard<"insv", (ins SrcDst:$rt, Src:$rs), Release1, 0x0c, 0>;
def INSV_MM : MicroX<INSV, 0x413c>;

// The rest.

def RADDU_W_QB : DspStandard<"raddu.w.qb", (ins Dst:$rd, Src:$rs), Release1, 0x10, 0x14>;
def RADDU_W_QB_MM : MicroXRdRs<RADDU_W_QB, 0xf13c>;

class Replicate<string mnemonic, Arg value, Release release, bits<6> function, bits<5> operation>
    : DspStandard<mnemonic, (ins Dst:$rd, value:$imm), release, function, operation> {
  let Inst{25-16} = imm{9-0};
}
def REPL_QB : Replicate<"repl.qb", U8, Release1, 0x12, 0x02>;
def REPL_PH : Replicate<"repl.ph", S10, Release1, 0x12, 0x0a>;
def REPL_QB_MM : MicroXRdRs<REPL_QB, 0x05fc> { let Inst{20-13} = imm{7-0}; }
def REPL_PH_MM : MicroR<REPL_PH, 0x03d> { let Inst{25-16} = imm{9-0}; }

// The mask chooses fields of DSPControl. Left out, it has every bit that the encoding holds.
def WideControlMask : Between<0, 1023> { let Omitted = AsDefault; let DefaultValue = 1023; }
def ControlMask : Between<0, 127> { let Omitted = AsDefault; let DefaultValue = 63; }
def RDDSP : DspStandard<"rddsp", (ins Dst:$rd, WideControlMask:$imm), Release1, 0x38, 0x12> {
  let Inst{25-16} = imm{9-0};
}
def WRDSP : DspStandard<"wrdsp", (ins Src:$rs, WideControlMask:$imm), Release1, 0x38, 0x13,
                        [StaysOutOfSlot]> {
  let Inst{20-11} = imm{9-0};
}
def RDDSP_MM : DspMicro<"rddsp", (ins Dst:$rt, ControlMask:$imm), Release1, 0x067c> {
  let Inst{20-14} = imm{6-0};
}
def WRDSP_MM : DspMicro<"wrdsp", (ins Src:$rt, ControlMask:$imm), Release1, 0x167c,
                        [StaysOutOfSlot]> {
  let Inst{20-14} = imm{6-0};
}

def LBUX_MM : MicroR<LBUX, 0x225>;
def LHX_MM : MicroR<LHX, 0x165>;
def LWX_MM : MicroR<LWX, 0x1a5>;

let Needs = [HasDsp] in
def BPOSGE32 : RegImm<"bposge32", (ins Label16:$imm), 0x1c, Branches>;
let Needs = [HasDsp, BeforeR6] in
def BPOSGE32_MM : MicroRegImm<"bposge32", MicroLabel, 0x1b, Branches>;
let Needs = [HasDspr3] in {
  def BPOSGE32C : RegImm<"bposge32c", (ins Label16:$imm), 0x18, Tests>;
  def BPOSGE32C_MM : MicroRegImm<"bposge32c", MicroLabel, 0x19, Jumps # [Conditional]>;
}
