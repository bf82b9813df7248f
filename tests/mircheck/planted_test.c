// A fault planted in each kind of operand is caught. Ours reads one text and LLVM another, which is
// what a wrong parse looks like to the comparison.
#include "tests/test.h"

#include "harness/mir/explain.h"
#include "harness/mir/ours.h"
#include "oracles/mir/host.h"

typedef struct Plant {
  const char *right, *wrong; // what follows the opcode
  const char *cause;
} Plant;

static const Plant PLANTS[] = {
    {"$sgpr0", "$sgpr1", "physical operand"},
    {"killed $sgpr0", "$sgpr0", "register flag killed"},
    {"renamable $sgpr0", "$sgpr0", "register flag renamable"},
    {"%0", "%1", "virtual operand"},
    {"%a:sreg_32", "%b:sreg_32", "virtual name"},
    {"%0.sub0", "%0.sub1", "virtual subregister"},
    {"%2:sreg_32", "%2:vgpr_32", "register class"},
    {"%2:sgpr(s32)", "%2:vgpr(s32)", "register bank"},
    {"%2:_(s32)", "%2:_(<2 x s16>)", "register llt"},
    {"def %0, def %1, %0(tied-def 0)", "def %0, def %1, %0(tied-def 1)", "tied-def"},
    {"4294967296", "0", "immediate operand"},
    {"%subreg.sub0", "%subreg.sub1", "immediate operand"},
    {"i8 -1", "i16 -1", "integer operand"},
    {"float 0.0", "float -0.0", "float operand"},
    {"%bb.0", "%bb.5", "block-reference operand"},
    {"%stack.0", "%stack.3", "stack-object operand"},
    {"%fixed-stack.0", "%fixed-stack.1", "fixed-stack-object operand"},
    {"%stack.0", "%fixed-stack.0", "order or kind of operands"},
    {"@g", "@f", "global operand"},
    {"@g + 4", "@g - 4", "global offset"},
    {"%const.0", "%const.1", "constant-index operand"},
    {"%jump-table.0", "%jump-table.1", "jump-table-index operand"},
    {"target-index(amdgpu-constdata-start)", "target-index(amdgpu-scratch-rsrc-dword0)",
     "target-index operand"},
    {"&a", "&b", "external-symbol operand"},
    {"<mcsymbol a>", "<mcsymbol b>", "mcsymbol operand"},
    {"target-flags(amdgpu-rel32-lo) @g", "target-flags(amdgpu-rel32-hi) @g", "target-flag"},
    {"!0", "!1", "metadata operand"},
    {"!DIExpression(DW_OP_deref), 0", "!DIExpression(DW_OP_swap), 0", "DIExpression element"},
    {"offset $sgpr0, 4", "offset $sgpr0, -4", "cfi number"},
    {"restore $sgpr0", "restore $sgpr1", "cfi dwarf-register"},
    {"remember_state", "restore_state", "cfi operand"},
    {"blockaddress(@f, %ir-block.a)", "blockaddress(@f, %ir-block.b)", "blockaddress ir-block"},
    {"intrinsic(@llvm.trap)", "intrinsic(@llvm.assume)", "intrinsic operand"},
    {"intpred(ult)", "intpred(slt)", "intpred operand"},
    {"floatpred(ult)", "floatpred(olt)", "floatpred operand"},
    {"shufflemask(0, undef)", "shufflemask(0, 1)", "shufflemask number"},
    {"dbg-instr-ref(1, 2)", "dbg-instr-ref(2, 1)", "dbg-instr-ref number"},
    {"csr_amdgpu", "csr_amdgpu_noregs", "register-mask operand"},
    {"CustomRegMask($sgpr0)", "CustomRegMask($sgpr0,$sgpr1)", "CustomRegMask physical"},
    {"liveout($sgpr0)", "liveout($sgpr1)", "liveout physical"},
    {"lanemask(0x1)", "lanemask(0x2)", "lanemask operand"},
    {"0, pre-instr-symbol <mcsymbol a>", "0", "instruction pre-instr-symbol"},
    {"0, pcsections !0", "0, pcsections !1", "pcsections metadata"},
    {"0 :: (load (s8))", "0 :: (volatile load (s8))", "memory flag volatile"},
    {"0 :: (load (s8))", "0 :: (load (s1))", "instruction memory"},
    {"0 :: (load acquire (s8))", "0 :: (load seq_cst (s8))", "memory ordering"},
    {"0 :: (load (s32), align 2)", "0 :: (load (s32))", "memory alignment"},
    {"0 :: (load (s8), addrspace 1)", "0 :: (load (s8))", "memory addrspace"},
    {"0 :: (load (s8) from got)", "0 :: (load (s8) from stack)", "memory pseudo"},
    {"0 :: (load (s8) from %ir.p)", "0 :: (load (s8) from %ir.0)", "ir-value flag numbered"},
    {"0 :: (load (s8), !tbaa !0)", "0 :: (load (s8), !tbaa !1)", "memory tbaa"},
};

