// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_Op<"Nop"> { let arguments = (ins F32Attr:$a); }
// => $a has no encoding
