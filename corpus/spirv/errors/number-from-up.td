// difftest: --language spirv
include "mlir/Dialect/SPIRV/IR/SPIRVBase.td"
def X : SPIRV_ExtInstOp<"X", "P", "set", -1>;
// => a number from 0 up