#define FILE_FORMAT                                                                                \
  "--- |\n  @g = global i8 0\n  define void @f(ptr %%p, ptr %%0) {\n  a:\n    br label %%b\n"      \
  "  b:\n    ret void\n  }\n  !0 = !{i8 0}\n  !1 = !{i8 1}\n...\n---\nname: f\nfailedISel: true\n" \
  "registers: [{id: 0, class: sreg_64}, {id: 1, class: sreg_64}]\n"                                \
  "stack: [{id: 0, size: 4}, {id: 3, size: 4}]\nfixedStack: [{id: 0}, {id: 1}]\n"                  \
  "constants: [{id: 0, value: i32 1}, {id: 1, value: i32 2}]\n"                                    \
  "jumpTable: {kind: inline, entries: [{id: 0}, {id: 1}]}\n"                                       \
  "body: |\n  bb.0:\n    successors: %%bb.5\n    %s %s\n  bb.5:\n"
enum { INSTRUCTION_LINE = 23 };

typedef struct Fixture {
  Arena arena;
  MirHost *host;
} Fixture;

static int start_llvm(void **state) {
  static Fixture fixture;
  fixture.host = mir_host_open(&fixture.arena, "amdgcn-amd-amdhsa", (Limits){0});
  *state = &fixture;
  return fixture.host->problem != NULL;
}

static int stop_llvm(void **state) {
  Fixture *fixture = *state;
  mir_host_close(fixture->host);
  arena_free(&fixture->arena);
  return 0;
}

static bool differ(Fixture *fixture, const char *opcode, const char *for_ours, const char *for_llvm,
                   MirDifference *difference, uint32_t *line) {
  Arena *arena = &fixture->arena;
  OurReading *ours = ARENA_NEW(arena, OurReading);
  mir_read_ours(arena, "planted", str_of(str_format(arena, FILE_FORMAT, opcode, for_ours)),
                &fixture->host->vocabulary, false, ours);
  MirReading reading;
  MirRequest request = {str_of(str_format(arena, FILE_FORMAT, opcode, for_llvm)), MIR_TASK_READ,
                        MIR_PACE_FREE, &reading};
  assert_null(mir_host_read(fixture->host, arena, &request, 1));
  if (ours->status != TOOL_ACCEPTED || reading.end != READING_COMPLETE)
    fail_msg("'%s' or '%s' is refused: %.*s", for_ours, for_llvm, STR_ARG(reading.messages));
  MirTree *tree = ARENA_NEW(arena, MirTree);
  *tree = mir_tree_decode(arena, reading.tree);
  bool differs = mir_trees_differ(arena, COMPARE_WITH_LLVM, &ours->tree, tree, difference);
  *line = source_position(&ours->sources, mir_difference_location(difference, &ours->tree)).line;
  return differs;
}

static void each_planted_fault_is_caught(void **state) {
  Fixture *fixture = *state;
  for (const Plant *plant = PLANTS; plant < PLANTS + COUNT_OF(PLANTS); plant++) {
    MirDifference difference;
    uint32_t line;
    if (differ(fixture, "KILL", plant->right, plant->right, &difference, &line) ||
        !differ(fixture, "KILL", plant->wrong, plant->right, &difference, &line))
      fail_msg("'%s' is not told from '%s'", plant->right, plant->wrong);
    assert_string_equal(mir_difference_cause(&fixture->arena, &difference), plant->cause);
    assert_int_equal(line, INSTRUCTION_LINE);
  }
}

// Ours does not evaluate these two, so the comparison can only say that it is unsure.
static void other_spellings_are_reported(void **state) {
  static const char *const DELAY = ".id0_VALU_DEP_1", *const NULL_LOAD =
                                                          "0 :: (load (s8) from `ptr null`)";
  MirDifference difference;
  uint32_t line;
  assert_false(differ(*state, "S_DELAY_ALU", DELAY, DELAY, &difference, &line) ||
               difference.unsure_mnemonics);
  differ(*state, "S_DELAY_ALU", ".id0_VALU_DEP_2", DELAY, &difference, &line);
  assert_true(difference.unsure_mnemonics);
  assert_false(differ(*state, "KILL", NULL_LOAD, NULL_LOAD, &difference, &line) ||
               difference.unsure_constants);
  differ(*state, "KILL", "0 :: (load (s8) from `ptr undef`)", NULL_LOAD, &difference, &line);
  assert_true(difference.unsure_constants);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(each_planted_fault_is_caught),
                                     cmocka_unit_test(other_spellings_are_reported)};
  return cmocka_run_group_tests(tests, start_llvm, stop_llvm);
}
