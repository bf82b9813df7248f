// Cavium's Octeon, Octeon+, Octeon II and Octeon III.

// The 64-bit forms of these take a position from 32 up under another opcode.
multiclass BitBranch<string mnemonic, bit set> {
  defvar upper = {0b11, set, 0b110};
  def "" : IType<mnemonic, (ins Src:$rs, U5:$rt, Label16:$imm), {0b11, set, 0b010}, Branches>;
  def _UPPER : IType<mnemonic, (ins Src:$rs, Upper5:$rt, Label16:$imm), upper, Branches>;
  def "32" : IType<mnemonic # "32", (ins Src:$rs, U5:$rt, Label16:$imm), upper, Branches>;
}

// The length is written less one, as it is stored.
class LengthLessOne<int end_min, int end_max> : Between<0, 31> {
  let Relation = Width;
  let EndMin = end_min;
  let EndMax = end_max;
}
def LengthLow : LengthLessOne<0, 31>;
def LengthHigh : LengthLessOne<32, 63>;

multiclass SignedField<string mnemonic, bits<5> function> {
  def "" : Special2<mnemonic, (ins Dst:$rt, SrcOrFirst:$rs, U5:$sa, U5:$rd), {function, 0}>;
  def _UPPER : Special2<mnemonic, (ins Dst:$rt, SrcOrFirst:$rs, Upper5:$sa, LengthHigh:$rd),
                        {function, 1}>;
  def "32" : Special2<mnemonic # "32", (ins Dst:$rt, SrcOrFirst:$rs, U5:$sa, LengthLow:$rd),
                      {function, 1}>;
}

class SetOnConstant<string mnemonic, bits<6> function>
    : Standard<mnemonic, (ins Dst:$rt, SrcOrFirst:$rs, S10:$imm)> {
  let Inst = {0b011100, rs, rt, imm{9-0}, function};
}

let Needs = [HasOcteon] in {
  defm BBIT0 : BitBranch<"bbit0", 0>;
  defm BBIT1 : BitBranch<"bbit1", 1>;
  defm CINS : SignedField<"cins", 0x19>;
  defm EXTS : SignedField<"exts", 0x1d>;

  def DMUL : Special2<"dmul", RdRsRt, 0x03, WritesHiLo>;
  def VMULU : Special2<"vmulu", RdRsRt, 0x0f>;
  def VMM0 : Special2<"vmm0", RdRsRt, 0x10>;
  def V3MULU : Special2<"v3mulu", RdRsRt, 0x11>;
  def BADDU : Special2<"baddu", RdRsRt, 0x28>;
  def SEQ : Special2<"seq", RdRsRt, 0x2a>;
  def SNE : Special2<"sne", RdRsRt, 0x2b>;
  def POP : Special2<"pop", (ins Dst:$rd, SrcOrFirst:$rs), 0x2c>;
  def DPOP : Special2<"dpop", (ins Dst:$rd, SrcOrFirst:$rs), 0x2d>;
  def SEQI : SetOnConstant<"seqi", 0x2e>;
  def SNEI : SetOnConstant<"snei", 0x2f>;

  def SYNCIOBDMA : Barrier<"synciobdma", 2>;
  def SYNCW : Barrier<"syncw", 4>;
  def SYNCWS : Barrier<"syncws", 5>;
  def SYNCS : Barrier<"syncs", 6>;

  def DMFC2_CODE : Coprocessor2Move<"dmfc2", 1>;
  def DMTC2_CODE : Coprocessor2Move<"dmtc2", 5>;
}

// Octeon III doubled the multiplier's registers, and takes the upper half from a second operand.
multiclass MultiplierMove<string mnemonic, bits<6> function> {
  let Needs = [HasOcteon] in
  def "" : Special2<mnemonic, (ins Src:$rs), function>;
  let Needs = [HasOcteon3] in
  def _WIDE : Special2<mnemonic, RsRt, function>;
}
defm MTM0 : MultiplierMove<"mtm0", 0x08>;
defm MTP0 : MultiplierMove<"mtp0", 0x09>;
defm MTP1 : MultiplierMove<"mtp1", 0x0a>;
defm MTP2 : MultiplierMove<"mtp2", 0x0b>;
defm MTM1 : MultiplierMove<"mtm1", 0x0c>;
defm MTM2 : MultiplierMove<"mtm2", 0x0d>;

let Needs = [HasOcteonPlus] in {
  def SAA : Special2<"saa", Access<Src, NoOffset>.Operands, 0x18, [Stores]>;
  def SAAD : Special2<"saad", Access<Src, NoOffset>.Operands, 0x19, [Stores]>;
}

// Octeon II's atomic operations, on words and on doublewords.

class Atomic<string mnemonic, dag operands, bits<5> operation>
    : Special2<mnemonic, operands, 0x1f, [Loads, Stores]> {
  let sa = operation;
}
multiclass Atomics<string mnemonic, bits<4> operation, dag more = (ins)> {
  defvar operands = !con((ins Dst:$rd, NoOffset:$imm, BaseReg:$rs), more);
  def "" : Atomic<mnemonic, operands, {operation, 0}>;
  def D : Atomic<mnemonic # "d", operands, {operation, 1}>;
}

let Needs = [HasOcteon2] in {
  defm LAI : Atomics<"lai", 1>;
  defm LAD : Atomics<"lad", 3>;
  defm LAS : Atomics<"las", 5>;
  defm LAC : Atomics<"lac", 7>;
  defm LAA : Atomics<"laa", 9, (ins Src:$rt)>;
  defm LAW : Atomics<"law", 11, (ins Src:$rt)>;

  defvar block = (ins NoOffset:$imm, BaseReg:$rs);
  def ZCB : Atomic<"zcb", block, 0x1c>;
  def ZCBT : Atomic<"zcbt", block, 0x1d>;

  foreach lane = 0...3 in {
    def QMAC_0 # lane : Special2<"qmac.0" # lane, RsRt, 0x12, UpdatesHiLo> {
      let sa = !add(16, lane);
    }
    def QMACS_0 # lane : Special2<"qmacs.0" # lane, RsRt, 0x12, UpdatesHiLo> { let sa = lane; }
  }
}

class LoadIndexed<string mnemonic, bits<5> operation, list<Predicate> needs>
    : Special3<mnemonic, (ins Dst:$rd, Src:$rt, BaseReg:$rs), 0x0a, [Loads]> {
  let Needs = needs;
  let sa = operation;
}
def LWX : LoadIndexed<"lwx", 0x00, [HasIndexedLoads]>;
def LHX : LoadIndexed<"lhx", 0x04, [HasIndexedLoads]>;
def LBUX : LoadIndexed<"lbux", 0x06, [HasIndexedLoads]>;
def LDX : LoadIndexed<"ldx", 0x08, [HasIndexedLoads, Has3]>;
def LWUX : LoadIndexed<"lwux", 0x10, [HasOcteon2]>;
def LHUX : LoadIndexed<"lhux", 0x14, [HasOcteon2]>;
def LBX : LoadIndexed<"lbx", 0x16, [HasOcteon2]>;
