// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
class Mark; def A : MinVersion<SPIRV_V_1_0>, Mark;
// => exactly one direct superclass
