// The MIPS instruction set. docs/isa.md explains how it is laid out and how to add to it.

// Nothing here uses LLVM's intrinsics, which take most of the time to read.
#define TEST_INTRINSICS_SUPPRESS_DEFS
include "llvm/Target/Target.td"

include "Features.td"
include "Registers.td"
include "Operands.td"
include "Formats.td"

include "Integer.td"
include "Branches.td"
include "Memory.td"
include "System.td"
include "Fpu.td"
include "Release6.td"
include "Extensions.td"
include "Octeon.td"

include "MicroFormats.td"
include "MicroShort.td"
include "Micro.td"
include "MicroFpu.td"
include "MicroRelease6.td"

include "Dsp.td"
include "Dsp64.td"
include "Msa.td"

include "Macros.td"

def MipsParser : AsmParser {
  string EntryOrderField = "Rank";
  list<string> ExportedInstructionFields = ["Macro", "ParsedByClass"];
  list<string> ExportedRegisterFields = ["Kind", "SecondKind", "OldNumber", "NewNumber"];
  list<string> ExportedClassFields = [
    "Min", "Max", "Kind", "Position", "Direct", "ReadMask", "WriteMask", "Reads", "Writes", "Loose",
    "Shift", "Group", "Omitted", "Relation", "Field", "Precision", "DefaultValue", "EndMin",
    "EndMax", "NeedsSymbol", "Bias", "Values"
  ];
}

def MipsSyntax : AsmParserVariant {
  let TokenizingCharacters = "()[]";
}

def MipsInstructions : InstrInfo;

// LLVM's generic pseudo instructions must be told what holds a pointer.
defm : RemapAllTargetPseudoPointerOperands<NamedRegisters>;

def Mips : Target {
  let InstructionSet = MipsInstructions;
  let AssemblyParsers = [MipsParser];
  let AssemblyParserVariants = [MipsSyntax];
}
