// The DSP extension's operations on 64-bit registers. Dsp.td has the classes.

defm DPAU_H_OBL : DspAccumulate<"dpau.h.obl", Release64, 0x34, 0x03>;
defm DPAQ_S_W_QH : DspAccumulate<"dpaq_s.w.qh", Release64, 0x34, 0x04>;
defm DPSQ_S_W_QH : DspAccumulate<"dpsq_s.w.qh", Release64, 0x34, 0x05>;
defm MULSAQ_S_W_QH : DspAccumulate<"mulsaq_s.w.qh", Release64, 0x34, 0x06>;
defm DPAU_H_OBR : DspAccumulate<"dpau.h.obr", Release64, 0x34, 0x07>;
defm DPSU_H_OBL : DspAccumulate<"dpsu.h.obl", Release64, 0x34, 0x0b>;
defm DPAQ_SA_L_PW : DspAccumulate<"dpaq_sa.l.pw", Release64, 0x34, 0x0c>;
defm DPSQ_SA_L_PW : DspAccumulate<"dpsq_sa.l.pw", Release64, 0x34, 0x0d>;
defm MULSAQ_S_L_PW : DspAccumulate<"mulsaq_s.l.pw", Release64, 0x34, 0x0e>;
defm DPSU_H_OBR : DspAccumulate<"dpsu.h.obr", Release64, 0x34, 0x0f>;
defm MAQ_SA_W_QHLL : DspAccumulate<"maq_sa.w.qhll", Release64, 0x34, 0x10>;
defm MAQ_SA_W_QHLR : DspAccumulate<"maq_sa.w.qhlr", Release64, 0x34, 0x11>;
defm MAQ_SA_W_QHRL : DspAccumulate<"maq_sa.w.qhrl", Release64, 0x34, 0x12>;
defm MAQ_SA_W_QHRR : DspAccumulate<"maq_sa.w.qhrr", Release64, 0x34, 0x13>;
defm MAQ_S_W_QHLL : DspAccumulate<"maq_s.w.qhll", Release64, 0x34, 0x14>;
defm MAQ_S_W_QHLR : DspAccumulate<"maq_s.w.qhlr", Release64, 0x34, 0x15>;
defm MAQ_S_W_QHRL : DspAccumulate<"maq_s.w.qhrl", Release64, 0x34, 0x16>;
defm MAQ_S_W_QHRR : DspAccumulate<"maq_s.w.qhrr", Release64, 0x34, 0x17>;
defm DMADD : DspAccumulate<"dmadd", Release64, 0x34, 0x19>;
defm DMSUB : DspAccumulate<"dmsub", Release64, 0x34, 0x1b>;
defm MAQ_S_L_PWL : DspAccumulate<"maq_s.l.pwl", Release64, 0x34, 0x1c>;
defm DMADDU : DspAccumulate<"dmaddu", Release64, 0x34, 0x1d>;
defm MAQ_S_L_PWR : DspAccumulate<"maq_s.l.pwr", Release64, 0x34, 0x1e>;
defm DMSUBU : DspAccumulate<"dmsubu", Release64, 0x34, 0x1f>;

defm ADDU_OB : DspBinary<"addu.ob", Release64, 0x14, 0x00>;
defm SUBU_OB : DspBinary<"subu.ob", Release64, 0x14, 0x01>;
defm ADDU_S_OB : DspBinary<"addu_s.ob", Release64, 0x14, 0x04>;
defm SUBU_S_OB : DspBinary<"subu_s.ob", Release64, 0x14, 0x05>;
defm MULEU_S_QH_OBL : DspBinary<"muleu_s.qh.obl", Release64, 0x14, 0x06>;
defm MULEU_S_QH_OBR : DspBinary<"muleu_s.qh.obr", Release64, 0x14, 0x07>;
defm ADDQ_QH : DspBinary<"addq.qh", Release64, 0x14, 0x0a>;
defm SUBQ_QH : DspBinary<"subq.qh", Release64, 0x14, 0x0b>;
defm ADDQ_S_QH : DspBinary<"addq_s.qh", Release64, 0x14, 0x0e>;
defm SUBQ_S_QH : DspBinary<"subq_s.qh", Release64, 0x14, 0x0f>;
defm ADDQ_PW : DspBinary<"addq.pw", Release64, 0x14, 0x12>;
defm SUBQ_PW : DspBinary<"subq.pw", Release64, 0x14, 0x13>;
defm ADDQ_S_PW : DspBinary<"addq_s.pw", Release64, 0x14, 0x16>;
defm SUBQ_S_PW : DspBinary<"subq_s.pw", Release64, 0x14, 0x17>;
defm MULEQ_S_PW_QHL : DspBinary<"muleq_s.pw.qhl", Release64, 0x14, 0x1c>;
defm MULEQ_S_PW_QHR : DspBinary<"muleq_s.pw.qhr", Release64, 0x14, 0x1d>;
defm MULQ_RS_QH : DspBinary<"mulq_rs.qh", Release64, 0x14, 0x1f>;
defm PICK_OB : DspBinary<"pick.ob", Release64, 0x15, 0x03>;
defm CMPGU_EQ_OB : DspBinary<"cmpgu.eq.ob", Release64, 0x15, 0x04>;
defm CMPGU_LT_OB : DspBinary<"cmpgu.lt.ob", Release64, 0x15, 0x05>;
defm CMPGU_LE_OB : DspBinary<"cmpgu.le.ob", Release64, 0x15, 0x06>;
defm PICK_QH : DspBinary<"pick.qh", Release64, 0x15, 0x0b>;
defm PRECRQ_OB_QH : DspBinary<"precrq.ob.qh", Release64, 0x15, 0x0c>;
defm PACKRL_PW : DspBinary<"packrl.pw", Release64, 0x15, 0x0e>;
defm PRECRQU_S_OB_QH : DspBinary<"precrqu_s.ob.qh", Release64, 0x15, 0x0f>;
defm PICK_PW : DspBinary<"pick.pw", Release64, 0x15, 0x13>;
defm PRECRQ_QH_PW : DspBinary<"precrq.qh.pw", Release64, 0x15, 0x14>;
defm PRECRQ_RS_QH_PW : DspBinary<"precrq_rs.qh.pw", Release64, 0x15, 0x15>;
defm PRECRQ_PW_L : DspBinary<"precrq.pw.l", Release64, 0x15, 0x1c>;

