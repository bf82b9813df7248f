// Judges differing code: first by the rules of the architecture and the ABI, then by running it.
#include "harness/asm/code.h"

#include "harness/asm/cause.h"

// One tool's code for a unit.
typedef struct Code {
  Piece piece;
  const Mode *mode;
  size_t idle_nops; // outside delay slots
  bool open_slot;   // it ends with a branch whose delay slot it leaves to the next statement
  bool fixes_slot_size, wrong_slot_size;
} Code;

typedef struct Codes {
  Comparison *comparison;
  Unit unit;
  ToolSet tools;
  Code of[ASSEMBLER_LIMIT];
} Codes;

static Code code_of(const Comparison *comparison, unsigned tool, Unit unit) {
  Code code = {.piece = unit_piece(layout_of(comparison, tool), unit),
               .mode = &statement_of(comparison, unit.first)->mode};
  Flow flow, before = {0};
  for (size_t at = 0; code.piece.bytes && (flow = piece_flow(&code.piece, code.mode, at)).size;
       at += flow.size, before = flow) {
    code.idle_nops += flow.is_nop && !flow_has_delay_slot(before);
    code.fixes_slot_size |= before.slot == SLOT_DELAY_16 || before.slot == SLOT_DELAY_32;
    code.wrong_slot_size |= (before.slot == SLOT_DELAY_16 && flow.size != 2) ||
                            (before.slot == SLOT_DELAY_32 && flow.size != 4);
  }
  code.open_slot = flow_has_delay_slot(before);
  return code;
}

static bool leaves_slot_open(const Comparison *comparison, size_t statement, ToolSet tools) {
  if (statement_of(comparison, statement)->mode.reorder)
    return false;
  FOR_TOOL (tool, tools)
    if (code_of(comparison, tool, (Unit){statement, statement}).open_slot)
      return true;
  return false;
}

// The nearest instruction in the direction of `step` that all the tools assembled, with only
// labels and settings between; or else `from` itself.
static size_t neighbour(const Comparison *comparison, size_t from, int step, ToolSet tools) {
  const Statements *statements = &comparison->program->statements;
  for (size_t at = from + step; at < statements->count; at += step) {
    StatementKind kind = statements->items[at].kind;
    if (statements->items[at].owner != statements->items[from].owner)
      break;
    if (kind == STATEMENT_INSTRUCTION || kind == STATEMENT_EXPANSION)
      return tools & ~tools_with_piece(comparison, at) ? from : at;
    if (kind > STATEMENT_ASSIGNMENT && kind != STATEMENT_QUIET)
      break;
  }
  return from;
}

// Under `.set noreorder`, a branch and its delay slot can be judged only together.
static Unit unit_around(const Comparison *comparison, size_t statement, ToolSet tools) {
  size_t before = neighbour(comparison, statement, -1, tools);
  if (before != statement && leaves_slot_open(comparison, before, tools))
    return (Unit){before, statement};
  if (leaves_slot_open(comparison, statement, tools))
    return (Unit){statement, neighbour(comparison, statement, 1, tools)};
  return (Unit){statement, statement};
}

static Match codes_match(const void *context, unsigned a, unsigned b) {
  const Codes *codes = context;
  Arena *arena = codes->comparison->arena;
  if (codes->of[a].piece.size != codes->of[b].piece.size)
    return MATCH_DIFFERENT;
  Piece in_a = piece_lifted(arena, codes->of[a].piece, codes->of[a].mode);
  Piece in_b = piece_lifted(arena, codes->of[b].piece, codes->of[b].mode);
  Match match = pieces_match(&in_a, &in_b, (int64_t)codes->unit.first);
  if (match == MATCH_DIFFERENT && codes->unit.last != codes->unit.first)
    return pieces_match(&in_a, &in_b, (int64_t)codes->unit.last);
  return match;
}

static bool lacks_slot_nop(const Codes *codes, unsigned tool) {
  return codes->of[tool].mode->reorder && codes->of[tool].open_slot;
}

static bool leaves_slot_empty(const Codes *codes, unsigned tool) {
  Span slot = codes->of[tool].piece.layout->spans[codes->unit.last];
  return codes->unit.last != codes->unit.first && codes->of[tool].open_slot &&
         slot.start == slot.end;
}

static bool has_wrong_slot_size(const Codes *codes, unsigned tool) {
  FOR_TOOL (other, codes->tools)
    if (codes->of[other].fixes_slot_size && !codes->of[other].wrong_slot_size)
      return codes->of[tool].wrong_slot_size;
  return false;
}

