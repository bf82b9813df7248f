// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_Op<"Nop"> { let results = (outs I32:$a, I32:$b); }
// => at most one result
