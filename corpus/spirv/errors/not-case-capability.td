// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_Op<"Nop"> { let availability = [Capability<[SPIRV_V_1_0]>]; }
// => not a case of Capability