// This looks one instruction beyond each end, since the nop may belong to either statement.
static bool fills_forbidden_slot(const Codes *codes, unsigned tool) {
  const Code *code = &codes->of[tool];
  if (code->mode->cpu->release != 6 || code->mode->micromips)
    return false;
  Span span = code->piece.span;
  span.start -= span.start >= 4 ? 4 : 0;
  span.end += piece_section(&code->piece)->size - span.end >= 4 ? 4 : 0;
  Piece wider = piece_of(code->piece.layout, span);
  for (size_t at = 0; wider.bytes && at + 8 <= wider.size; at += 4)
    if (piece_flow(&wider, code->mode, at).slot == SLOT_FORBIDDEN &&
        piece_flow(&wider, code->mode, at + 4).transfers)
      return true;
  return false;
}

// A tool is not to blame for a relocation that the source asks for.
static bool spells_out_relocation(const Codes *codes) {
  return str_contains(statement_of(codes->comparison, codes->unit.first)->text, STR("%")) ||
         str_contains(statement_of(codes->comparison, codes->unit.last)->text, STR("%"));
}

static bool loses_low_half(const Codes *codes, unsigned tool) {
  const Piece *piece = &codes->of[tool].piece;
  for (size_t i = 0; i < piece->relocation_count; i++)
    if (piece_lacks_low_half(piece, &piece->relocations[i]))
      return !spells_out_relocation(codes);
  return false;
}

static bool calls_local_through_got(const Codes *codes, unsigned tool) {
  const Piece *piece = &codes->of[tool].piece;
  for (size_t i = 0; i < piece->relocation_count; i++) {
    const Relocation *relocation = &piece->relocations[i];
    if (!relocation->symbol &&
        (relocation->type == R_MIPS_CALL16 || relocation->type == RELOC_MICRO_CALL16))
      return !spells_out_relocation(codes);
  }
  return false;
}

static bool mixes_relocation_families(const Codes *codes, unsigned tool) {
  const Code *code = &codes->of[tool];
  for (size_t i = 0; code->mode->micromips && i < code->piece.relocation_count; i++) {
    const RelocationType *type = relocation_type(code->piece.relocations[i].type);
    if (type->layout == FIELD_PLAIN && type->size == 4 && type->bits < 32)
      return true;
  }
  return false;
}

static bool exceeds_mips_1(const Codes *codes, unsigned tool) {
  // Branch-likely, ll and sc, and the 64-bit coprocessor transfers.
  static const uint64_t LATER_OPCODES = 0xf00000 | 0x6161ULL << 48;
  const Code *code = &codes->of[tool];
  for (size_t at = 0;
       code->mode->cpu->level == 1 && code->piece.bytes && at + 4 <= code->piece.size; at += 4)
    if (LATER_OPCODES >>
            (load_unsigned(code->piece.bytes + at, 4, code->piece.layout->object.big_endian) >>
             26) &
        1)
      return !code->mode->micromips && !code->mode->mips16;
  return false;
}

// A rule that some tools' code breaks and the others' does not. One that leaves the rest of the
// code open to question does not `settle` the dispute.
static const struct Rule {
  bool (*is_broken)(const Codes *codes, unsigned tool);
  bool settles;
  const char *cause, *summary, *evidence;
} RULES[] = {
    {lacks_slot_nop, false, "no nop in the delay slot",
     "The branch has no nop after it, so the next statement runs in its delay slot.",
     "Under `.set reorder` the next statement must not run when the branch is taken."},
    {leaves_slot_empty, true, "no code for a delay slot",
     "The statement in the delay slot gives no code, so the one after it runs there.",
     "Under `.set noreorder` the statement after a branch is its delay slot."},
    {has_wrong_slot_size, true, "delay slot of the wrong size",
     "The instruction in the delay slot has the wrong size for this call.",
     "A microMIPS call returns to a fixed distance: jal needs a 32-bit slot, and jals a 16-bit "
     "one."},
    {fills_forbidden_slot, true, "branch in a forbidden slot",
     "A branch directly follows a compact branch.",
     "Release 6 raises a Reserved Instruction exception for a branch in a forbidden slot."},
    {loses_low_half, true, "address without its low half",
     "Only the high half of a local address is loaded, so it points to the start of a 64 KiB page.",
     "The o32 ABI requires a LO16 after each HI16, and after each GOT16 of a local symbol."},
    {calls_local_through_got, true, "CALL16 of a local symbol",
     "A local symbol is reached with CALL16, which only a global one can be.",
     "A local symbol has no GOT entry of its own for CALL16 to select; GNU ld refuses the object."},
    {exceeds_mips_1, true, "MIPS II instruction on MIPS I",
     "The expansion uses an instruction that MIPS I does not have.",
     "It came with MIPS II; a MIPS I CPU raises a Reserved Instruction exception."},
    {mixes_relocation_families, true, "standard relocation in microMIPS code",
     "A microMIPS instruction has a relocation that is meant for standard code.",
     "The two kinds of instruction store their halfwords in different orders."},
};

