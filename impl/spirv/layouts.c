// From section 3 of the SPIR-V specification. decode.c adds the operands whose form depends on
// other instructions: those of constants, OpSwitch, OpExtInst and OpSpecConstantOp.
#include "impl/spirv/layouts.h"

#include "impl/support/str.h"

static const struct {
  const char *instruction, *layout;
} CORE[] = {
    {"OpNop", ""},
    {"OpUndef", "T R"},
    {"OpSourceContinued", "s"},
    {"OpSource", "SourceLanguage n i? s?"},
    {"OpSourceExtension", "s"},
    {"OpName", "i s"},
    {"OpMemberName", "i n s"},
    {"OpString", "R s"},
    {"OpLine", "i n n"},
    {"OpNoLine", ""},
    {"OpModuleProcessed", "s"},
    {"OpExtension", "s"},
    {"OpExtInstImport", "R s"},
    {"OpExtInst", "T R i"},
    {"OpMemoryModel", "AddressingModel MemoryModel"},
    {"OpEntryPoint", "ExecutionModel i s i*"},
    {"OpExecutionMode", "i ExecutionMode"},
    {"OpExecutionModeId", "i ExecutionMode"},
    {"OpCapability", "Capability"},
    {"OpDecorate", "i Decoration"},
    {"OpMemberDecorate", "i n Decoration"},
    {"OpTypeVoid", "R"},
    {"OpTypeBool", "R"},
    {"OpTypeInt", "R n n"},
    {"OpTypeFloat", "R n FPEncoding?"},
    {"OpTypeVector", "R i n"},
    {"OpTypeMatrix", "R i n"},
    {"OpTypeImage", "R i Dim n n n n ImageFormat AccessQualifier?"},
    {"OpTypeSampler", "R"},
    {"OpTypeSampledImage", "R i"},
    {"OpTypeArray", "R i i"},
    {"OpTypeRuntimeArray", "R i"},
    {"OpTypeStruct", "R i*"},
    {"OpTypePointer", "R StorageClass i"},
    {"OpTypeFunction", "R i i*"},
    {"OpTypeForwardPointer", "i StorageClass"},
    {"OpTypeCooperativeMatrixKHR", "R i #Scope i i #CooperativeMatrixUseKHR"},
    {"OpTypeTensorARM", "R i i? i?"},
    {"OpTypeGraphARM", "R n i*"},
    {"OpConstantTrue", "T R"},
    {"OpConstantFalse", "T R"},
    {"OpConstant", "T R"},
    {"OpConstantComposite", "T R i*"},
    {"OpConstantCompositeReplicateEXT", "T R i"},
    {"OpConstantNull", "T R"},
    {"OpSpecConstantTrue", "T R"},
    {"OpSpecConstantFalse", "T R"},
    {"OpSpecConstant", "T R"},
    {"OpSpecConstantComposite", "T R i*"},
    {"OpSpecConstantCompositeReplicateEXT", "T R i"},
    {"OpSpecConstantOp", "T R"},
    {"OpFunction", "T R FunctionControl i"},
    {"OpFunctionParameter", "T R"},
    {"OpFunctionEnd", ""},
    {"OpFunctionCall", "T R i i*"},
    {"OpCopyMemory", "i i MemoryAccess? MemoryAccess?"},
    {"OpGenericCastToPtrExplicit", "T R i StorageClass"},
    {"OpPhi", "T R i*"},
    {"OpLoopMerge", "i i LoopControl"},
    {"OpSelectionMerge", "i SelectionControl"},
    {"OpLabel", "R"},
    {"OpBranch", "i"},
    {"OpBranchConditional", "i i i n*"},
    {"OpSwitch", "i i"},
    {"OpGraphARM", "T R"},
    {"OpGraphConstantARM", "T R n"},
    {"OpGraphEntryPointARM", "i s i*"},
    {"OpGraphInputARM", "T R i i*"},
    {"OpGraphSetOutputARM", "i i i*"},
    {"OpGraphEndARM", ""},
};

const char *spirv_core_layout(const char *instruction) {
  for (size_t i = 0; i < COUNT_OF(CORE); i++)
    if (strcmp(CORE[i].instruction, instruction) == 0)
      return CORE[i].layout;
  return NULL;
}

// The first row that fits is taken; one with no case fits all.
static const struct {
  const char *enumeration, *case_name, *layout;
} PARAMETERS[] = {
    {"Decoration", "BuiltIn", "BuiltIn"},
    {"Decoration", "FuncParamAttr", "FunctionParameterAttribute"},
    {"Decoration", "FPRoundingMode", "FPRoundingMode"},
    {"Decoration", "FPFastMathMode", "FPFastMathMode"},
    {"Decoration", "LinkageAttributes", "s LinkageType"},
    {"Decoration", "UserSemantic", "s"},
    {"Decoration", "UserTypeGOOGLE", "s"},
    {"Decoration", "CacheControlLoadINTEL", "n LoadCacheControl"},
    {"Decoration", "CacheControlStoreINTEL", "n StoreCacheControl"},
    {"Decoration", NULL, "n*"},
    {"ExecutionMode", "LocalSizeId", "i i i"},
    {"ExecutionMode", "LocalSizeHintId", "i i i"},
    {"ExecutionMode", "SubgroupsPerWorkgroupId", "i"},
    {"ExecutionMode", NULL, "n*"},
    {"MemoryAccess", "Aligned", "n"},
    {"MemoryAccess", "MakePointerAvailable", "#Scope"},
    {"MemoryAccess", "MakePointerVisible", "#Scope"},
    {"MemoryAccess", "AliasScopeINTELMask", "i"},
    {"MemoryAccess", "NoAliasINTELMask", "i"},
    {"MemoryAccess", NULL, ""},
    {"LoopControl", NULL, "n*"},
};

const char *spirv_parameter_layout(const char *enumeration, const char *case_name) {
  for (size_t i = 0; i < COUNT_OF(PARAMETERS); i++)
    if (strcmp(PARAMETERS[i].enumeration, enumeration) == 0 &&
        (!PARAMETERS[i].case_name || strcmp(PARAMETERS[i].case_name, case_name) == 0))
      return PARAMETERS[i].layout;
  return NULL;
}
