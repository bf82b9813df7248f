// The standalone fuzz target reads no files, and gets this for LLVM's Target.td: just the names and
// fields that impl/matcher looks for. No comparison uses it.
foreach name = ["ins", "outs", "ops", "variable_ops", "zero_reg", "all_of", "any_of", "not", "add",
                "sub", "and", "shl", "trunc", "rotl", "rotr", "decimate", "interleave", "sequence",
                "ascend", "descend", "operand", "slice"] in
  def !cast<string>(name);

class ValueType<int width> { int Size = width; }
foreach width = [8, 16, 32, 64] in def i # width : ValueType<width>;

class SubtargetFeature<string a, string b, string c, string d, list<SubtargetFeature> e = []> {
  string Name = a;
  list<SubtargetFeature> Implies = e;
  list<string> Unread = [b, c, d];
}
class Predicate<string text> { string CondString = text; }
class AssemblerPredicate<dag test, string text = ""> {
  dag AssemblerCondDag = test;
  string PredicateName = text;
  bit AssemblerMatcherPredicate = true;
}
class Requires<list<Predicate> all = []> { list<Predicate> Predicates = all; }
class Deprecated<SubtargetFeature by> { SubtargetFeature DeprecatedFeatureMask = by; }
class ProcessorItineraries;
def NoItineraries : ProcessorItineraries;
class Processor<string name, ProcessorItineraries unread, list<SubtargetFeature> has> {
  string Name = name;
  list<SubtargetFeature> Features = has;
}
class HwMode<list<Predicate> all> : Requires<all>;
def DefaultMode : HwMode<[]>;

class Named { string Namespace = ""; int PositionOrder = 0; }
class Diagnosed { string DiagnosticType = ""; string DiagnosticString = ""; }
class SubRegIndex<int size, int offset = 0> : Named { list<int> Unread = [size, offset]; }
class Register<string name, list<string> others = []> : Named {
  string AsmName = name;
  list<string> AltNames = others;
  int HWEncoding = 0;
}
class RegisterTuples<list<SubRegIndex> indices, list<dag> columns, list<string> names = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = columns;
  list<string> RegAsmNames = names;
}
class RegInfo<int a, int b, int c> { int RegSize = a; int SpillSize = b; int SpillAlignment = c; }
class RegInfoByHwMode<list<HwMode> modes, list<RegInfo> each> {
  list<HwMode> Modes = modes;
  list<RegInfo> Objects = each;
}
#ifndef BEFORE_LLVM_22
class RegisterClassLike;
#endif
class Registers : Diagnosed;
class RegisterClass<string space, list<ValueType> types, int alignment, dag members> : Registers {
  string Namespace = space;
  list<ValueType> RegTypes = types;
  int Alignment = alignment;
  dag MemberList = members;
  RegInfoByHwMode RegInfos;
}
class RegClassByHwMode<list<HwMode> modes, list<RegisterClass> each> : Registers {
  list<HwMode> Modes = modes;
  list<RegisterClass> Objects = each;
}

class AsmOperandClass : Diagnosed {
  string Name; string PredicateMethod; string RenderMethod; string ParserMethod; string DefaultMethod;
  list<AsmOperandClass> SuperClasses = [];
  bit IsOptional = false;
}
let Name = "Imm" in def ImmAsmOperand : AsmOperandClass;
class Operand<ValueType type> {
  ValueType Type = type;
  AsmOperandClass ParserMatchClass = ImmAsmOperand;
  dag MIOperandInfo = (ops);
}
class OptionalDefOperand<ValueType type, dag parts, dag unread> : Operand<type> {
  let MIOperandInfo = parts;
}
class RegisterOperand<Registers of> { Registers RegClass = of; AsmOperandClass ParserMatchClass; }
class unknown_class;
def unknown : unknown_class;
def i32imm : Operand<i32>;

class Spelled<string text = "", string variant = ""> {
  list<Predicate> Predicates = [];
  string AsmString = text;
  string AsmVariantName = variant;
}
class InstructionEncoding { int Size = 0; }
class EncodingByHwMode<list<HwMode> modes, list<InstructionEncoding> each> {
  list<HwMode> Modes = modes;
  list<InstructionEncoding> Objects = each;
}
class Instruction : Named, Spelled, InstructionEncoding {
  dag OutOperandList; dag InOperandList;
  string Constraints; string TwoOperandAliasConstraint; string AsmMatchConverter;
  list<Register> Defs = []; list<Register> Uses = [];
  bit isPseudo; bit isCodeGenOnly; bit mayLoad; bit HasPositionOrder;
  int TSFlags;
  EncodingByHwMode EncodingInfos;
}
class InstAlias<string text, dag result, int unread = 0, string variant = "">
    : Spelled<text, variant> {
  dag ResultInst = result;
  bit UseInstAsmMatchConverter = true;
}
class MnemonicAlias<string from, string to, string variant = ""> : Spelled<"", variant> {
  string FromMnemonic = from;
  string ToMnemonic = to;
}
class TokenAlias<string from, string to> { string FromToken = from; string ToToken = to; }

class AsmParser {
  bit HasMnemonicFirst = true; bit ShouldEmitMatchRegisterName = true;
  bit ShouldEmitMatchRegisterAltName; bit AllowDuplicateRegisterNames; bit ReportMultipleNearMisses;
  bit CallCustomParserForAllOperands; bit PreferSmallerInstructions;
}
class AsmParserVariant {
  int Variant = 0;
  string Name = ""; string CommentDelimiter = ""; string RegisterPrefix = "";
  string SeparatorCharacters = ", \t"; string TokenizingCharacters = "!*[]";
  string BreakCharacters = "";
}
class InstrInfo { bit isLittleEndianEncoding; }
class Target {
  InstrInfo InstructionSet;
  list<AsmParser> AssemblyParsers = [AsmParser<>];
  list<AsmParserVariant> AssemblyParserVariants = [AsmParserVariant<>];
}
