// Exceptions, barriers, the system coprocessor, and coprocessors 2 and 3.

class WithCode<string mnemonic, bits<6> major, bits<6> function>
    : Standard<mnemonic, (ins U20OrZero:$imm), [StaysOutOfSlot]> {
  let Inst = {major, imm{19-0}, function};
}

def SYSCALL : WithCode<"syscall", 0x00, 0x0c>;
let Needs = [Has32, BeforeR6] in
def SDBBP : WithCode<"sdbbp", 0x1c, 0x3f>;
def BREAK : Standard<"break", (ins U10OrZero:$imm, U10OrZero:$low), [StaysOutOfSlot]> {
  bits<10> low;
  let Inst = {0b000000, imm{9-0}, low, 0b001101};
}

def SSNOP : Fixed<"ssnop", 0x40>;
def EHB : Fixed<"ehb", 0xc0>;
let Needs = [HasR2] in
def PAUSE : Fixed<"pause", 0x140, [StaysOutOfSlot]>;

class Barrier<string mnemonic, bits<5> type> : Special<mnemonic, (ins), 0x0f, [StaysOutOfSlot]> {
  let sa = type;
}
let Needs = [Has2] in {
  def SYNC : Special<"sync", (ins NothingOrZero:$sa), 0x0f, [StaysOutOfSlot]>;
  def SYNC_L : Barrier<"sync.l", 0>;
  def SYNC_P : Barrier<"sync.p", 0x10> { let Traits = [StaysOutOfSlot, Opaque]; }
}
let Needs = [Has32] in
def SYNC_TYPE : Special<"sync", (ins U5:$sa), 0x0f, [StaysOutOfSlot]>;
let Needs = [HasR2] in {
  def SYNC_WMB : Barrier<"sync_wmb", 0x04>;
  def SYNC_MB : Barrier<"sync_mb", 0x10>;
  def SYNC_ACQUIRE : Barrier<"sync_acquire", 0x11>;
  def SYNC_RELEASE : Barrier<"sync_release", 0x12>;
  def SYNC_RMB : Barrier<"sync_rmb", 0x13>;
}

// Operations of coprocessor 0.

class Privileged<string mnemonic, bits<25> function, list<Trait> traits = []>
    : Fixed<mnemonic, {0b0100001, function}, traits>;

def TLBR : Privileged<"tlbr", 0x01>;
def TLBWI : Privileged<"tlbwi", 0x02>;
def TLBWR : Privileged<"tlbwr", 0x06>;
def TLBP : Privileged<"tlbp", 0x08>;
let Needs = [HasTlbinv] in {
  def TLBINV : Privileged<"tlbinv", 0x03>;
  def TLBINVF : Privileged<"tlbinvf", 0x04>;
}
let Needs = [Before3, Before32] in
def RFE : Privileged<"rfe", 0x10>;
let Needs = [Has3Or32] in {
  def ERET : Privileged<"eret", 0x18, [StaysOutOfSlot]>;
  def WAIT : Privileged<"wait", 0x20, [StaysOutOfSlot]>;
}
let Needs = [HasR5] in
def ERETNC : Privileged<"eretnc", 0x58, [StaysOutOfSlot]>;
let Needs = [Has32] in {
  def DERET : Privileged<"deret", 0x1f, [StaysOutOfSlot]>;
  def WAIT_CODE : Standard<"wait", (ins U19:$imm), [StaysOutOfSlot]> {
    let Inst = {0b0100001, imm{18-0}, 0b100000};
  }
}