defm CMPU_EQ_OB : DspCompare<"cmpu.eq.ob", Release64, 0x15, 0x00>;
defm CMPU_LT_OB : DspCompare<"cmpu.lt.ob", Release64, 0x15, 0x01>;
defm CMPU_LE_OB : DspCompare<"cmpu.le.ob", Release64, 0x15, 0x02>;
defm CMP_EQ_QH : DspCompare<"cmp.eq.qh", Release64, 0x15, 0x08>;
defm CMP_LT_QH : DspCompare<"cmp.lt.qh", Release64, 0x15, 0x09>;
defm CMP_LE_QH : DspCompare<"cmp.le.qh", Release64, 0x15, 0x0a>;
defm CMP_EQ_PW : DspCompare<"cmp.eq.pw", Release64, 0x15, 0x10>;
defm CMP_LT_PW : DspCompare<"cmp.lt.pw", Release64, 0x15, 0x11>;
defm CMP_LE_PW : DspCompare<"cmp.le.pw", Release64, 0x15, 0x12>;

defm DEXTR_W : DspExtract<"dextr.w", Release64, 0x3c, 0x00>;
defm DEXTP : DspExtract<"dextp", Release64, 0x3c, 0x02>;
defm DEXTR_R_W : DspExtract<"dextr_r.w", Release64, 0x3c, 0x04>;
defm DEXTR_RS_W : DspExtract<"dextr_rs.w", Release64, 0x3c, 0x06>;
defm DEXTPDP : DspExtract<"dextpdp", Release64, 0x3c, 0x0a>;
defm DEXTR_S_H : DspExtract<"dextr_s.h", Release64, 0x3c, 0x0e>;
defm DEXTR_L : DspExtract<"dextr.l", Release64, 0x3c, 0x10>;
defm DEXTR_R_L : DspExtract<"dextr_r.l", Release64, 0x3c, 0x14>;
defm DEXTR_RS_L : DspExtract<"dextr_rs.l", Release64, 0x3c, 0x16>;

defm DEXTRV_W : DspExtractVariable<"dextrv.w", Release64, 0x3c, 0x01>;
defm DEXTPV : DspExtractVariable<"dextpv", Release64, 0x3c, 0x03>;
defm DEXTRV_R_W : DspExtractVariable<"dextrv_r.w", Release64, 0x3c, 0x05>;
defm DEXTRV_RS_W : DspExtractVariable<"dextrv_rs.w", Release64, 0x3c, 0x07>;
defm DEXTPDPV : DspExtractVariable<"dextpdpv", Release64, 0x3c, 0x0b>;
defm DEXTRV_S_H : DspExtractVariable<"dextrv_s.h", Release64, 0x3c, 0x0f>;
defm DEXTRV_L : DspExtractVariable<"dextrv.l", Release64, 0x3c, 0x11>;
defm DEXTRV_R_L : DspExtractVariable<"dextrv_r.l", Release64, 0x3c, 0x15>;
defm DEXTRV_RS_L : DspExtractVariable<"dextrv_rs.l", Release64, 0x3c, 0x17>;

defm SHLL_OB : DspShift<"shll.ob", Release64, 0x17, 0x00, 3>;
defm SHRL_OB : DspShift<"shrl.ob", Release64, 0x17, 0x01, 3>;
defm SHLL_QH : DspShift<"shll.qh", Release64, 0x17, 0x08, 4>;
defm SHRA_QH : DspShift<"shra.qh", Release64, 0x17, 0x09, 4>;
defm SHLL_S_QH : DspShift<"shll_s.qh", Release64, 0x17, 0x0c, 4>;
defm SHRA_R_QH : DspShift<"shra_r.qh", Release64, 0x17, 0x0d, 4>;
defm SHLL_PW : DspShift<"shll.pw", Release64, 0x17, 0x10, 5>;
defm SHRA_PW : DspShift<"shra.pw", Release64, 0x17, 0x11, 5>;
defm SHLL_S_PW : DspShift<"shll_s.pw", Release64, 0x17, 0x14, 5>;
defm SHRA_R_PW : DspShift<"shra_r.pw", Release64, 0x17, 0x15, 5>;