// The witness of a missing nop: the code once more, with a statement after it to fall into the
// slot.
static void seek_witness(Comparison *comparison, Dispute dispute, int64_t finding,
                         Disputes *disputes) {
  enum { ADDIU_K1_K1_1 = 0x277b0001 };
  if (statement_of(comparison, dispute.statement)->mode.micromips)
    return;
  Trial trial = trial_of(comparison, dispute.unit, &dispute.split, ADDIU_K1_K1_1);
  VEC_PUSH(comparison->arena, &trial.evidence, "With `addiu $27,$27,1` as the next statement:");
  dispute.reported = finding;
  VEC_PUSH(comparison->arena, &disputes->list, dispute);
  VEC_PUSH(comparison->arena, &disputes->trials, trial);
}

static void apply_rules(Comparison *comparison, const Codes *codes, Dispute *dispute,
                        Disputes *disputes) {
  ToolSet tools = codes->tools;
  for (const struct Rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
    ToolSet breaking = 0;
    FOR_TOOL (tool, tools)
      breaking |= (ToolSet)rule->is_broken(codes, tool) << tool;
    if (!breaking || breaking == tools)
      continue;
    Finding *finding = report_finding(comparison, (int64_t)dispute->statement, VERDICT_WRONG_CODE,
                                      breaking, rule->cause);
    summarise(comparison, finding, "%s", rule->summary);
    add_evidence(comparison, finding, "%s", rule->evidence);
    add_unit_panes(comparison, finding, &dispute->split, dispute->unit);
    dispute->has_fault = true;
    int32_t owner = statement_of(comparison, dispute->statement)->owner;
    int64_t number = finding - comparison->judgements[owner].findings.items;
    if (rule->settles)
      dispute->reported = number;
    else if (finding->panes.count)
      seek_witness(comparison, *dispute, number, disputes);
  }
}

void dispute_code(Comparison *comparison, size_t statement, ToolSet tools, Disputes *disputes) {
  if (statement < disputes->next_free)
    return;
  Codes codes = {
      .comparison = comparison, .unit = unit_around(comparison, statement, tools), .tools = tools};
  FOR_TOOL (tool, tools)
    codes.of[tool] = code_of(comparison, tool, codes.unit);
  Dispute dispute = {.statement = statement,
                     .unit = codes.unit,
                     .split = split_tools(tools, codes_match, &codes),
                     .reported = -1};
  disputes->next_free = codes.unit.last + 1;
  // The same instructions may be shared out differently between a branch and its slot.
  if (dispute.split.count < 2 && !comparison->deep_plan)
    return;
  apply_rules(comparison, &codes, &dispute, disputes);
  VEC_PUSH(comparison->arena, &disputes->list, dispute);
  VEC_PUSH(comparison->arena, &disputes->trials,
           trial_of(comparison, dispute.unit, &dispute.split, 0));
}

static const char *cause_of(const Comparison *comparison, const Dispute *dispute,
                            const Trial *trial) {
  Arena *arena = comparison->arena;

  Piece pieces[2];
  for (size_t i = 0; i < 2; i++) {
    const Layout *layout =
        layout_of(comparison, first_tool(dispute->split.groups[i < dispute->split.count ? i : 0]));
    pieces[i] = piece_lifted(arena, unit_piece(layout, dispute->unit), &trial->statement->mode);
  }
  return code_difference(arena, &pieces[0], &pieces[1], dispute->statement, trial);
}

// A tool that rejected the statement before this one saw no hazard there, so it has no say.
static ToolSet rejected_previous(const Comparison *comparison, size_t statement) {
  ToolSet tools = 0;
  for (size_t tool = 0; statement && tool < comparison->count; tool++)
    tools |= (ToolSet)(comparison->assemblies[tool].failures[statement - 1].status != TOOL_ACCEPTED)
             << tool;
  return tools;
}

// QEMU has interlocks, so it cannot show what a missing nop does on a CPU without them.
static bool report_hazard(Comparison *comparison, const Dispute *dispute) {
  if (!asm_cpu_has_hazards(statement_of(comparison, dispute->unit.first)->mode.cpu))
    return false;
  size_t nops[ASSEMBLER_LIMIT], most = 0;
  for (size_t i = 0; i < dispute->split.count; i++) {
    nops[i] = code_of(comparison, first_tool(dispute->split.groups[i]), dispute->unit).idle_nops;
    most = nops[i] > most ? nops[i] : most;
  }
  Split by_nops = {.count = 2};
  for (size_t i = 0; i < dispute->split.count; i++)
    by_nops.groups[nops[i] < most] |=
        dispute->split.groups[i] & ~rejected_previous(comparison, dispute->unit.first);
  if (!by_nops.groups[0] || !by_nops.groups[1])
    return false;
  Finding *finding = report_split(comparison, (int64_t)dispute->statement, VERDICT_DIFFERS,
                                  &by_nops, "hazard nops");
  summarise(comparison, finding,
            "Only some tools add the nops that a CPU without interlocks needs.");
  add_unit_panes(comparison, finding, &dispute->split, dispute->unit);
  return true;
}

