// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_Op<"Nop">; def Y : SPIRV_Op<"Nop">;
// => has the same opcode