// Sets or clears a bit of a control register, and gives its old value.
class Toggle<string mnemonic, bits<16> function, list<Trait> traits>
    : Standard<mnemonic, (ins DstOrZero:$rt), traits> {
  let Inst = {0b010000, 0b01011, rt, function};
}
let Needs = [HasR2] in {
  def DI : Toggle<"di", 0x6000, [UsesCoprocessor]>;
  def EI : Toggle<"ei", 0x6020, [UsesCoprocessor]>;
  def RDHWR : Special3<"rdhwr", (ins Dst:$rt, HardwareReg:$rd), 0x3b>;
  let rs = 0x0a in
  def RDPGPR : RType<0x10, "rdpgpr", (ins Dst:$rd, UntrackedOrFirst:$rt), 0>;
  let rs = 0x0e in
  def WRPGPR : RType<0x10, "wrpgpr", (ins Untracked:$rd, SrcOrFirst:$rt), 0>;
}

// Moves between general and coprocessor registers.

defvar FromCoprocessor = [MovesFromCoprocessor, UsesCoprocessor];
defvar ToControl = [MovesToCoprocessor, WritesFcc];
defvar ToCoprocessor = ToControl # [UsesCoprocessor];

class CoprocessorMove<string mnemonic, bits<2> unit, bits<5> operation, dag more = (ins),
                      bits<3> guest = 0, bit to = operation{2}>
    : Standard<mnemonic, !con(!if(to, (ins Src:$rt), (ins Dst:$rt)), (ins CopReg:$rd), more),
               !cond(!not(to): FromCoprocessor, !eq(!substr(mnemonic, 0, 1), "c"): ToControl,
                     true: ToCoprocessor)> {
  let Inst = {0b0100, unit, operation, rt, rd, guest, 0b00000, sel};
}

// The selector came with MIPS32.
multiclass SelectingMove<string mnemonic, bits<2> unit, bits<5> operation, list<Predicate> needs> {
  let Needs = needs in
  def "" : CoprocessorMove<mnemonic, unit, operation>;
  let Needs = needs # [Has32] in
  def _SELECT : CoprocessorMove<mnemonic, unit, operation, (ins U3:$sel)>;
}

defm MFC0 : SelectingMove<"mfc0", 0, 0, []>;
defm MTC0 : SelectingMove<"mtc0", 0, 4, []>;
defm DMFC0 : SelectingMove<"dmfc0", 0, 1, [Has3]>;
defm DMTC0 : SelectingMove<"dmtc0", 0, 5, [Has3]>;
defm MFHC0 : SelectingMove<"mfhc0", 0, 2, [HasHighCop0]>;
defm MTHC0 : SelectingMove<"mthc0", 0, 6, [HasHighCop0]>;
let Needs = [Before32] in {
  def CFC0 : CoprocessorMove<"cfc0", 0, 2>;
  def CTC0 : CoprocessorMove<"ctc0", 0, 6>;
}

defm MFC2 : SelectingMove<"mfc2", 2, 0, [NotOcteon]>;
defm MTC2 : SelectingMove<"mtc2", 2, 4, [NotOcteon]>;
defm DMFC2 : SelectingMove<"dmfc2", 2, 1, [Has3, NotOcteon]>;
defm DMTC2 : SelectingMove<"dmtc2", 2, 5, [Has3, NotOcteon]>;
defm MFHC2 : SelectingMove<"mfhc2", 2, 3, [HasR2, NotOcteon]>;
defm MTHC2 : SelectingMove<"mthc2", 2, 7, [HasR2, NotOcteon]>;
let Needs = [NotOcteon] in {
  def CFC2 : CoprocessorMove<"cfc2", 2, 2>;
  def CTC2 : CoprocessorMove<"ctc2", 2, 6>;
}

// The coprocessor gives the 16 bits their meaning.
class Coprocessor2Move<string mnemonic, bits<5> operation>
    : IType<mnemonic, !if(operation{2}, (ins Src:$rt, Uimm:$imm), (ins Dst:$rt, Uimm:$imm)), 0x12,
            !if(operation{2}, ToCoprocessor, FromCoprocessor)> {
  let rs = operation;
}
let Needs = [HasR2, NotOcteon] in {
  def MFHC2_CODE : Coprocessor2Move<"mfhc2", 3>;
  def MTHC2_CODE : Coprocessor2Move<"mthc2", 7>;
}