// Whether the snippets are the same but for nops outside delay slots.
static bool differ_only_in_nops(const Comparison *comparison, const Trial *trial) {
  const Mode *mode = &trial->statement->mode;
  Str first = {0};
  VEC_FOR (snippet, &trial->snippets) {
    Buffer rest = {.arena = comparison->arena};
    const uint8_t *code = (const uint8_t *)snippet->code.data;
    Flow flow, before = {0};
    size_t at = 0, size = snippet->code.length;
    for (;
         at < size && (flow = flow_of(mode, trial->target->big_endian, code + at, size - at)).size;
         at += flow.size, before = flow)
      if (!flow.is_nop || flow_has_delay_slot(before))
        buffer_add_bytes(&rest, code + at, flow.size);
    if (at < size || (first.data && !str_equal(first, buffer_str(&rest))))
      return false;
    first = buffer_str(&rest);
  }
  return true;
}

// An odd register for a double is UNPREDICTABLE, though QEMU takes it for the even one.
static bool is_unpredictable(const Comparison *comparison, const Dispute *dispute) {
  Piece a = unit_piece(layout_of(comparison, first_tool(dispute->split.groups[0])), dispute->unit);
  Piece b =
      unit_piece(layout_of(comparison, first_tool(dispute->split.groups[dispute->split.count - 1])),
                 dispute->unit);
  return rounds_odd_register(statement_of(comparison, dispute->statement), &a, &b);
}

static Finding *report_trial(Comparison *comparison, const Dispute *dispute, const Trial *trial) {
  int64_t statement = (int64_t)dispute->statement;
  const char *cause =
      trial->result == TRIAL_EQUIVALENT ? "other code" : cause_of(comparison, dispute, trial);
  Verdict verdict = trial->result == TRIAL_WRONG_CODE ? VERDICT_WRONG_CODE : VERDICT_DIFFERS;
  Finding *finding;
  if (trial->result == TRIAL_EQUIVALENT) {
    finding = report_finding(comparison, statement, VERDICT_EQUIVALENT, 0, cause);
    summarise(comparison, finding, "Other instructions, which behave the same.");
    return finding;
  }
  finding = trial->wrong ? report_finding(comparison, statement, verdict, trial->wrong, cause)
                         : report_split(comparison, statement, verdict, &dispute->split, cause);
  if (trial->result == TRIAL_WRONG_CODE)
    summarise(comparison, finding, "The tools' code behaves differently: %s.", trial->symptom);
  else
    summarise(comparison, finding,
              "The code differs, and running it did not show whether that matters.");
  return finding;
}

static void settle(Comparison *comparison, const Dispute *dispute, Trial *trial) {
  if (trial->result == TRIAL_EQUIVALENT && is_unpredictable(comparison, dispute)) {
    trial->result = TRIAL_UNDECIDED;
    trial->evidence.count = 0;
  }
  Finding *finding;
  if (dispute->split.count < 2 && !trial->wrong)
    return;
  if (dispute->reported >= 0) {
    int32_t owner = statement_of(comparison, dispute->statement)->owner;
    finding = &comparison->judgements[owner].findings.items[dispute->reported];
    if (trial->result != TRIAL_WRONG_CODE)
      return;
  } else {
    bool only_nops = trial->result == TRIAL_EQUIVALENT ||
                     (trial->result == TRIAL_UNDECIDED && differ_only_in_nops(comparison, trial));
    if (only_nops && report_hazard(comparison, dispute))
      return;
    if (dispute->has_fault && trial->result != TRIAL_WRONG_CODE)
      return;
    finding = report_trial(comparison, dispute, trial);
    add_unit_panes(comparison, finding, &dispute->split, dispute->unit);
  }
  VEC_FOR (evidence, &trial->evidence)
    add_evidence(comparison, finding, "%s", *evidence);
}

void settle_disputes(Comparison *comparison, Disputes *disputes) {
  if (disputes->trials.count)
    comparison->problem =
        executor_run(comparison->executor, comparison->arena, disputes->trials.items,
                     disputes->trials.count, comparison->explain);
  for (size_t i = 0; !comparison->problem && i < disputes->list.count; i++)
    settle(comparison, &disputes->list.items[i], &disputes->trials.items[i]);
}
