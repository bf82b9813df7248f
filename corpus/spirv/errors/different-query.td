// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def A : MinVersion<SPIRV_V_1_0> { let queryFnName = "other"; }
// => a different query
