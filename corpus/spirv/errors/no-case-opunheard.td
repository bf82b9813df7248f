// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_Op<"Unheard">;
// => has no case OpUnheard
