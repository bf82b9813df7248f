// The small extensions: EVA, virtualisation, MT, CRC, GINV, MCU and SmartMIPS.

// EVA: user memory from kernel mode.

let Needs = [HasEva] in {
  def CACHEE : Access9<"cachee", U5, 0x1b>;
  def SBE : Access9<"sbe", Src, 0x1c, [Stores]>;
  def SHE : Access9<"she", Src, 0x1d, [Stores]>;
  def SCE : Access9<"sce", SrcDst, 0x1e, [Stores]>;
  def SWE : Access9<"swe", Src, 0x1f, [Stores]>;
  def PREFE : Access9<"prefe", U5, 0x23>;
  def LBUE : Access9<"lbue", Dst, 0x28, [Loads]>;
  def LHUE : Access9<"lhue", Dst, 0x29, [Loads]>;
  def LBE : Access9<"lbe", Dst, 0x2c, [Loads]>;
  def LHE : Access9<"lhe", Dst, 0x2d, [Loads]>;
  def LLE : Access9<"lle", Dst, 0x2e, [Loads]>;
  def LWE : Access9<"lwe", Dst, 0x2f, [Loads]>;
}
let Needs = [HasEva, BeforeR6] in {
  def LWLE : Access9<"lwle", Dst, 0x19, [Loads]>;
  def LWRE : Access9<"lwre", Dst, 0x1a, [Loads]>;
  def SWLE : Access9<"swle", Src, 0x21, [Stores]>;
  def SWRE : Access9<"swre", Src, 0x22, [Stores]>;
}
let Needs = [HasEva, HasR6] in {
  def LLWPE : LoadLinkedPair<"llwpe", 0x2e>;
  def SCWPE : StoreConditionalPair<"scwpe", 0x1e>;
}

// Virtualisation.

class GuestMove<string mnemonic, bits<3> operation>
    : CoprocessorMove<mnemonic, 0, 3, (ins U3OrZero:$sel), operation, operation{1}>;

let Needs = [HasVirt] in {
  def MFGC0 : GuestMove<"mfgc0", 0>;
  def MTGC0 : GuestMove<"mtgc0", 2>;
  def TLBGR : Privileged<"tlbgr", 0x09>;
  def TLBGWI : Privileged<"tlbgwi", 0x0a>;
  def TLBGINV : Privileged<"tlbginv", 0x0b>;
  def TLBGINVF : Privileged<"tlbginvf", 0x0c>;
  def TLBGWR : Privileged<"tlbgwr", 0x0e>;
  def TLBGP : Privileged<"tlbgp", 0x10>;
  def HYPCALL : Standard<"hypcall", (ins U10OrZero:$imm), [StaysOutOfSlot]> {
    let Inst = {0b0100001, 0b0000, imm{9-0}, 0b00000, 0b101000};
  }
}
let Needs = [HasVirt, Has3] in {
  def DMFGC0 : GuestMove<"dmfgc0", 1>;
  def DMTGC0 : GuestMove<"dmtgc0", 3>;
}
let Needs = [HasVirt, HasHighGuest] in {
  def MFHGC0 : GuestMove<"mfhgc0", 4>;
  def MTHGC0 : GuestMove<"mthgc0", 6>;
}

// MT: threads, and moves to and from another thread's registers.

// `user` and `sel` choose the register file, and `high` the upper half of a register.
class ThreadMove<string mnemonic, bit to, dag operands, list<Trait> traits>
    : Standard<mnemonic, operands, [StaysOutOfSlot] # traits> {
  bits<1> user;
  bits<1> high;
  let Inst = {0b010000, 0b01, to, 0b00, rt, rd, 0b00000, user, high, 0, sel};
}

multiclass ThreadFile<string from, string to, Arg source, Arg destination, bits<3> file,
                      bits<1> upper = 0, list<Trait> traits = []> {
  let user = 1, sel = file, high = upper in {
    def _FROM : ThreadMove<from, 0, (ins Dst:$rd, source:$rt), traits>;
    def _TO : ThreadMove<to, 1, (ins Src:$rt, destination:$rd), traits>;
  }
}

multiclass ThreadAccumulator<string name, bits<2> part> {
  let user = 1, sel = 1, high = 0 in {
    def _FROM : ThreadMove<"mft" # name, 0, (ins Dst:$rd, AccOrZero:$cc), []> {
      let rt = {0, cc{1-0}, part};
    }
    def _TO : ThreadMove<"mtt" # name, 1, (ins Src:$rt, AccOrZero:$cc), []> {
      let rd = {0, cc{1-0}, part};
    }
  }
}

