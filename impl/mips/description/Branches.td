// Branches and jumps with a delay slot, and traps.

defvar Branches = [DelaySlot, Conditional];
defvar BranchesLikely = [DelaySlot, Conditional, Likely];
defvar RsRtLabel = (ins Src:$rs, Src:$rt, Label16:$imm);
defvar RsLabel = (ins Src:$rs, Label16:$imm);
defvar RsNotRaLabel = (ins SrcNotRa:$rs, Label16:$imm);

multiclass MajorBranch<string mnemonic, dag operands, bits<3> test> {
  def "" : IType<mnemonic, operands, {0b000, test}, Branches>;
  let Needs = [Has2, BeforeR6] in
  def L : IType<mnemonic # "l", operands, {0b010, test}, BranchesLikely>;
}

multiclass SignBranch<string mnemonic, bit test> {
  def "" : RegImm<mnemonic, RsLabel, {0b0000, test}, Branches>;
  let Needs = [BeforeR6] in
  def AL : RegImm<mnemonic # "al", RsNotRaLabel, {0b1000, test}, Branches # [Links]>;
  let Needs = [Has2, BeforeR6] in {
    def L : RegImm<mnemonic # "l", RsLabel, {0b0001, test}, BranchesLikely>;
    def ALL : RegImm<mnemonic # "all", RsNotRaLabel, {0b1001, test}, BranchesLikely # [Links]>;
  }
}

def B : IType<"b", (ins Label16:$imm), 0x04, [DelaySlot]>;
def BAL : RegImm<"bal", (ins Label16:$imm), 0x11, [DelaySlot, Links]>;
def NAL : RegImm<"nal", (ins), 0x10, Branches # [Links]>;
defm BEQ : MajorBranch<"beq", RsRtLabel, 4>;
defm BNE : MajorBranch<"bne", RsRtLabel, 5>;
defm BEQZ : MajorBranch<"beqz", RsLabel, 4>;
defm BNEZ : MajorBranch<"bnez", RsLabel, 5>;
defm BLEZ : MajorBranch<"blez", RsLabel, 6>;
defm BGTZ : MajorBranch<"bgtz", RsLabel, 7>;
defm BLTZ : SignBranch<"bltz", 0>;
defm BGEZ : SignBranch<"bgez", 1>;

// Position-independent code expands these, so the source always reaches them through macros.
let Rank = RankAfterMacro in {
  def J : JType<"j", (ins LabelJump:$imm), 0x02, [DelaySlot]>;
  def JAL : JType<"jal", (ins LabelJump:$imm), 0x03, [DelaySlot, Links]>;
}
let Needs = [BeforeR6] in
def JALX : JType<"jalx", (ins LabelJump:$imm), 0x1d, [DelaySlot, Links]>;

// Release 6 has no `jr`: it links to $0.
multiclass JumpRegister<string mnemonic, bits<5> hint = 0, list<Predicate> needs = []> {
  let sa = hint in {
    let Needs = needs # [BeforeR6] in
    def "" : Special<mnemonic, (ins Src:$rs), 0x08, [DelaySlot]>;
    let Needs = [HasR6] in
    def _R6 : Special<mnemonic, (ins Src:$rs), 0x09, [DelaySlot]>;
  }
}
defm JR : JumpRegister<"jr">;
defm J_REGISTER : JumpRegister<"j">;
defm JR_HB : JumpRegister<"jr.hb", 0x10, [Has32]>;

defvar LinkAndTarget = (ins DstOrRa:$rd, CallTarget:$rs);
def JALR : Special<"jalr", LinkAndTarget, 0x09, [DelaySlot]>;
let Needs = [Has32], sa = 0x10 in
def JALR_HB : Special<"jalr.hb", LinkAndTarget, 0x09, [DelaySlot]>;

// Traps.

multiclass Trap<string mnemonic, bits<3> test> {
  let Needs = [Has2] in
  def "" : Standard<mnemonic, (ins Src:$rs, Src:$rt, U10OrZero:$imm), [StaysOutOfSlot]> {
    let Inst = {0b000000, rs, rt, imm{9-0}, 0b110, test};
  }
  let Needs = [Has2, BeforeR6] in {
    def _CONSTANT : RegImm<mnemonic, (ins Src:$rs, Offset:$imm), {0b01, test}, [StaysOutOfSlot]>;
    let Rank = RankAfterMacro in
    def _SYMBOL : RegImm<mnemonic, (ins Src:$rs, Simm:$imm), {0b01, test}, [StaysOutOfSlot]>;
  }
}
defm TGE : Trap<"tge", 0>;
defm TGEU : Trap<"tgeu", 1>;
defm TLT : Trap<"tlt", 2>;
defm TLTU : Trap<"tltu", 3>;
defm TEQ : Trap<"teq", 4>;
defm TNE : Trap<"tne", 6>;

class TrapOnConstant<string mnemonic, bits<3> test>
    : RegImm<mnemonic, (ins Src:$rs, Simm:$imm), {0b01, test}, [StaysOutOfSlot]> {
  let Needs = [Has2, BeforeR6];
}
def TGEI : TrapOnConstant<"tgei", 0>;
def TGEIU : TrapOnConstant<"tgeiu", 1>;
def TLTI : TrapOnConstant<"tlti", 2>;
def TLTIU : TrapOnConstant<"tltiu", 3>;
def TEQI : TrapOnConstant<"teqi", 4>;
def TNEI : TrapOnConstant<"tnei", 6>;
