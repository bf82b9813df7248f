// The operands and layouts of microMIPS.

def MicroLabel7 : Label<MicroBranch7>;
def MicroLabel10 : Label<MicroBranch10>;
def MicroLabel16 : Label<MicroBranch16>;
def MicroLabel21 : Label<MicroBranch21>;
def MicroLabel26 : Label<MicroBranch26>;
def MicroLabelJump : Label<MicroJump26>;

// Two register fields, `upper` and `lower`, follow the major opcode.
class Micro<string mnemonic, dag operands, bits<6> major, list<Trait> traits = []>
    : Encoded<mnemonic, operands, traits> {
  let Encoding = [InMicro];
  bits<5> upper = rt;
  bits<5> lower = rs;
  bits<16> rest = imm{15-0};
  let Inst = {major, upper, lower, rest};
}

// An instruction of the standard encoding, with the same operands and needs.
class Like<Form standard, bits<6> major, list<Trait> traits = []>
    : Micro<standard.Mnemonic, standard.InOperandList, major, standard.Traits # traits> {
  let Needs = standard.Needs;
  let Rank = !if(!eq(standard.Rank, RankStandard), RankMicro, standard.Rank);
}

// Doubleword operations mirror pool 32A in pool 32S.
defvar Pool32A = 0x00;
defvar Pool32S = 0x16;

class MicroR<Form standard, bits<11> function, bits<6> major = Pool32A> : Like<standard, major> {
  let rest = {rd, function};
}
class MicroX<Form standard, bits<16> function, bits<6> major = Pool32A, list<Trait> traits = []>
    : Like<standard, major, traits> {
  let rest = function;
}
class MicroXRdRs<Form standard, bits<16> function, bits<6> major = Pool32A, list<Trait> traits = []>
    : MicroX<standard, function, major, traits> {
  let upper = rd;
}
class MicroXRdRt<Form standard, bits<16> function, bits<6> major = Pool32A>
    : MicroXRdRs<standard, function, major> {
  let lower = rt;
}
class MicroXRtRd<Form standard, bits<16> function, bits<6> major = Pool32A>
    : MicroX<standard, function, major> {
  let lower = rd;
}

// Pool 32I: the upper field is the operation.
class MicroRegImm<string mnemonic, dag operands, bits<5> function, list<Trait> traits = []>
    : Micro<mnemonic, operands, 0x10, traits> {
  let upper = function;
}

// For the 16-bit forms that even release 6 takes unasked.
defvar AlwaysShort = [InMicro, Allows16];

class Short<string mnemonic, dag operands, list<Trait> traits = []>
    : Encoded<mnemonic, operands, traits> {
  let Encoding = AlwaysShort # [Shortens];
  let Size = 2;
  let Rank = RankPreferred;
  bits<16> Halfword;
  let Inst = {0b0000000000000000, Halfword};
}