let Needs = [HasMt] in {
  def DVPE : Toggle<"dvpe", 0x0001, [StaysOutOfSlot]>;
  def EVPE : Toggle<"evpe", 0x0021, [StaysOutOfSlot]>;
  def DMT : Toggle<"dmt", 0x0bc1, [StaysOutOfSlot]>;
  def EMT : Toggle<"emt", 0x0be1, [StaysOutOfSlot]>;
  def FORK : Special3<"fork", RdRsRtInFull, 0x08, [StaysOutOfSlot]>;
  def YIELD : Special3<"yield", (ins DstOrZero:$rd, Src:$rs), 0x09, [StaysOutOfSlot]>;

  def MFTR : ThreadMove<"mftr", 0, (ins Dst:$rd, Untracked:$rt, U1:$user, U3:$sel, U1:$high), []>;
  def MTTR : ThreadMove<"mttr", 1, (ins Src:$rt, Untracked:$rd, U1:$user, U3:$sel, U1:$high), []>;
  let user = 0, high = 0 in {
    def MFTC0 : ThreadMove<"mftc0", 0, (ins Dst:$rd, CopReg:$rt, U3OrZero:$sel), FromCoprocessor>;
    def MTTC0 : ThreadMove<"mttc0", 1, (ins Src:$rt, CopReg:$rd, U3OrZero:$sel), ToCoprocessor>;
  }
  defm THREAD_GPR : ThreadFile<"mftgpr", "mttgpr", Src, Dst, 0>;
  defm THREAD_LO : ThreadAccumulator<"lo", 0>;
  defm THREAD_HI : ThreadAccumulator<"hi", 1>;
  defm THREAD_ACX : ThreadAccumulator<"acx", 2>;
  let user = 1, sel = 1, high = 0 in {
    def MFTDSP : ThreadMove<"mftdsp", 0, (ins Dst:$rd), []> { let rt = 16; }
    def MTTDSP : ThreadMove<"mttdsp", 1, (ins Src:$rt), []> { let rd = 16; }
  }
  defm THREAD_C1_NUMBER : ThreadFile<"mftc1", "mttc1", CopReg, CopReg, 2, 0, [Single]>;
  defm THREAD_C1 : ThreadFile<"mftc1", "mttc1", HSrc, HDst, 2, 0, [Single]>;
  defm THREAD_HC1_NUMBER : ThreadFile<"mfthc1", "mtthc1", CopReg, CopReg, 2, 1, [Double]>;
  defm THREAD_HC1 : ThreadFile<"mfthc1", "mtthc1", DSrc, DDst, 2, 1, [Double]>;
  defm THREAD_CONTROL1_NUMBER : ThreadFile<"cftc1", "cttc1", CopReg, CopReg, 3>;
  defm THREAD_CONTROL1 : ThreadFile<"cftc1", "cttc1", FpuControl, FpuControl, 3>;
}
let Needs = [HasMt, NotOcteon] in {
  defm THREAD_C2 : ThreadFile<"mftc2", "mttc2", CopReg, CopReg, 4>;
  defm THREAD_HC2 : ThreadFile<"mfthc2", "mtthc2", CopReg, CopReg, 4, 1>;
  defm THREAD_CONTROL2 : ThreadFile<"cftc2", "cttc2", CopReg, CopReg, 5>;
}

// CRC.

defvar CrcSizes = ["b", "h", "w", "d"];
foreach size = !range(CrcSizes) in
  foreach castagnoli = [0, 1] in {
    defvar mnemonic = !strconcat(!if(castagnoli, "crc32c", "crc32"), CrcSizes[size]);
    let Needs = !if(!eq(size, 3), [HasCrc, Has3], [HasCrc]), sa = !add(!mul(castagnoli, 4), size) in
    def !toupper(mnemonic) : Special3<mnemonic, (ins SrcDst:$rt, Src:$rs, FirstAgain:$same), 0x0f>;
  }

// Global invalidation.

let Needs = [HasGinv] in {
  def GINVI : Special3<"ginvi", (ins Src:$rs), 0x3d>;
  def GINVT : Special3<"ginvt", (ins Src:$rs, U2:$imm), 0x3d> { let sa = {0, imm{1-0}, 0b10}; }
}

// MCU: interrupts and single bits.

class AtomicBit<string mnemonic, bit set>
    : Standard<mnemonic, (ins U3:$sel, S12:$imm, BaseReg:$rs), [Stores, StaysOutOfSlot]> {
  let Inst = {0b000001, rs, 0b00111, set, sel, imm{11-0}};
}
let Needs = [HasMcu] in {
  def ACLR : AtomicBit<"aclr", 0>;
  def ASET : AtomicBit<"aset", 1>;
  def IRET : Privileged<"iret", 0x38, [StaysOutOfSlot]>;
}

// SmartMIPS.

let Needs = [HasSmartMips] in {
  def LWXS_SMART : Special2<"lwxs", (ins Dst:$rd, Src:$rt, BaseReg:$rs), 0x08, [Loads]> {
    let sa = 0x02;
  }
  def MADDP : Special2<"maddp", RsRt, 0x01, UpdatesHiLo> { let sa = 0x11; }
  def PPERM : Special2<"pperm", RsRt, 0x01, UpdatesHiLo> { let sa = 0x12; }
  def MULTP : Special<"multp", RsRt, 0x19, WritesHiLo> { let sa = 0x11; }
  def MFLHXU : Special<"mflhxu", (ins Dst:$rd), 0x12, UpdatesHiLo> { let sa = 0x01; }
  def MTLHX : Special<"mtlhx", (ins Src:$rs), 0x13, UpdatesHiLo> { let sa = 0x01; }
}
