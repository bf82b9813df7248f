// The kinds of node in a MIR tree: the shape and the canonical value of each, and their flags.
// Valid C and C++, since the LLVM shim builds the same trees.
//
// Children come in the order given. `x?` is left out when absent, zero or empty, and `x*` repeats.
// Blocks, registers, stack objects, constants and jump tables keep the numbers and the order that
// the text gave them; registers come in order of first mention. Names have no sigil, quotes or
// escapes.
#pragma once

// X(KIND, name in paths and JSON, type of value, set of flags)
#define MIR_KINDS(X)                                                                               \
  /* module? function* */                                                                          \
  X(FILE, "file", NONE, NO)                                                                        \
  /* The embedded IR, unchanged. */                                                                \
  X(MODULE, "module", TEXT, NO)                                                                    \
  /* Its name; alignment? noPhis? isSSA? noVRegs? hasFakeUses? (0 or 1, if written) livein*        \
     calleeSavedRegisters? frameInfo fixedStack* stack* entry_value* callSite* substitution*       \
     constant* machineFunctionInfo? jumpTable? machineMetadata* calledGlobal* block* register* */  \
  X(FUNCTION, "function", TEXT, FUNCTION)                                                          \
  X(ALIGNMENT, "alignment", UNSIGNED, NO) /* in bytes */                                           \
  X(NO_PHIS, "noPhis", UNSIGNED, NO)                                                               \
  X(IS_SSA, "isSSA", UNSIGNED, NO)                                                                 \
  X(NO_VREGS, "noVRegs", UNSIGNED, NO)                                                             \
  X(HAS_FAKE_USES, "hasFakeUses", UNSIGNED, NO)                                                    \
  /* A register's name; virtual? in a function, lanemask? (unless all ones) in a block */          \
  X(LIVE_IN, "livein", TEXT, NO)                                                                   \
  /* physical*; present if written, even when empty */                                             \
  X(CALLEE_SAVED_REGISTERS, "calleeSavedRegisters", NONE, NO)                                      \
  /* The next ten, each optional. */                                                               \
  X(FRAME, "frameInfo", NONE, FRAME)                                                               \
  X(STACK_SIZE, "stackSize", UNSIGNED, NO)                                                         \
  X(OFFSET_ADJUSTMENT, "offsetAdjustment", SIGNED, NO)                                             \
  X(MAX_ALIGNMENT, "maxAlignment", UNSIGNED, NO)                                                   \
  X(STACK_PROTECTOR, "stackProtector", NONE, NO)           /* stack-object */                      \
  X(FUNCTION_CONTEXT, "functionContext", NONE, NO)         /* stack-object */                      \
  X(MAX_CALL_FRAME_SIZE, "maxCallFrameSize", UNSIGNED, NO) /* left out when 2^32-1, not 0 */       \
  X(CV_BYTES, "cvBytesOfCalleeSavedRegisters", UNSIGNED, NO)                                       \
  X(LOCAL_FRAME_SIZE, "localFrameSize", UNSIGNED, NO)                                              \
  X(SAVE_POINT, "savePoint", UNSIGNED, NO)       /* repeats: a block; physical* */                 \
  X(RESTORE_POINT, "restorePoint", UNSIGNED, NO) /* likewise */                                    \
  /* Its number; name? type? offset? size? alignment? stack-id? callee-saved-register?             \
     local-offset? debug-info* */                                                                  \
  X(FIXED_STACK, "fixedStack", UNSIGNED, OBJECT)                                                   \
  X(STACK, "stack", UNSIGNED, OBJECT)                                                              \
  X(NAME, "name", TEXT, NO)                                                                        \
  X(OBJECT_TYPE, "type", TEXT, NO) /* spill-slot or variable-sized */                              \
  X(OFFSET, "offset", SIGNED, NO)                                                                  \
  X(SIZE, "size", UNSIGNED, NO)                                                                    \
  X(STACK_ID, "stack-id", TEXT, NO) /* left out when default */                                    \
  X(CALLEE_SAVED_REGISTER, "callee-saved-register", TEXT, NO)                                      \
  X(LOCAL_OFFSET, "local-offset", SIGNED, NO) /* present if written, even when 0 */                \
  X(DEBUG_INFO, "debug-info", NONE, NO)       /* three METADATA: variable, expression, location */ \
  X(ENTRY_VALUE, "entry_value", TEXT, NO)     /* a register's name; debug-info */                  \
  X(CALL_SITE, "callSite", UNSIGNED, NO)      /* a block; offset? argument* calleeTypeId* */       \
  X(ARGUMENT, "argument", UNSIGNED, NO)       /* its number; physical */                           \
  X(CALLEE_TYPE_ID, "calleeTypeId", UNSIGNED, NO)                                                  \
  X(SUBSTITUTION, "substitution", NONE, NO) /* five number: srcinst srcop dstinst dstop subreg */  \
  X(NUMBER, "number", SIGNED, NO)                                                                  \
  X(CONSTANT, "constant", UNSIGNED, CONSTANT) /* its number; ir-constant alignment? */             \
  X(IR_CONSTANT, "ir-constant", TEXT, NO)     /* type and value, as written */                     \
  /* Target-specific YAML, as written: one of the next three. */                                   \
  X(FUNCTION_INFO, "machineFunctionInfo", NONE, NO)                                                \
  X(YAML_SCALAR, "scalar", TEXT, NO)                                                               \
  X(YAML_SEQUENCE, "sequence", NONE, NO)                                                           \
  X(YAML_MAPPING, "mapping", NONE, NO)       /* key* */                                            \
  X(YAML_KEY, "key", TEXT, NO)               /* its value */                                       \
  X(JUMP_TABLE, "jumpTable", TEXT, NO)       /* the kind; entry*. Left out without entries. */     \
  X(JUMP_TABLE_ENTRY, "entry", UNSIGNED, NO) /* its number; block-reference* */                    \
  X(MACHINE_METADATA, "machineMetadata", UNSIGNED, METADATA) /* N of !N; (metadata|string)* */     \
  X(STRING, "string", TEXT, NO)                                                                    \
  X(CALLED_GLOBAL, "calledGlobal", UNSIGNED, NO) /* a block; offset? global number(its flags) */   \
  /* Its number, or 0 if it has a name; name? (class|bank)? llt? preferred-register?               \
   * register-flag* (sorted) */                                                                    \
  X(REGISTER, "register", UNSIGNED, NO)                                                            \
  X(CLASS, "class", TEXT, NO)                                                                      \
  X(BANK, "bank", TEXT, NO)                                                                        \
  X(TYPE, "llt", TEXT, NO) /* s32, p0, <4 x s32>, <vscale x 1 x p0> */                             \
  X(PREFERRED_REGISTER, "preferred-register", NONE, NO) /* physical or virtual */                  \
  X(REGISTER_FLAG, "register-flag", TEXT, NO)                                                      \
  /* Its number; ir-block? address-taken? alignment? (unless 1) section? bb_id? call-frame-size?   \
     successors? livein* instruction* */                                                           \
  X(BLOCK, "block", UNSIGNED, BLOCK)                                                               \
  X(IR_BLOCK, "ir-block", TEXT, IR)                                                                \
  X(ADDRESS_TAKEN, "ir-block-address-taken", TEXT, IR)                                             \
  X(SECTION, "bbsections", TEXT, NO) /* Exception, Cold, or a number other than 0 */               \
  X(BLOCK_ID, "bb_id", UNSIGNED, NO) /* present if written; number? (the clone) */                 \
  X(CALL_FRAME_SIZE, "call-frame-size", UNSIGNED, NO)                                              \
  X(SUCCESSORS, "successors", NONE, NO)       /* successor*; present if written */                 \
  X(SUCCESSOR, "successor", UNSIGNED, NO)     /* a block; probability? */                          \
  X(PROBABILITY, "probability", UNSIGNED, NO) /* as written, even when 0 */                        \
  /* The opcode; OPERAND*, then the next nine, each optional, then memory*. With a vocabulary,     \
     what the opcode implies is filled in: ties, early-clobber, debug-use, and explicit operands   \
     moved before the implicit ones. */                                                            \
  X(INSTRUCTION, "instruction", TEXT, INSTRUCTION)                                                 \
  X(PRE_SYMBOL, "pre-instr-symbol", TEXT, NO)                                                      \
  X(POST_SYMBOL, "post-instr-symbol", TEXT, NO)                                                    \
  X(HEAP_ALLOC_MARKER, "heap-alloc-marker", NONE, NO) /* METADATA */                               \
  X(PC_SECTIONS, "pcsections", NONE, NO)              /* METADATA */                               \
  X(MMRA, "mmra", NONE, NO)                           /* METADATA */                               \
  X(CFI_TYPE, "cfi-type", UNSIGNED, NO)                                                            \
  X(DEACTIVATION_SYMBOL, "deactivation-symbol", TEXT, IR) /* a global */                           \
  X(INSTRUCTION_NUMBER, "debug-instr-number", UNSIGNED, NO)                                        \
  X(DEBUG_LOCATION, "debug-location", NONE, NO) /* METADATA */                                     \
  /* OPERAND, from here to `location`. Those that are no registers end with target-flag*. */       \
  X(PHYSICAL, "physical", TEXT, REGISTER)   /* lower case, or noreg; tied-def? */                  \
  X(VIRTUAL, "virtual", UNSIGNED, REGISTER) /* name? subregister? tied-def? */                     \
  X(IMMEDIATE, "immediate", SIGNED, NO)     /* spelling?; %subreg.NAME is the index's number */    \
  X(MNEMONIC, "mnemonic", TEXT, NO) /* a target's name for an immediate, without the dot */        \
  X(INTEGER, "integer", TEXT, NO)   /* "i8 -1": signed decimal, so true is "i1 -1" */              \
  X(FLOAT, "float", TEXT, NO)       /* "half 3C00": all bits in hex, highest first; spelling */    \
  X(BLOCK_REFERENCE, "block-reference", UNSIGNED, NO)                                              \
  X(STACK_OBJECT, "stack-object", UNSIGNED, NO)                                                    \
  X(FIXED_STACK_OBJECT, "fixed-stack-object", UNSIGNED, NO)                                        \
  X(GLOBAL, "global", TEXT, IR)                     /* offset? */                                  \
  X(CONSTANT_INDEX, "constant-index", UNSIGNED, NO) /* offset? */                                  \
  X(JUMP_TABLE_INDEX, "jump-table-index", UNSIGNED, NO)                                            \
  X(TARGET_INDEX, "target-index", TEXT, NO)       /* offset? */                                    \
  X(EXTERNAL_SYMBOL, "external-symbol", TEXT, NO) /* offset? */                                    \
  X(MC_SYMBOL, "mcsymbol", TEXT, NO)              /* offset? */                                    \
  X(CFI, "cfi", TEXT, NO) /* the directive; (dwarf-register|number)* as in the text */             \
  X(BLOCK_ADDRESS, "blockaddress", NONE, NO) /* global ir-block offset? */                         \
  X(INTRINSIC, "intrinsic", TEXT, NO)        /* llvm.NAME, without type suffixes */                \
  X(INT_PREDICATE, "intpred", TEXT, NO)                                                            \
  X(FLOAT_PREDICATE, "floatpred", TEXT, NO)                                                        \
  X(SHUFFLE_MASK, "shufflemask", NONE, NO)            /* number*, with -1 for undef */             \
  X(INSTRUCTION_REFERENCE, "dbg-instr-ref", NONE, NO) /* number number */                          \
  X(REGISTER_MASK, "register-mask", TEXT, NO)         /* lower case */                             \
  X(CUSTOM_MASK, "CustomRegMask", NONE, NO)           /* physical*, sorted by name */              \
  X(LIVE_OUT, "liveout", NONE, NO)                    /* likewise */                               \
  X(LANE_MASK, "lanemask", UNSIGNED, NO)                                                           \
  /* METADATA is one of these three, as written. */                                                \
  X(METADATA, "metadata", UNSIGNED, NO)     /* N of !N */                                          \
  X(EXPRESSION, "DIExpression", NONE, NO)   /* element* */                                         \
  X(LOCATION, "DILocation", NONE, LOCATION) /* number(line) number(column) scope inlinedAt? */     \
  X(ATOM_GROUP, "atomGroup", UNSIGNED, NO)  /* these two may end a DILocation */                   \
  X(ATOM_RANK, "atomRank", UNSIGNED, NO)                                                           \
  X(ELEMENT, "element", UNSIGNED, NO) /* spelling? */                                              \
  X(SUBREGISTER, "subregister", TEXT, NO)                                                          \
  X(TIED_DEF, "tied-def", UNSIGNED,                                                                \
    NO) /* on the use: the number of the operand that it is tied to */                             \
  X(TARGET_FLAG, "target-flag", TEXT, NO) /* the direct one, then the others sorted by name */     \
  X(DWARF_REGISTER, "dwarf-register", UNSIGNED, NO) /* its number for EH; spelling */              \
  /* An llt, or unknown-size; target-flag* (sorted) syncscope? ordering? ordering? (on failure)    \
     POINTER? offset? alignment (of the base) addrspace? tbaa? alias.scope? noalias?               \
     noalias.addrspace? range?. POINTER is ir-value, global, ir-constant, stack-object,            \
     fixed-stack-object, pseudo, call-entry or custom. */                                          \
  X(MEMORY, "memory", TEXT, MEMORY)                                                                \
  X(SYNC_SCOPE, "syncscope", TEXT, NO)                                                             \
  X(ORDERING, "ordering", TEXT, NO)                                                                \
  X(IR_VALUE, "ir-value", TEXT, IR)                                                                \
  X(PSEUDO, "pseudo", TEXT, NO)         /* stack, got, jump-table or constant-pool */              \
  X(CALL_ENTRY, "call-entry", NONE, NO) /* global or external-symbol */                            \
  X(CUSTOM_PSEUDO, "custom", TEXT, NO)                                                             \
  X(ADDRESS_SPACE, "addrspace", UNSIGNED, NO) /* if written, even when 0 */                        \
  X(TBAA, "tbaa", UNSIGNED, NO)               /* these five: N of !N */                            \
  X(ALIAS_SCOPE, "alias.scope", UNSIGNED, NO)                                                      \
  X(NO_ALIAS, "noalias", UNSIGNED, NO)                                                             \
  X(NO_ALIAS_ADDRESS_SPACE, "noalias.addrspace", UNSIGNED, NO)                                     \
  X(RANGE, "range", UNSIGNED, NO)                                                                  \
  /* How its parent was written. It serves the printer, and is no part of the meaning. */          \
  X(SPELLING, "spelling", TEXT, NO)

