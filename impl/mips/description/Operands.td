// What may be written for an operand, and how it is stored. The assembler and the case generator
// know only the fields of Arg, so a new range, scale or value map is one def here.

def Constant : Kind;
def Immediate : Kind;     // a constant, or an expression under a relocation operator
def Target : Kind;        // an address that is stored relative to the instruction's
def Address : Kind;       // macros: any expression, with or without operators
def GprOrConstant : Kind; // macros
def Float : Kind;         // macros
def RegisterList : Kind;  // `$16-$19,$31`; its value is a mask

class Position;
def Plain : Position;   // after a comma
def Base : Position;    // `(operand)`
def Element : Position; // `[operand]`
def Absent : Position;  // the offset in `(base)`

// What stands in for an operand that is left out. Of several, the last are left out first.
class Omitted;
def AsFirst : Omitted;
def AsDefault : Omitted;

// A condition between an operand and an earlier one.
class Relation;
def SameAsFirst : Relation;
def Above : Relation;       // greater than the one before
def Below : Relation;
def NotAbove : Relation;
def Differs : Relation;
def Restartable : Relation; // differs from the one before, unless a macro builds it
def Width : Relation;       // with the one before, it adds up to between EndMin and EndMax
def End : Relation;         // the same, and the sum is stored
def Pair : Relation;        // 32 times the one before plus this one is in Values

// The low bits of an instruction that a relocation can fill.
class Field;
def Immediate16 : Field;
def Branch16 : Field;
def Branch21 : Field;
def Branch26 : Field;
def Jump26 : Field;
def Pc18Shift3 : Field;
def Pc19Shift2 : Field;
def MicroBranch7 : Field;
def MicroBranch10 : Field;
def MicroBranch16 : Field;
def MicroBranch21 : Field;
def MicroBranch26 : Field;
def MicroJump26 : Field;
def MicroPc23 : Field;

// Decides when an odd floating-point register is allowed.
class Precision;
def Half : Precision; // a word that is only moved, and may be half of a double
def Word : Precision;
def Doubleword : Precision;

class Arg<Kind kind, int min = 0, int max = 0> : Operand<i32>, AsmOperandClass {
  let Name = NAME;
  let ParserMatchClass = !cast<AsmOperandClass>(NAME);
  Kind Kind = kind;
  Position Position = Plain;
  Omitted Omitted = ?;
  Relation Relation = ?;
  Field Field = ?;
  Precision Precision = ?;
  bit Reads = false;
  bit Writes = false;
  // No macro follows, so a bare symbol fits, and so does a signed field written as unsigned.
  bit Loose = false;
  bit NeedsSymbol = false; // a target that may not be a constant
  bits<16> DefaultValue = 0;
  // The register starts a group of this many: a number that is no multiple draws a warning.
  bits<8> Group = 0;
  bits<8> EndMin = 0;
  bits<8> EndMax = 0;
  // The value lies from Min to Max and its low Shift bits are zero. (value + Bias) >> Shift is
  // stored, or with Values, its index there.
  int Min = min;
  int Max = max;
  bits<8> Shift = 0;
  int Bias = 0;
  list<int> Values = [];

  // Derived, for speed. Relation aside, any value in range fits and is stored as it is.
  bit Direct = !and(!empty(Values), !eq(Shift, 0), !eq(Bias, 0));
  // The masks that it joins. Their order is that of MipsInstruction's, and 4 stands for none.
  defvar first_mask = !if(!or(!eq(kind, Fpr), !eq(kind, Vector)), 2, 0);
  bits<8> ReadMask = !if(Reads, first_mask, 4);
  bits<8> WriteMask = !if(Writes, !add(first_mask, 1), 4);
}

class Source<Kind kind, int min = 0, int max = 31> : Arg<kind, min, max> { let Reads = true; }
class Destination<Kind kind, int min = 0, int max = 31> : Arg<kind, min, max> { let Writes = true; }
class Updated<Kind kind, int min = 0, int max = 31> : Source<kind, min, max> { let Writes = true; }

class Between<int min, int max> : Arg<Constant, min, max>;
class Unsigned<int width, int shift = 0> : Between<0, !shl(!sub(!shl(1, width), 1), shift)> {
  let Shift = shift;
}
class Signed<int width, int shift = 0> : Unsigned<!sub(width, 1), shift> {
  let Min = !sub(0, !shl(1, !add(width, -1, shift)));
}

// General registers.

