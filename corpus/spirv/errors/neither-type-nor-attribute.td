// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_Op<"Nop"> { let arguments = (ins 1); }
// => neither a type nor an attribute
