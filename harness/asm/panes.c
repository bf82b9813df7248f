// Renders pieces as lines of bytes, disassembly and relocations.
#include "harness/asm/panes.h"

#include <inttypes.h>

#include "oracles/asm/disassemble.h"

enum { PANES_PER_SIGNATURE = 5, MOST_BYTES = 160, DATA_PER_LINE = 8 };

Piece unit_piece(const Layout *layout, Unit unit) {
  Span span = layout->spans[unit.first], last = layout->spans[unit.last];
  if (last.section == span.section && last.end > span.end)
    span.end = last.end;
  return piece_of(layout, span);
}

bool holds_code(const Statement *statement, const Piece *piece) {
  if (statement->kind == STATEMENT_EXPANSION || statement->kind == STATEMENT_SECTION)
    return piece->bytes && piece_section(piece)->flags & SHF_EXECINSTR;
  return piece->bytes && statement->kind == STATEMENT_INSTRUCTION;
}

bool wants_panes(Comparison *comparison, const Finding *finding) {
  if (!comparison->explain)
    return false;
  IntMapEntry *entry =
      int_map_entry(comparison->arena, &comparison->explained, finding_hash(finding));
  if (!entry->value)
    entry->value = ARENA_NEW(comparison->arena, size_t);
  return ++*(size_t *)entry->value <= PANES_PER_SIGNATURE;
}

static void add_relocations(const Piece *piece, size_t at, size_t size, Buffer *out) {
  for (size_t i = 0; i < piece->relocation_count; i++) {
    if (piece->relocations[i].offset - piece->span.start - at >= size)
      continue;
    buffer_add_text(out, "  [");
    relocation_describe(&piece->layout->object, &piece->relocations[i], out);
    buffer_add_char(out, ']');
  }
  buffer_add_char(out, '\n');
}

static size_t add_code(Comparison *comparison, const Piece *piece, const Mode *mode, Str stored,
                       Buffer *out) {
  AsmTarget target = *comparison->program->target;
  target.cpu = mode->cpu;
  const uint8_t *code = (const uint8_t *)stored.data;
  size_t at = 0, unit = mode->micromips ? 2 : 4;
  for (size_t size; !mode->mips16 &&
                    (size = flow_of(mode, target.big_endian, code + at, stored.length - at).size);
       at += size) {
    for (size_t i = 0; i < size; i += unit)
      buffer_format(out, "%0*" PRIx64, (int)unit * 2,
                    load_unsigned(code + at + i, unit, target.big_endian));
    buffer_fill(out, ' ', size == 2 ? 5 : 1);
    Disassembly lines = llvm_disassemble(comparison->disassembler, out->arena, &target,
                                         mode->micromips, str_slice(stored, at, at + size));
    Str text =
        lines.count == 1 && lines.items->text.length ? lines.items->text : STR("(undecoded)");
    for (size_t i = 0; i < text.length; i++)
      if (text.data[i] != ' ' || text.data[i - 1] != ',')
        buffer_add_char(out, text.data[i] == '\t' ? ' ' : text.data[i]);
    add_relocations(piece, at, size, out);
  }
  return at;
}

void add_piece_pane(Comparison *comparison, Finding *finding, ToolSet tools, Piece piece,
                    const Mode *mode) {
  Buffer out = {.arena = comparison->arena};
  size_t shown = !piece.bytes ? 0 : piece.size < MOST_BYTES ? piece.size : MOST_BYTES, at = 0;
  const uint8_t *stored = shown ? piece_section(&piece)->stored + piece.span.start : NULL;
  if (mode && shown)
    at = add_code(comparison, &piece, mode, (Str){(const char *)stored, shown}, &out);
  for (; at < shown; at += DATA_PER_LINE) {
    for (size_t i = at; i < shown && i < at + DATA_PER_LINE; i++)
      buffer_format(&out, i == at ? "%02x" : " %02x", stored[i]);
    add_relocations(&piece, at, DATA_PER_LINE, &out);
  }
  if (!piece.size)
    buffer_add_text(&out, "(no bytes)\n");
  else if (shown < piece.size)
    buffer_format(&out, "(%zu bytes in all)\n", piece.size);
  add_pane(comparison, finding, tools, buffer_str(&out));
}

void add_unit_pane(Comparison *comparison, Finding *finding, ToolSet tools, Unit unit) {
  const Layout *layout = layout_of(comparison, first_tool(tools));
  const Statement *statement = statement_of(comparison, unit.first);
  if (!layout->spans[unit.first].section) {
    add_pane(comparison, finding, tools, STR("(accepted)\n"));
    return;
  }
  Piece piece = unit_piece(layout, unit);
  add_piece_pane(comparison, finding, tools, piece,
                 holds_code(statement, &piece) ? &statement->mode : NULL);
}

void add_unit_panes(Comparison *comparison, Finding *finding, const Split *split, Unit unit) {
  if (wants_panes(comparison, finding))
    for (size_t i = 0; i < split->count; i++)
      add_unit_pane(comparison, finding, split->groups[i], unit);
}