#define MIR_KIND_ENUMERATOR(kind, name, value, flags) MIR_##kind,
typedef enum { MIR_KINDS(MIR_KIND_ENUMERATOR) MIR_KIND_COUNT } MirKind;

// Flags, from bit 0 up: X(FLAG, name in MIR and JSON). Bits past a set's names serve the printer,
// and are no part of the meaning.
// clang-format off
#define MIR_NO_FLAGS(X)

#define MIR_FUNCTION_FLAGS(X) \
  X(RETURNS_TWICE, "exposesReturnsTwice") X(LEGALIZED, "legalized") \
  X(BANKS_SELECTED, "regBankSelected") X(SELECTED, "selected") X(FAILED_ISEL, "failedISel") \
  X(TRACKS_LIVENESS, "tracksRegLiveness") X(WIN_CFI, "hasWinCFI") \
  X(CALLS_EH_RETURN, "callsEHReturn") X(CALLS_UNWIND_INIT, "callsUnwindInit") \
  X(EH_CONT_TARGET, "hasEHContTarget") X(EH_SCOPES, "hasEHScopes") \
  X(EH_FUNCLETS, "hasEHFunclets") X(OUTLINED, "isOutlined") X(DEBUG_INSTR_REF, "debugInstrRef") \
  X(FAILS_VERIFICATION, "failsVerification") X(TRACKS_DEBUG_VALUES, "tracksDebugUserValues")

