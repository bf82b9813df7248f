// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def C : I32EnumAttrCase<"C", 0>; def E : SPIRV_I32Enum<"E", "", [C, C]>;
// => two cases called C
