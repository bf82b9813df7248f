// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def C : I32EnumAttrCase<"C", 0> { list<I32EnumAttrCase> implies = [C]; } def E : SPIRV_I32Enum<"E", "", [C]>;
// => implies itself