#define MIR_FRAME_FLAGS(X) \
  X(FRAME_ADDRESS_TAKEN, "isFrameAddressTaken") X(RETURN_ADDRESS_TAKEN, "isReturnAddressTaken") \
  X(STACK_MAP, "hasStackMap") X(PATCH_POINT, "hasPatchPoint") X(ADJUSTS_STACK, "adjustsStack") \
  X(HAS_CALLS, "hasCalls") X(OPAQUE_SP_ADJUSTMENT, "hasOpaqueSPAdjustment") \
  X(VA_START, "hasVAStart") X(MUST_TAIL_IN_VARARG, "hasMustTailInVarArgFunc") \
  X(TAIL_CALL, "hasTailCall") X(CALLEE_SAVED_VALID, "isCalleeSavedInfoValid")

// not-restored is `callee-saved-restored: false`, on an object with a callee-saved register.
#define MIR_OBJECT_FLAGS(X) \
  X(IMMUTABLE, "isImmutable") X(ALIASED, "isAliased") X(NOT_RESTORED, "not-restored")

#define MIR_METADATA_FLAGS(X) X(DISTINCT, "distinct")

#define MIR_CONSTANT_FLAGS(X) X(TARGET_SPECIFIC, "isTargetSpecific")

#define MIR_BLOCK_FLAGS(X) \
  X(MACHINE_ADDRESS_TAKEN, "machine-block-address-taken") X(LANDING_PAD, "landing-pad") \
  X(ASM_GOTO_TARGET, "inlineasm-br-indirect-target") X(FUNCLET_ENTRY, "ehfunclet-entry") \
  X(SCOPE_ENTRY, "ehscope-entry")

