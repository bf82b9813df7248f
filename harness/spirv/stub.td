// The standalone fuzz target reads no files, and gets this for MLIR's SPIRVBase.td: just the names
// and fields that impl/spirv looks for. No comparison uses it.
def ins;
def outs;
class TypeConstraint;
def I32 : TypeConstraint;
class Variadic<TypeConstraint of> : TypeConstraint;
class Optional<TypeConstraint of> : TypeConstraint;
class OpVariable { TypeConstraint constraint; }
class Arg<TypeConstraint type> : OpVariable { let constraint = type; }
class Attr { bit isOptional = false; }
class OptionalAttr<Attr inner> : Attr { Attr baseAttr = inner; let isOptional = true; }
class TypeAttrBase : Attr;
def TypeAttr : TypeAttrBase;
foreach kind = ["I32", "I32Array", "F32", "Str"] in def kind # Attr : Attr;

class EnumCase;
class I32EnumAttrCase<string name, int number> : EnumCase { string symbol = name; int value = number; }
class EnumInfo { string className; list<EnumCase> enumerants; }
class BitEnumBase;
class SPIRV_I32Enum<string name, string unread, list<EnumCase> cases> : EnumInfo {
  let className = name;
  let enumerants = cases;
}
class EnumAttr<EnumInfo values> : Attr { EnumInfo enum = values; }
class SPIRV_I32EnumAttr<string name, string text, string unread, list<EnumCase> cases>
    : EnumAttr<SPIRV_I32Enum<name, text, cases>>;

class Availability {
  string interfaceName; string queryFnName; string instanceType; string mergeAction; string instance;
}
class Needs<string name, string type, string merge, list<I32EnumAttrCase> cases> : Availability {
  let interfaceName = name;
  let queryFnName = name;
  let instanceType = "ArrayRef<" # type;
  let mergeAction = merge;
  let instance = !interleave(!foreach(each, cases, type # "::" # each.symbol), " ");
}
class MinVersion<I32EnumAttrCase least> : Needs<"min", "Version", "std::max(", [least]>;
class MaxVersion<I32EnumAttrCase most> : Needs<"max", "Version", "std::min(", [most]>;
class Capability<list<I32EnumAttrCase> any> : Needs<"capability", "Capability", "", any>;

foreach minor = 0...6 in def SPIRV_V_1_ # minor : I32EnumAttrCase<"V_1_" # minor, minor>;
def : SPIRV_I32Enum<"Version", "", !instances<I32EnumAttrCase>()>;
def SPIRV_C_Shader : I32EnumAttrCase<"Shader", 1>;
def : SPIRV_I32Enum<"Capability", "", [SPIRV_C_Shader]>;
def SPIRV_ScopeAttr : SPIRV_I32EnumAttr<"Scope", "", "", [I32EnumAttrCase<"Device", 1>]>;
def : SPIRV_I32Enum<"Opcode", "", [I32EnumAttrCase<"OpNop", 0>, I32EnumAttrCase<"OpUndef", 1>]>;

class SPIRV_Op<string name> {
  string opName = name; string spirvOpName = "Op" # name;
  dag arguments = (ins); dag results = (outs);
  list<Availability> availability = [];
  bit hasOpcode = true; bit autogenSerialization = true; bit autogenAvailability = true;
}
class SPIRV_ExtInstOp<string name, string prefix, string set, int number> : SPIRV_Op<prefix # name> {
  string extendedInstSetName = set;
  int extendedInstOpcode = number;
}
