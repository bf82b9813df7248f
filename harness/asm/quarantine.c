// Terms are counted in cases, not in seconds, so that a campaign stays repeatable.
#include "harness/asm/quarantine.h"

#include "harness/asm/family.h"
#include "harness/asm/operands.h"

enum { FIRST_TERM = 1 << 19, TERM_GROWTH = 8 };

typedef struct Term {
  uint64_t length, end;
} Term;

static const char *first_operator(const Statement *statement) {
  return statement->kind == STATEMENT_INSTRUCTION
             ? memchr(statement->text.data, '%', statement->text.length)
             : NULL;
}

// The many branch macros share their code, and so do the mnemonics of a family where it comes to
// relocation operators. A bare %neg has no relocation that fits any instruction.
static Str kind_of(Arena *arena, const Statement *statement) {
  const char *found = first_operator(statement);
  if (found)
    return strncmp(found, "%neg", 4) != 0 ? str_of(statement_family(arena, statement))
                                          : STR("%neg");
  bool is_branch =
      statement->kind == STATEMENT_INSTRUCTION && str_starts_with(statement->word, STR("b"));
  return is_branch ? STR("b") : statement->word;
}

static Str shape_of(Arena *arena, const Statement *statement) {
  Buffer shape = {.arena = arena};
  Str operands = statement_operands(statement);
  buffer_add_text(&shape, statement->mode.micromips ? "micromips " : "");
  if (!first_operator(statement))
    operands_shape(operands, &shape);
  else
    buffer_add_text(&shape, statement_names_something(statement) ? "sym" : "imm");
  for (Token token; (token = operands_next(&operands)).kind != TOKEN_END;)
    if (token.kind == TOKEN_OPERATOR)
      buffer_add(&shape, token.text);
  return buffer_str(&shape);
}

static void add(Quarantine *quarantine, const Statement *statement) {
  // What breaks at a change of section is the fault of the code before it.
  if (quarantine->closed || statement->kind == STATEMENT_SECTION)
    return;
  Arena *arena = quarantine->arena;
  MapEntry *kind =
      map_entry(arena, &quarantine->kinds, str_of(str_copy(arena, kind_of(arena, statement))));
  if (!kind->value)
    kind->value = ARENA_NEW(arena, Map);
  MapEntry *shape = map_entry(arena, kind->value, shape_of(arena, statement));
  if (!shape->value)
    shape->value = ARENA_NEW(arena, Term);
  Term *term = shape->value;
  if (term->end > quarantine->cases)
    return;
  term->length = term->length ? term->length * TERM_GROWTH : FIRST_TERM;
  term->end = quarantine->cases + term->length;
}

void quarantine_breakdowns(Quarantine *quarantine, const Program *program,
                           const Assembly *assemblies, size_t count) {
  for (const Assembly *tool = assemblies; tool < assemblies + count; tool++)
    for (size_t i = 0; (tool->status || tool->unreadable) && i < program->statements.count; i++)
      // A relocation that lands outside a lone case would land in another case of a batch.
      if (tool->failures[i].status >= TOOL_CRASHED ||
          (tool->unreadable && !program->is_batch &&
           str_contains(program->statements.items[i].text, STR("%"))))
        add(quarantine, &program->statements.items[i]);
}

bool quarantine_holds(const Quarantine *quarantine, Arena *scratch, const Statement *statement) {
  const Map *shapes = quarantine->kinds.entries.count
                          ? map_get(&quarantine->kinds, kind_of(scratch, statement))
                          : NULL;
  const Term *term = shapes ? map_get(shapes, shape_of(scratch, statement)) : NULL;
  return term && term->end > quarantine->cases;
}