// The IR value has no name, and the text is its slot in decimal.
#define MIR_IR_FLAGS(X) X(NUMBERED, "numbered")

// `bundled` joins an instruction to the one before it.
#define MIR_INSTRUCTION_FLAGS(X) \
  X(FRAME_SETUP, "frame-setup") X(FRAME_DESTROY, "frame-destroy") X(NNAN, "nnan") \
  X(NINF, "ninf") X(NSZ, "nsz") X(ARCP, "arcp") X(CONTRACT, "contract") X(AFN, "afn") \
  X(REASSOC, "reassoc") X(NUW, "nuw") X(NSW, "nsw") X(EXACT, "exact") \
  X(NO_FP_EXCEPT, "nofpexcept") X(NO_MERGE, "nomerge") X(UNPREDICTABLE, "unpredictable") \
  X(NO_CONVERGENT, "noconvergent") X(NNEG, "nneg") X(DISJOINT, "disjoint") X(NUSW, "nusw") \
  X(SAME_SIGN, "samesign") X(IN_BOUNDS, "inbounds") X(BUNDLED, "bundled")

// implicit-def is implicit and def.
#define MIR_REGISTER_FLAGS(X) \
  X(IMPLICIT, "implicit") X(DEF, "def") X(INTERNAL, "internal") X(DEAD, "dead") \
  X(KILLED, "killed") X(UNDEF, "undef") X(EARLY_CLOBBER, "early-clobber") \
  X(RENAMABLE, "renamable") X(DEBUG_USE, "debug-use")

