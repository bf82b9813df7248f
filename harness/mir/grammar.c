#include "harness/mir/grammar.h"

#include <stddef.h>

const MirRule MIR_GRAMMAR[] = {
    {"head", "---\nname: ^function-name;\n^verification;^setting;^property;^part;"},
    {"lists", "^-registers;^-stack;^-fixed;^-constants;^-tables;^-nodes;^-entry-values;"},
    {"entry-values",
     "entry_values:\n  - { entry-value-register: '^physical;', debug-info-variable: '!5', "
     "debug-info-expression: '^expression;', debug-info-location: '^location;' }\n"},
    {"any-module", "^-module;"},
    {"function-name", "f|f|f|f|'f'|\"f\""},
    {"verification", "failedISel: true\n|failedISel: true\n|failedISel: true\n|failedISel: "
                     "true\n|failedISel: true\n|failedISel: true\n|failedISel: true\n|"},
    {"part",
     "||||||||^+registers;|^+stack;|^+fixed;|^+constants;|^+tables;|^+nodes;|?^+entry-values;"},
    {"setting", "|^switch;: ^boolean;\n|alignment: ^alignment;\n"},
    {"property", "||||?^setting;|liveins:\n  - { reg: '^physical;'^copy; }\n|calleeSavedRegisters: "
                 "[ ^saved; ]\n|frameInfo:\n^frame-field;|frameInfo:\n  ^frame-switch;: "
                 "^boolean;\n^frame-field;|machineFunctionInfo: {}\n|debugValueSubstitutions:\n  - "
                 "{ srcinst: ^count;, srcop: ^count;, dstinst: ^count;, dstop: ^count;, subreg: "
                 "^count; }\n|# a comment\n|?^switch;: ^count;\n|?unknown: 1\n|?callSites:\n  - { "
                 "bb: ^digit;, offset: ^digit;, fwdArgRegs: [ { arg: ^count;, reg: '^physical;' } "
                 "] }\n|machineFunctionInfo: { ^function-info;: ^info-value; }\n|callSites: [ { "
                 "bb: 0, offset: 0, calleeTypeIds: [ ^count; ] } ]\n^+call;|calledGlobals: [ { bb: "
                 "0, offset: 0, callee: g, flags: ^count; } ]\n^+module;^+call;"},
    {"info-value",
     "^boolean;|^count;|'^physical;'|[ '^physical;' ]|'^stack-object;'|?'^block;'|?'%^digit;'|?{}"},
    {"call", "    PATCHPOINT 0, 0, 0, 0, 0\n"},
    {"switch",
     "exposesReturnsTwice|legalized|regBankSelected|selected|tracksRegLiveness|hasWinCFI|noPhis|"
     "isSSA|callsEHReturn|callsUnwindInit|hasEHContTarget|hasEHScopes|hasEHFunclets|isOutlined|"
     "debugInstrRef|failsVerification|tracksDebugUserValues|hasFakeUses|?noVRegs"},
    {"boolean", "true|false|true|false|True|FALSE|?yes|?off|?'true'|?~|?"},
    {"copy", "||, virtual-reg: ''|, virtual-reg: '%0'^+registers;|?, virtual-reg: '^physical;'"},
    {"saved", "|'^physical;'|'^physical;', '^physical;'"},
    {"frame-field",
     "  ^frame-switch;: ^boolean;\n|  stackSize: ^count;\n|  offsetAdjustment: ^offset-number;\n|  "
     "maxAlignment: ^alignment;\n|  maxCallFrameSize: ^count;\n|  localFrameSize: ^count;\n|  "
     "cvBytesOfCalleeSavedRegisters: ^count;\n|  stackProtector: '^stack-object;'\n|  "
     "functionContext: '^stack-object;'\n|  savePoint: [ { point: '^block;' } ]\n|  restorePoint: "
     "[ { point: '^block;', registers: [ ^saved; ] } ]\n"},
    {"frame-switch",
     "isFrameAddressTaken|isReturnAddressTaken|hasStackMap|hasPatchPoint|adjustsStack|hasCalls|"
     "hasOpaqueSPAdjustment|hasVAStart|hasMustTailInVarArgFunc|hasTailCall|isCalleeSavedInfoValid"},
    {"registers", "registers:\n  - { id: 0, class: ^class=0;^register-field; }\n  - { id: 4, "
                  "class: ^generic-class=4; }\n|registers:\n  - id: 0\n    class: ^class=0;\n"},
    {"register-field", "||, preferred-register: ''|, preferred-register: '^physical;'|, flags: [ "
                       "^register-flag; ]|?, preferred-register: '%^digit;'"},
    {"stack", "stack:\n  - { id: 0, size: ^size;^object-field; }\n  - { id: ^second-id=0;, "
              "^object-size;^object-field; }\n"},
    {"object-size",
     "size: ^size;|type: spill-slot, size: ^size;|type: variable-sized|name: slot, size: "
     "4^+module;|?name: 'a slot', size: 4^+module;|size: 8, local-offset: ^offset-number;|size: 4, "
     "debug-info-variable: '!5', "
     "debug-info-expression: '^expression;', debug-info-location: '^location;'^+debug-module;"},
    {"object-field",
     "||, offset: ^offset-number;|, alignment: ^alignment;|, stack-id: ^stack-id;|, "
     "callee-saved-register: '^physical;'|, callee-saved-restored: ^boolean;"},
    {"fixed", "fixedStack:\n  - { id: 0^fixed-field;^object-field; }\n  - { id: ^second-id=1;, "
              "size: ^size;^object-field; }\n"},
    {"fixed-field",
     "|, size: ^size;|, type: spill-slot|, isImmutable: ^boolean;|, isAliased: ^boolean;"},
    {"constants", "constants:\n  - { id: 0, value: '^ir-constant;'^constant-field; }\n  - { id: "
                  "^second-id=2;, value: 'i64 ^digit;' }\n"},
    {"constant-field",
     "|, alignment: ^alignment;|, isTargetSpecific: false|?, isTargetSpecific: true"},
    {"ir-constant",
     "i32 ^digit;|double 3.250000e+00|float 1.000000e+00|<2 x i32> <i32 1, i32 2>|ptr "
     "null|^+module;ptr @^global-name;|?<1 x half> zeroinitializer|?i32|?{} undef"},
    {"tables", "jumpTable:\n  kind: ^table-kind;\n  entries:\n    - { id: 0, blocks: [ '^block;', "
               "'^block;' ] }\n    - { id: ^second-id=3;, blocks: [ '^block;' ] }\n"},
    {"table-kind", "block-address|gp-rel64-block-address|gp-rel32-block-address|label-difference32|"
                   "label-difference64|inline|custom32"},
    {"nodes", "machineMetadataNodes:\n  - '!20 = distinct !{!20, !^string;}'\n  - '!21 = "
              "^distinct;!{^members;}'\n"},
    {"distinct", "|distinct "},
    {"members", "|!20|!20, !20|!^string;|?!21|?!22"},
    {"second-id", "1|1|1|1|2|7|?0|?^count;"},
    {"module", "--- ^bar;\n^functions;...\n"},
    {"functions", "  @g = global i32 0\n  @0 = global i8 0\n  @\"a b\" = external addrspace(1) "
                  "global i8\n  define void @f(ptr %p, ptr %0, i32 %n) {\n  entry:\n    %slot = "
                  "alloca i32, addrspace(5)\n    %\"a slot\" = alloca i8, addrspace(5)\n    br "
                  "label %1\n  1:\n    ret void\n  \"a block\":\n    ret void\n  }\n  !0 = "
                  "!{!\"root\"}\n  !1 "
                  "= !{i32 0, i32 9}\n  !named = !{!0, !1^-debug-names;}\n"},
    {"debug-module",
     "--- ^bar;\n^+debug-names;^functions;  !2 = !DIFile(filename: \"f.c\", directory: \"/\")\n  "
     "!3 = distinct !DISubprogram(name: \"f\", file: !2, spFlags: DISPFlagDefinition, unit: !4)\n  "
     "!4 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)\n  !5 = !DILocalVariable(name: "
     "\"v\", scope: !3)\n  !6 = !DILocation(line: 1, scope: !3)\n  !7 = !DILabel(scope: !3, name: "
     "\"l\", file: !2, line: 1)\n  !8 = !{i32 2, !\"Debug Info Version\", i32 3}\n  !llvm.dbg.cu = "
     "!{!4}\n  !llvm.module.flags = !{!8}\n...\n"},
    {"debug-names", ", !5, !6, !7"},

    {"body", "body: ^bar;\n  bb.0^block-head;^-call;^lines;"},
    {"more-blocks", "^-blocks;"},
    {"empty-block", "  bb.^second-id=4;:\n"},
    {"blocks", "  bb.^second-id=4;^block-head;^line;"},
    {"block-head", "^attributes;:\n^successors;^live-ins;"},
    {"attributes",
     "|||||| (^attribute;)| (^attribute;, ^attribute;)|.entry^+module;|?.missing|? ()"},
    {"attribute",
     "machine-block-address-taken|landing-pad|inlineasm-br-indirect-target|ehfunclet-entry|ehscope-"
     "entry|align ^alignment;|^ir-block;|ir-block-address-taken ^ir-block;|bbsections "
     "^section;|bb_id ^count;|bb_id ^count; ^count;|call-frame-size ^count;"},
    {"section", "Cold|Exception|^count;|?Hot"},
    {"successors", "|||    successors:\n|    successors: ^block;\n|    successors: %bb.0, "
                   "^block;\n|    successors: ^block;(^weight;), %bb.0(^weight;)\n|?    "
                   "successors: ^block;(^weight;)\n    successors: ^block;(^weight;)\n"},
    {"weight", "^count;|0x40000000|0x80000000|0x0^digit;000000|?0xffffffff"},
    {"live-ins", "||||    liveins: ^live-in;\n|    liveins: ^live-in;, ^live-in;\n|    liveins:\n"},
    {"live-in", "^physical;|^physical;|^physical;:^lanes;"},
    {"lanes", "0x0000000^digit;|^count;|0xFFFFFFFFFFFFFFFF|?0x1FFFFFFFFFFFFFFFF"},
    {"lines", "^line;|^line;^line;|^line;^line;^line;"},
    {"line", "    ^statement;\n|    ^statement;\n|    ^statement;\n|    ^statement;\n|    "
             "^statement;\n|    ^statement; ; a comment\n\n|    BUNDLE {\n      ^statement;\n    "
             "}\n|    ^instruction; {\n      ^statement;\n      ^statement;\n    }\n"},
    {"statement", "^instruction;|^instruction;|^instruction;|^instruction; :: "
                  "^memory;|^instruction; :: ^memory;, ^memory;|?^instruction; :: ^memory; {\n     "
                  " KILL\n    }|^common;|^common;"},
    {"common",
     "^flags;CFI_INSTRUCTION ^cfi;|?CFI_INSTRUCTION ^cfi;, ^trailer;|^flags;KILL ^operand;, "
     "^operand;|^flags;KILL ^operand;, "
     "^trailer;|^def; = ^flags;COPY ^use;|^def; = KILL ^use;(tied-def 0)|^generic-def; = "
     "^flags;G_ADD ^generic;, ^generic;|^generic-def; = G_CONSTANT ^integer;|^generic-def; = "
     "G_FCONSTANT ^float;|^generic-def; = G_LOAD ^generic; :: ^memory;|^def; = INSERT_SUBREG "
     "^use;, ^use;, %subreg.^subregister;|^def; = PHI ^use;, ^block;|DBG_VALUE ^use;, $noreg, !5, "
     "^expression;, debug-location ^location;^+debug-module;|INLINEASM &^string;, 1 /* sideeffect "
     "*/, 10, def ^physical;, 13, ^immediate;"},
    {"flags", "||||^flag; |^flag; ^flag; "},
    {"flag", "frame-setup|frame-destroy|nnan|ninf|nsz|arcp|contract|afn|reassoc|nuw|nsw|exact|"
             "nofpexcept|unpredictable|noconvergent|nneg|disjoint|nusw|samesign|inbounds|?nomerge"},
    {"trailer",
     "pre-instr-symbol <mcsymbol ^symbol;>|post-instr-symbol <mcsymbol ^symbol;>|heap-alloc-marker "
     "^node;|pcsections ^node;|cfi-type ^count;|debug-instr-number ^count;|debug-location "
     "^location;|deactivation-symbol ^global;|?mmra ^node;|?^trailer;, ^trailer;"},

    {"physical", "$^register;"},
    {"virtual",
     "%0:^class=0;|%1:^class=1;|%9:^class=2;|%name:^class=3;|%0^+registers;|%1.^subregister;:^"
     "class=1;|?%^digit;|?%0:^class;|?%^count;:^class;|?^physical;.^subregister;"},
    {"generic-class", "_|_|^bank;"},
    {"generic", "%4:^generic-class=4;(^type=4;)|%5:^generic-class=5;(^type=5;)|%value:_(^type=6;)|%"
                "6:^class=6;(^type=7;)|?%4(^type;)|?%5|?^physical;(^type;)"},
    {"generic-def", "^def-flags;^generic;"},
    {"any-register", "^physical;|^physical;|^physical;|^virtual;|^virtual;|^virtual;|$noreg|_"},
    {"def", "^def-flags;^any-register;"},
    {"def-flags", "|||||dead |undef |early-clobber |renamable |internal |dead early-clobber "
                  "|?killed |?def |?debug-use "},
    {"use", "^use-flags;^any-register;"},
    {"use-flags", "||||||killed |undef |renamable |internal |killed renamable |?debug-use |?dead "
                  "|?killed killed |?early-clobber "},
    {"extra-register", "implicit ^use;|implicit-def ^def;|def ^def;|?^use;(tied-def ^digit;)"},
    {"type", "s^bits;|s^bits;|p0|p^digit;|<^lanes-count; x s^bits;>|<^lanes-count; x p0>|<vscale x "
             "^lanes-count; x s^bits;>|?s^count;|?p^count;|?<^count; x s8>|?i32"},
    {"bits", "1|8|16|32|32|64|128|7"},
    {"lanes-count", "2|3|4|16|?1"},

    {"operand", "^use;|^extra-register;|^generic;|^immediate;|^integer;|^float;|^address;|^address;"
                "|^address;|^target-flags; ^address;|^target-flags; "
                "^immediate;|^special;|^special;|^special;|?^target-flags; ^use;|?.^symbol;"},
    {"condition", "^digit;|14|?^immediate;"},
    {"plain-operand", "^immediate;|^immediate;|^immediate;|^operand;"},
    {"target-flags", "target-flags(^direct-flag;)|target-flags(^bitmask-flag;)|target-flags(^"
                     "direct-flag;, ^bitmask-flag;)|?target-flags(^direct-flag;, ^direct-flag;)"},
    {"address",
     "^block;|^stack-object;|^fixed-object;|^global;^offset;|%const.0^offset;^+constants;|%const.^"
     "second-id=2;^+constants;|%jump-table.0^+tables;|%jump-table.^second-id=3;^+tables;|&^symbol;^"
     "offset;|<mcsymbol ^symbol;>^offset;|target-index(^target-index;)^offset;|blockaddress(@f, "
     "^ir-block;)^offset;|?%const.^count;|?^stack-object;^offset;"},
    {"special", "^mask;|CustomRegMask(^physical;,^physical;)|CustomRegMask()|liveout(^physical;, "
                "^physical;)|intrinsic(@^intrinsic;)|intpred(^int-predicate;)|floatpred(^float-"
                "predicate;)|shufflemask(^lane;, ^lane;, ^lane;)|dbg-instr-ref(^count;, "
                "^count;)|lanemask(^lanes;)|%subreg.^subregister;|^node;|^expression;|?intrinsic(@^"
                "intrinsic;.i32)|?liveout()|?shufflemask(^lane;)|?^location;"},
    {"int-predicate", "eq|ne|sgt|sge|slt|sle|ugt|uge|ult|ule|?oeq"},
    {"float-predicate", "false|oeq|ogt|oge|olt|ole|one|ord|uno|ueq|ugt|uge|ult|ule|une|true|?eq"},
    {"lane", "undef|^digit;|^digit;|?^immediate;"},
    {"block", "%bb.0|%bb.^second-id=4;^+blocks;|?%bb.^count;|?%bb.0.entry"},
    {"stack-object",
     "%stack.0^+stack;|%stack.^second-id=0;^+stack;|?%stack.^count;|?%stack.1.slot^+stack;"},
    {"fixed-object",
     "%fixed-stack.0^+fixed;|%fixed-stack.^second-id=1;^+fixed;|?%fixed-stack.^count;"},
    {"global", "^+module;@^global-name;"},
    {"global-name", "g|f|0|\"a b\"|\"\\67\"|?missing|?1"},
    {"ir-block", "^+module;%ir-block.^block-name;"},
    {"block-name", "entry|1|1|\"entry\"|?\"a block\"|?0|?slot"},
    {"symbol", "name|.L1|__a$b|a-b|^string;|?1x"},
    {"string", "\"text\"|\"a "
               "b\"|\"\\22\\5C\"|\"\\\\\"|\"\\01x\"|?\"\"|?\"\\00\"|?\"\xc3\xa9\"|?\"\\\"|?\"open"},
    {"node", "!0^+module;|!1^+module;|!20^+nodes;|!21^+nodes;|?!^count;"},
    {"location", "^+debug-module;^place;"},
    {"place", "!6|!DILocation(line: ^count;, column: ^digit;, scope: !3)|!DILocation(line: 2, "
              "scope: !3, inlinedAt: ^place;)|!DILocation(scope: !3, line: 1, isImplicitCode: "
              "true)|?!5|?!DILocation(line: 1)|?!DILocation(line: 1, column: ^count;, scope: !3)"},
    {"expression",
     "!DIExpression()|!DIExpression(DW_OP_deref)|!DIExpression(DW_OP_plus_uconst, "
     "^count;)|!DIExpression(DW_OP_LLVM_fragment, 0, ^bits;)|!DIExpression(DW_OP_LLVM_convert, "
     "^bits;, DW_ATE_signed, DW_OP_stack_value)|?!DIExpression(^dwarf;, "
     "^count;)|?!DIExpression(^immediate;)"},
    {"cfi", "same_value ^frame-register;|offset ^frame-register;, ^offset-number;|rel_offset "
            "^frame-register;, ^offset-number;|def_cfa_register ^frame-register;|def_cfa_offset "
            "^offset-number;|adjust_cfa_offset ^offset-number;|def_cfa ^frame-register;, "
            "^offset-number;|llvm_def_aspace_cfa ^frame-register;, ^offset-number;, "
            "^count;|remember_state|restore_state|restore ^frame-register;|undefined "
            "^frame-register;|register ^frame-register;, "
            "^frame-register;|window_save|negate_ra_sign_state|negate_ra_sign_state_with_pc|escape "
            "^byte;, ^byte;"},
    {"frame-register", "$^dwarf-register;|?^physical;"},
    {"byte", "0x0^digit;|0xff|0xA|?0x100|?1"},

    {"memory", "(^memory-flags;^access;^memory-field;)"},
    {"memory-flags", "||||volatile |non-temporal |dereferenceable |dereferenceable invariant "
                     "|\"^memory-flag;\" |?volatile volatile "},
    {"access", "load ^atomic;^extent;|store ^atomic;^extent;|load ^atomic;^extent; from "
               "^pointer;|store ^atomic;^extent; into ^pointer;|load store ^atomic;^extent; on "
               "^pointer;|?load ^extent; into ^pointer;|?store store ^extent;"},
    {"atomic", "||||^ordering; |^ordering; ^ordering; |syncscope(^string;) ^ordering; "
               "|syncscope(\"singlethread\") ^ordering; "},
    {"ordering", "unordered|monotonic|acquire|release|acq_rel|seq_cst"},
    {"extent", "(^type;)|(^type;)|(^type;)|unknown-size|^size;"},
    {"pointer", "^base;|^base;|^base;^offset;"},
    {"base", "stack|got|jump-table|constant-pool|^stack-object;|^fixed-object;|^global;|unknown-"
             "address|%ir.^value-name;^+module;|call-entry ^global;|call-entry &^symbol;|`ptr "
             "null`|custom \"^custom-pseudo;\"|?`i32 1`|?custom \"other\""},
    {"value-name", "p|0|slot|\"p\"|?n|?entry|?1|?missing"},
    {"memory-field",
     "||||?^memory-field;^memory-field;|, align ^alignment;|, basealign ^alignment;|, addrspace "
     "^digit;|, !tbaa ^node;|, !alias.scope ^node;|, !noalias ^node;|, !noalias.addrspace ^node;|, "
     "!range ^node;|?, addrspace ^count;"},

    {"digit", "0|1|2|3|4|5|8|9"},
    {"count", "0|1|2|4|16|^digit;^digit;|255|65535|?^edge;|?-1|?0x10"},
    {"size", "1|2|4|8|16|?0|?^count;"},
    {"alignment", "1|2|4|8|16|?0|?3|?4096|?^edge;"},
    {"edge", "65536|16777216|2147483647|2147483648|4294967295|4294967296|9223372036854775807|"
             "9223372036854775808|18446744073709551615|18446744073709551616"},
    {"offset-number", "0|4|16|-8|-^digit;|?^edge;|?-^edge;"},
    {"offset", "|| + ^count;| - ^count;| + 16|? + -4|? +4"},
    {"immediate", "^digit;|^count;|-^count;|^edge;|-2147483648|-9223372036854775808|?-^edge;"},
    {"integer", "i^bits; 0|i32 ^immediate;|i64 ^immediate;|i8 -^digit;|i128 ^edge;|i1 true|i1 "
                "false|?i^count; 1|?i8 true|?s32 1"},
    {"float",
     "float ^decimal;|double ^decimal;|half ^decimal;|double 0x3FF000000000000^digit;|float "
     "0x7FF8000000000000|float 0x36A0000000000000|half 0xH3C0^digit;|bfloat 0xR3F8^digit;|x86_fp80 "
     "0xK4000C00000000000000^digit;|fp128 0xL000000000000000^digit;4000000000000000|ppc_fp128 "
     "0xM400000000000000^digit;0000000000000000|double 1.^digit;e-^digit;|?float 0.1|?float "
     "0x7FF4000000000000|?half 0x^digit;|?fp128 1.0|?double 1.0e400|?double 1|?float 0xH3C00"},
    {"decimal", "0.0|-0.0|1.5|-2.500000e-01|1.0e3|^digit;."},
    {NULL, NULL}};