def Src : Source<Gpr>;
def Dst : Destination<Gpr>;
def SrcDst : Updated<Gpr>;
def Zero : Arg<Gpr>;
def Untracked : Arg<Gpr, 0, 31>; // unused, or in another register set
def UntrackedOrFirst : Arg<Gpr, 0, 31> { let Omitted = AsFirst; }
def SrcNonZero : Source<Gpr, 1>;
def SrcNotRa : Source<Gpr, 0, 30>;
def SrcOrFirst : Source<Gpr> { let Omitted = AsFirst; }
def DstOrZero : Destination<Gpr> { let Omitted = AsDefault; }
def DstOrRa : Destination<Gpr> { let Omitted = AsDefault; let DefaultValue = 31; }
def FirstAgain : Arg<Gpr, 0, 31> { let Relation = SameAsFirst; }
def FirstAgainOrNot : Arg<Gpr, 0, 31> { let Relation = SameAsFirst; let Omitted = AsFirst; }
def CallTarget : Source<Gpr> { let Relation = Restartable; }
def SrcAbove : Source<Gpr, 1> { let Relation = Above; }
def SrcBelow : Source<Gpr, 1> { let Relation = Below; }
def SrcDiffering : Source<Gpr, 1> { let Relation = Differs; }
def SrcNotAbove : Source<Gpr> { let Relation = NotAbove; }
def PcRegister : Arg<Pc>;

let Position = Base in {
  def BaseReg : Source<Gpr> { let Omitted = AsDefault; }
  def RequiredBase : Source<Gpr>;
  def BasePc : Arg<Pc>;
}

// Other registers.

multiclass FloatRegisters<Precision precision> {
  let Precision = precision in {
    def Src : Source<Fpr>;
    def Dst : Destination<Fpr>;
    def SrcDst : Updated<Fpr>;
    def SrcOrFirst : Source<Fpr> { let Omitted = AsFirst; }
  }
}
defm H : FloatRegisters<Half>;
defm S : FloatRegisters<Word>;
defm D : FloatRegisters<Doubleword>;

def FpuControl : Arg<Fpr, 0, 31> { let Precision = Word; }
def Cc : Arg<Fcc, 0, 7>;
def OnlyCc : Arg<Fcc> { let Omitted = AsDefault; }
def CcPair : Arg<Fcc, 0, 7> { let Group = 2; }
def CcQuad : Arg<Fcc, 0, 7> { let Group = 4; }
def CcOrZero : Arg<Fcc, 0, 7> { let Omitted = AsDefault; }
def Cop2Cc : Arg<Cop2Condition, 0, 7>;
def Cop2CcOrZero : Arg<Cop2Condition, 0, 7> { let Omitted = AsDefault; }
def CopReg : Arg<Coprocessor, 0, 31>;
def HardwareReg : Arg<Hardware, 0, 31>;
def Acc : Arg<Accumulator, 0, 3>;
def AccOrZero : Arg<Accumulator, 0, 3> { let Omitted = AsDefault; }

// Constants.

foreach width = [1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 16, 19, 20, 23, 25] in {
  def U # width : Unsigned<width>;
  def U # width # OrZero : Unsigned<width> { let Omitted = AsDefault; }
}
foreach width = [4, 5, 6, 7, 9, 10, 11, 12, 16] in
  def S # width : Signed<width>;

def Nothing : Between<0, 0>;
def NoOffset : Between<0, 0> { let Position = Absent; }
def NothingOrZero : Between<0, 0> { let Omitted = AsDefault; }
def Upper5 : Between<32, 63>;
def Scale : Between<1, 4> { let Bias = -1; }
def PcOffset19 : Signed<19, 2>;
def PcOffset18 : Signed<18, 3>;

// The size of a bit field, which follows its position.
class FieldSize<Relation relation, int min, int max, int end_min, int end_max>
    : Between<min, max> {
  let Relation = relation;
  let EndMin = end_min;
  let EndMax = end_max;
  let Bias = -1;
}
def ExtractSize : FieldSize<Width, 1, 32, 1, 32>;
def ExtractSizeLow : FieldSize<Width, 1, 32, 1, 63>;
def ExtractSizeWide : FieldSize<Width, 33, 64, 33, 64>;
def ExtractSizeHigh : FieldSize<Width, 1, 32, 33, 64>;
def InsertSize : FieldSize<End, 1, 32, 1, 32>;
def InsertSizeHigh : FieldSize<End, 1, 64, 33, 64>;

// Values that may need a relocation.

let Field = Immediate16 in {
  def Offset : Arg<Immediate, -32768, 32767>;
  def Mask : Arg<Immediate, 0, 65535>;
  let Loose = true in {
    def Simm : Arg<Immediate, -32768, 32767>;
    def Uimm : Arg<Immediate, 0, 65535>;
    def UimmOrZero : Arg<Immediate, 0, 65535> { let Omitted = AsDefault; }
    def UpperHalf : Arg<Immediate, -32768, 65535>;
  }
}

class Label<Field label_field> : Arg<Target> { let Field = label_field; }
def Label16 : Label<Branch16>;
def Label21 : Label<Branch21>;
def Label26 : Label<Branch26>;
def LabelJump : Label<Jump26>;
def LabelWord : Label<Pc19Shift2>;
def SymbolWord : Label<Pc19Shift2> { let NeedsSymbol = true; }
def LabelDoubleword : Label<Pc18Shift3>;