#define MIR_LOCATION_FLAGS(X) X(IMPLICIT_CODE, "isImplicitCode")

#define MIR_MEMORY_FLAGS(X) \
  X(VOLATILE, "volatile") X(NON_TEMPORAL, "non-temporal") X(DEREFERENCEABLE, "dereferenceable") \
  X(INVARIANT, "invariant") X(LOAD, "load") X(STORE, "store")

// MIR_BIT_DEF is a bit's position, and MIR_FLAG_DEF its mask.
#define MIR_FLAG_POSITION(flag, name) MIR_BIT_##flag,
#define MIR_FLAG_MASK(flag, name) MIR_FLAG_##flag = 1 << MIR_BIT_##flag,
#define MIR_FLAG_SETS(X) \
  X(NO) X(FUNCTION) X(FRAME) X(OBJECT) X(METADATA) X(CONSTANT) X(BLOCK) X(IR) X(INSTRUCTION) \
  X(REGISTER) X(LOCATION) X(MEMORY)
// clang-format on
#define MIR_DECLARE_FLAGS(set)                                          \
  enum { MIR_##set##_FLAGS(MIR_FLAG_POSITION) MIR_##set##_FLAG_COUNT }; \
  enum { MIR_##set##_FLAGS(MIR_FLAG_MASK) MIR_##set##_FLAG_END = 1 << MIR_##set##_FLAG_COUNT };
MIR_FLAG_SETS(MIR_DECLARE_FLAGS)

// The bits that serve the printer, on nodes of any kind.
enum {
  MIR_SHOW_CLASS = 1 << 20, // written beside this virtual register
  MIR_SHOW_TYPE = 1 << 21,
  MIR_REORDERED = 1 << 22, // this instruction's operands were written in another order
  // Not written: a tie, a memory operand's alignment, a register's debug-use flag, an entry of
  // `registers`, or a YAML value.
  MIR_IMPLIED = 1 << 23,
};
