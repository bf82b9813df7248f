// difftest: --language spirv
// Each kind of argument and of availability.
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"

def Small : I32EnumAttrCase<"Small", 0>;
def Large : I32EnumAttrCase<"Large", 7> {
  list<Availability> availability = [MinVersion<SPIRV_V_1_3>, Capability<[SPIRV_C_Shader]>];
  list<I32EnumAttrCase> implies = [Small];
}
def Huge : I32EnumAttrCase<"Huge", 3> { list<I32EnumAttrCase> implies = [Large]; }
def SizeAttr : SPIRV_I32EnumAttr<"Size", "a size", "size", [Small, Large, Huge]>;

def SPIRV_NopOp : SPIRV_Op<"Nop">;
def SPIRV_UndefOp : SPIRV_Op<"Undef"> {
  let arguments = (ins SPIRV_ScopeAttr:$scope, Arg<I32>:$first, SizeAttr:$size, TypeAttr:$type,
                       OptionalAttr<I32Attr>:$count, I32ArrayAttr:$indices);
  let results = (outs I32:$result);
  let availability = [MinVersion<SPIRV_V_1_1>, MaxVersion<SPIRV_V_1_5>, Capability<[]>];
}
def SPIRV_SumOp : SPIRV_ExtInstOp<"Sum", "X", "Extra.1", 4> {
  let arguments = (ins I32:$first, Variadic<I32>:$others);
}
def SPIRV_NoteOp : SPIRV_Op<"mlir.note"> {
  let arguments = (ins StrAttr:$text, Optional<I32>:$about);
  let hasOpcode = 0;
  let autogenSerialization = 0;
}
