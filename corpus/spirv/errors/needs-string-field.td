// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
class Bare : Availability; def A : Bare;
// => needs a string in its field
