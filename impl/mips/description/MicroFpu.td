// The floating-point instructions of microMIPS.

defvar Pool32F = 0x15;

class FpuForm<string name, Format f> {
  Form Standard = !cast<Form>(name # "_" # f.Upper);
  bits<2> Code = !cond(!eq(f, FormatS): 0, !eq(f, FormatD): 1, true: 2);
}

class MicroFloat<Form standard, bits<11> function> : Like<standard, Pool32F> {
  let lower = rd;
  let rest = {sa, function};
}
class MicroFloatUnary<Form standard, bits<16> function> : MicroXRtRd<standard, function, Pool32F> {
  let upper = sa;
}

// The format's code is shifted into `function`.
multiclass MicroBinary<int function, list<Format> formats, int shift = 8> {
  foreach f = formats in
    def _ # f.Upper # _MM : MicroFloat<FpuForm<NAME, f>.Standard,
                                       !or(function, !shl(FpuForm<NAME, f>.Code, shift))>;
}
multiclass MicroUnary<int function, list<Format> formats, int shift> {
  foreach i = !range(formats) in
    def _ # formats[i].Upper # _MM
        : MicroFloatUnary<FpuForm<NAME, formats[i]>.Standard, !or(function, !shl(i, shift))>;
}

defm ADD : MicroBinary<0x30, ScalarsAndPairs>;
defm SUB : MicroBinary<0x70, ScalarsAndPairs>;
defm MUL : MicroBinary<0xb0, ScalarsAndPairs>;
defm DIV : MicroBinary<0xf0, Scalars>;
defm MOVN : MicroBinary<0x38, ScalarsAndPairs>;
defm MOVZ : MicroBinary<0x78, ScalarsAndPairs>;
def PLL_PS_MM : MicroFloat<PLL_PS, 0x080>;
def PLU_PS_MM : MicroFloat<PLU_PS, 0x0c0>;
def PUL_PS_MM : MicroFloat<PUL_PS, 0x100>;
def PUU_PS_MM : MicroFloat<PUU_PS, 0x140>;
def CVT_PS_S_MM : MicroFloat<CVT_PS_S, 0x180>;

defm MOV : MicroUnary<0x007b, ScalarsAndPairs, 13>;
defm ABS : MicroUnary<0x037b, ScalarsAndPairs, 13>;
defm NEG : MicroUnary<0x0b7b, ScalarsAndPairs, 13>;
defm CVT_D : MicroUnary<0x137b, [FormatS, FormatW, FormatL], 13>;
defm CVT_S : MicroUnary<0x1b7b, [FormatD, FormatW, FormatL], 13>;
defm CVT_L : MicroUnary<0x013b, Scalars, 14>;
defm CVT_W : MicroUnary<0x093b, Scalars, 14>;
defm RSQRT : MicroUnary<0x023b, Scalars, 14>;
defm SQRT : MicroUnary<0x0a3b, Scalars, 14>;
defm RECIP : MicroUnary<0x123b, Scalars, 14>;
defm FLOOR_L : MicroUnary<0x033b, Scalars, 14>;
defm FLOOR_W : MicroUnary<0x0b3b, Scalars, 14>;
defm CEIL_L : MicroUnary<0x133b, Scalars, 14>;
defm CEIL_W : MicroUnary<0x1b3b, Scalars, 14>;
defm TRUNC_L : MicroUnary<0x233b, Scalars, 14>;
defm TRUNC_W : MicroUnary<0x2b3b, Scalars, 14>;
defm ROUND_L : MicroUnary<0x333b, Scalars, 14>;
defm ROUND_W : MicroUnary<0x3b3b, Scalars, 14>;
def CVT_S_PL_MM : MicroFloatUnary<CVT_S_PL, 0x213b>;
def CVT_S_PU_MM : MicroFloatUnary<CVT_S_PU, 0x293b>;

class MicroFourRegisters<Form standard, bits<6> function> : Like<standard, Pool32F> {
  let lower = rd;
  let rest = {sa, rs, function};
}
multiclass MicroFused<int function> {
  foreach f = ScalarsAndPairs in
    def _ # f.Upper # _MM : MicroFourRegisters<FpuForm<NAME, f>.Standard,
                                               !or(function, !shl(FpuForm<NAME, f>.Code, 3))>;
}
defm MADD : MicroFused<0x01>;
defm NMADD : MicroFused<0x02>;
defm MSUB : MicroFused<0x21>;
defm NMSUB : MicroFused<0x22>;
def ALNV_PS_MM : MicroFourRegisters<ALNV_PS, 0x19>;

class MicroCompare<Form standard, bits<2> format, bits<4> condition> : Like<standard, Pool32F> {
  let lower = rd;
  let rest = {cc, 0, format, condition, 0b111100};
}
class MicroMoveOnCondition<Form standard, bits<2> format, bit sense> : Like<standard, Pool32F> {
  let upper = sa;
  let lower = rd;
  let rest = {cc, 0b00, format, 0b00, sense, 0b100000};
}
foreach f = ScalarsAndPairs in {
  defvar format = FpuForm<"MOVF", f>.Code;
  def MOVF_ # f.Upper # _MM : MicroMoveOnCondition<FpuForm<"MOVF", f>.Standard, format, 0>;
  def MOVT_ # f.Upper # _MM : MicroMoveOnCondition<FpuForm<"MOVT", f>.Standard, format, 1>;
  foreach i = !range(Conditions) in
    foreach variant = ["", "_CC"] in {
      defvar name = !strconcat("C_", !toupper(Conditions[i]), "_", f.Upper, variant);
      def name # _MM : MicroCompare<!cast<Form>(name), format, i>;
    }
}
def MOVF_MM : MicroXRdRs<MOVF, 0x017b, Pool32F> { let rest{15-13} = cc; }
def MOVT_MM : MicroXRdRs<MOVT, 0x097b, Pool32F> { let rest{15-13} = cc; }

multiclass MicroFpuMove<bits<16> function, list<string> variants = ["_NUMBER", ""]> {
  foreach variant = variants in
    def NAME # variant # _MM : MicroXRtRd<!cast<Form>(NAME # variant), function, Pool32F>;
}
defm CFC1 : MicroFpuMove<0x103b, ["", "_NAMED"]>;
defm CTC1 : MicroFpuMove<0x183b, ["", "_NAMED"]>;
defm MFC1 : MicroFpuMove<0x203b>;
defm DMFC1 : MicroFpuMove<0x243b>;
defm MTC1 : MicroFpuMove<0x283b>;
defm DMTC1 : MicroFpuMove<0x2c3b>;
defm MFHC1 : MicroFpuMove<0x303b>;
defm MTHC1 : MicroFpuMove<0x383b>;

multiclass MicroFpuAccess<bits<6> major> {
  foreach variant = ["_NUMBER", "", "_SYNONYM"] in
    def NAME # variant # _MM : Like<!cast<Form>(NAME # variant), major>;
}
defm SWC1 : MicroFpuAccess<0x26>;
defm LWC1 : MicroFpuAccess<0x27>;
defm SDC1 : MicroFpuAccess<0x2e>;
defm LDC1 : MicroFpuAccess<0x2f>;

class MicroIndexedLoad<Form standard, bits<11> function> : Like<standard, Pool32F> {
  let rest = {sa, function};
}
def LWXC1_MM : MicroIndexedLoad<LWXC1, 0x048>;
def LDXC1_MM : MicroIndexedLoad<LDXC1, 0x0c8>;
def LUXC1_MM : MicroIndexedLoad<LUXC1, 0x148>;
def SWXC1_MM : MicroR<SWXC1, 0x088, Pool32F>;
def SDXC1_MM : MicroR<SDXC1, 0x108, Pool32F>;
def SUXC1_MM : MicroR<SUXC1, 0x188, Pool32F>;
def PREFX_MM : MicroR<PREFX, 0x1a0, Pool32F>;