defm SHLLV_OB : DspShiftVariable<"shllv.ob", Release64, 0x17, 0x02>;
defm SHRLV_OB : DspShiftVariable<"shrlv.ob", Release64, 0x17, 0x03>;
defm SHLLV_QH : DspShiftVariable<"shllv.qh", Release64, 0x17, 0x0a>;
defm SHRAV_QH : DspShiftVariable<"shrav.qh", Release64, 0x17, 0x0b>;
defm SHLLV_S_QH : DspShiftVariable<"shllv_s.qh", Release64, 0x17, 0x0e>;
defm SHRAV_R_QH : DspShiftVariable<"shrav_r.qh", Release64, 0x17, 0x0f>;
defm SHLLV_PW : DspShiftVariable<"shllv.pw", Release64, 0x17, 0x12>;
defm SHRAV_PW : DspShiftVariable<"shrav.pw", Release64, 0x17, 0x13>;
defm SHLLV_S_PW : DspShiftVariable<"shllv_s.pw", Release64, 0x17, 0x16>;
defm SHRAV_R_PW : DspShiftVariable<"shrav_r.pw", Release64, 0x17, 0x17>;

defm REPLV_OB : DspUnary<"replv.ob", Release64, 0x16, 0x03>;
defm PRECEQU_PW_QHL : DspUnary<"precequ.pw.qhl", Release64, 0x16, 0x04>;
defm PRECEQU_PW_QHR : DspUnary<"precequ.pw.qhr", Release64, 0x16, 0x05>;
defm PRECEQU_PW_QHLA : DspUnary<"precequ.pw.qhla", Release64, 0x16, 0x06>;
defm PRECEQU_PW_QHRA : DspUnary<"precequ.pw.qhra", Release64, 0x16, 0x07>;
defm ABSQ_S_QH : DspUnary<"absq_s.qh", Release64, 0x16, 0x09>;
defm REPLV_QH : DspUnary<"replv.qh", Release64, 0x16, 0x0b>;
defm PRECEQ_PW_QHL : DspUnary<"preceq.pw.qhl", Release64, 0x16, 0x0c>;
defm PRECEQ_PW_QHR : DspUnary<"preceq.pw.qhr", Release64, 0x16, 0x0d>;
defm PRECEQ_PW_QHLA : DspUnary<"preceq.pw.qhla", Release64, 0x16, 0x0e>;
defm PRECEQ_PW_QHRA : DspUnary<"preceq.pw.qhra", Release64, 0x16, 0x0f>;
defm ABSQ_S_PW : DspUnary<"absq_s.pw", Release64, 0x16, 0x11>;
defm REPLV_PW : DspUnary<"replv.pw", Release64, 0x16, 0x13>;
defm PRECEQ_S_L_PWL : DspUnary<"preceq.s.l.pwl", Release64, 0x16, 0x14>;
defm PRECEQ_S_L_PWR : DspUnary<"preceq.s.l.pwr", Release64, 0x16, 0x15>;
defm PRECEU_QH_OBL : DspUnary<"preceu.qh.obl", Release64, 0x16, 0x1c>;
defm PRECEU_QH_OBR : DspUnary<"preceu.qh.obr", Release64, 0x16, 0x1d>;
defm PRECEU_QH_OBLA : DspUnary<"preceu.qh.obla", Release64, 0x16, 0x1e>;
defm PRECEU_QH_OBRA : DspUnary<"preceu.qh.obra", Release64, 0x16, 0x1f>;

defm DMTHLIP : DspOnAccumulator<"dmthlip", (ins Src:$rs, Acc:$rd), Release64, 0x3c, 0x1f, NoMicro,
                                UpdatesHiLo # [StaysOutOfSlot]>;
defm DSHILOV : DspOnAccumulator<"dshilov", (ins Acc:$rd, Src:$rs), Release64, 0x3c, 0x1b, NoMicro,
                                UpdatesHiLo>;
def DSHILO : DspStandard<"dshilo", (ins Acc:$rd, S7:$imm), Release64, 0x3c, 0x1a, UpdatesHiLo> {
  let Inst{25-19} = imm{6-0};
}
def DINSV : DspStandard<"dinsv", (ins SrcDst:$rt, Src:$rs), Release64, 0x0d, 0>;
def RADDU_L_OB : DspStandard<"raddu.l.ob", (ins Dst:$rd, Src:$rs), Release64, 0x14, 0x14>;
def REPL_OB : Replicate<"repl.ob", U8, Release64, 0x16, 0x02>;
def REPL_QH : Replicate<"repl.qh", S10, Release64, 0x16, 0x0a>;
def REPL_PW : Replicate<"repl.pw", S10, Release64, 0x16, 0x12>;
let Needs = Release64.Needs in
def BPOSGE64 : RegImm<"bposge64", (ins Label16:$imm), 0x1d, Branches>;
