// Puts markers between a program's statements.
#include "harness/asm/listing.h"

#include "harness/asm/operands.h"

static void add_marker(Buffer *out, size_t statement, Str ending) {
  buffer_add(out, STR(MARKER_PREFIX));
  buffer_add_uint(out, statement);
  buffer_add(out, ending);
}

// Returns how many newlines it has. Line markers within a block are spoilt, because they would
// renumber the tools' messages.
static uint32_t add_statement(Buffer *out, Str text) {
  buffer_add(out, text);
  uint32_t count = 0;
  for (char *end = out->items + out->count, *at = end - text.length;
       (at = memchr(at, '\n', (size_t)(end - at))); at++, count++)
    if (end - at > 3 && at[1] == '#' && at[2] == ' ' && is_digit(at[3]))
      at[2] = '-';
  return count;
}

static bool is_conditional(const Statement *statement) {
  return statement->kind == STATEMENT_QUIET &&
         (str_starts_with(statement->word, STR(".if")) ||
          str_starts_with(statement->word, STR(".else")) || str_is(statement->word, ".endif"));
}

// GNU as moves a label past the padding or the nops that it puts before a statement, so a marker is
// an assignment. A label is half the work, and serves where nothing can come between.
static bool stays_put(const Statement *statement, const Statement *previous) {
  const Mode *mode = &statement->mode;
  if (!previous || previous->kind != statement->kind || mode->micromips || mode->mips16)
    return false;
  if (statement->kind == STATEMENT_DATA)
    return str_ends_with(statement->word, STR("byte")) ||
           str_ends_with(statement->word, STR("leb128"));
  return statement->kind == STATEMENT_INSTRUCTION && !asm_cpu_has_hazards(mode->cpu) &&
         mode->cpu->release < 6;
}

Listing listing_make(Arena *arena, const Program *program, const Failure *failures, size_t first,
                     size_t end) {
  const Statements *statements = &program->statements;
  Listing listing = {.first_lines = arena_alloc(arena, statements->count * sizeof(uint32_t))};
  Buffer out = {.arena = arena};
  VEC_RESERVE(arena, &out, program->size + statements->count * 20);
  uint32_t line = 1;
  const Statement *previous = NULL;
  for (size_t i = 0; i < statements->count; i++) {
    const Statement *statement = &statements->items[i];
    listing.first_lines[i] = line;
    bool is_label = statement->kind == STATEMENT_LABEL;
    if ((i < first || i >= end) && !is_label && !is_conditional(statement))
      continue;
    // LLVM puts a local common symbol where it stands, which must not count towards its neighbour.
    if (statement->kind != STATEMENT_QUIET || str_ends_with(statement->word, STR("comm"))) {
      add_marker(&out, i,
                 is_label                         ? STR(":")
                 : stays_put(statement, previous) ? STR(":\n")
                                                  : STR("=.\n"));
      line += !is_label;
      previous = is_label ? previous : statement;
    }
    if (!failures || !failures[i].status)
      line += add_statement(&out, statement->text);
    // After some errors LLVM skips the next line too, so there is an empty one to lose.
    buffer_add(&out, STR("\n\n"));
    line += 2;
  }
  listing.text = (Str){buffer_text(&out), out.count};
  return listing;
}

size_t listing_statement_at(const Listing *listing, size_t count, uint32_t line) {
  size_t low = 0, high = count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(listing->first_lines[middle] <= line ? &low : &high) = middle;
  }
  return low;
}