// The 64-bit ISAs and release 2 took coprocessor 3's opcodes for the FPU.
defvar HasCoprocessor3 = [Before3, BeforeR2];
defm MFC3 : SelectingMove<"mfc3", 3, 0, HasCoprocessor3>;
defm MTC3 : SelectingMove<"mtc3", 3, 4, HasCoprocessor3>;
let Needs = HasCoprocessor3 in {
  def CFC3 : CoprocessorMove<"cfc3", 3, 2>;
  def CTC3 : CoprocessorMove<"ctc3", 3, 6>;
}

// Branches on a coprocessor's condition.

class ConditionBranch<string mnemonic, dag operands, bits<2> unit, bit likely, bit sense,
                      list<Trait> traits>
    : Standard<mnemonic, operands, !if(likely, BranchesLikely, Branches) # [ReadsFcc] # traits> {
  let Inst = {0b0100, unit, 0b01000, cc, likely, sense, imm{15-0}};
}

multiclass ConditionBranches<bits<2> unit, dag condition, list<Predicate> needs,
                             string suffix = "", list<Trait> traits = []> {
  defvar operands = !con(condition, (ins Label16:$imm));
  foreach sense = [0, 1] in {
    defvar mnemonic = "bc" # !cast<int>(unit) # !if(sense, "t", "f");
    let Needs = needs # [BeforeR6] in
    def NAME # !if(sense, "T", "F") # suffix
        : ConditionBranch<mnemonic, operands, unit, 0, sense, traits>;
    let Needs = needs # [Has2, BeforeR6] in
    def NAME # !if(sense, "TL", "FL") # suffix
        : ConditionBranch<mnemonic # "l", operands, unit, 1, sense, traits>;
  }
}
defm BC0 : ConditionBranches<0, (ins), [Before4, Before32]>;
defm BC2 : ConditionBranches<2, (ins), [NotOcteon]>;
defm BC2 : ConditionBranches<2, (ins Cop2Cc:$cc), [Has32, NotOcteon], "_CC">;
defm BC3 : ConditionBranches<3, (ins), HasCoprocessor3>;

// Operations that only the coprocessor understands.

multiclass CoprocessorOperation<bits<2> unit, list<Predicate> needs, list<Trait> traits = []> {
  foreach prefix = ["c", "cop"] in
    def !toupper(prefix) # NAME : Standard<prefix # NAME, (ins U25:$imm), traits # [Opaque]> {
      let Needs = needs;
      let Inst = {0b0100, unit, 1, imm{24-0}};
    }
}
defm "0" : CoprocessorOperation<0, [NotOcteon], [UsesCoprocessor]>;
defm "1" : CoprocessorOperation<1, [], [Single]>;
defm "2" : CoprocessorOperation<2, [NotOcteon], [UsesCoprocessor]>;
defm "3" : CoprocessorOperation<3, HasCoprocessor3, [UsesCoprocessor]>;

// User-defined instructions: as many register fields as are written, and a code in the rest.
multiclass UserDefined<string mnemonic, bits<6> function> {
  def "" : Special2<mnemonic, (ins Src:$rs, Src:$rt, Dst:$rd, U5:$sa), function, [Opaque]>;
  def _TWO : Standard<mnemonic, (ins Src:$rs, Src:$rt, U10:$imm), [Opaque]> {
    let Inst = {0b011100, rs, rt, imm{9-0}, function};
  }
  def _ONE : Standard<mnemonic, (ins Src:$rs, U15:$imm), [Opaque]> {
    let Inst = {0b011100, rs, imm{14-0}, function};
  }
  def _CODE : Standard<mnemonic, (ins U20:$imm), [Opaque]> {
    let Inst = {0b011100, imm{19-0}, function};
  }
}
let Needs = [HasR2] in
foreach number = 0...15 in
  defm UDI # number : UserDefined<"udi" # number, !add(16, number)>;
