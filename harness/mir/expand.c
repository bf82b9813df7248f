// Compiles the grammar with a target's vocabulary, and expands it.
#include "harness/mir/generate.h"
#include "harness/mir/grammar.h"

enum { RISK_ODDS = 100, ATTEMPTS = 16, DEEPEST = 24, REPEATED_SLOTS = 10 };

typedef struct Symbol Symbol;

typedef struct Step {
  Str text; // comes before the symbol
  Symbol *symbol;
  char mark; // '+', '-', a digit, or 0
} Step;

typedef VEC(Step) Alternative;
typedef VEC(Alternative) Alternatives;

struct Symbol {
  Alternatives usual, risky;
  StrVec names; // from the vocabulary, each with its fields
  bool is_instruction;
};

typedef struct Expansion {
  Rng *rng;
  const MirStock *stock;
  Buffer out;
  IntMap needed, repeated;
  size_t depth;
} Expansion;

static Symbol *symbol_named(Arena *arena, MirStock *stock, Str name) {
  MapEntry *entry = map_entry(arena, &stock->symbols, name);
  if (!entry->value)
    entry->value = ARENA_NEW(arena, Symbol);
  return entry->value;
}

static Alternative compile_alternative(Arena *arena, MirStock *stock, Str text) {
  Alternative steps = {0};
  while (text.length) {
    Step step = {.text = str_cut(&text, '^')};
    Str slot = str_cut(&text, ';'), name = str_cut(&slot, '=');
    if (str_is(name, "bar")) {
      VEC_PUSH(arena, &steps, step);
      step.text = STR("|");
    } else if (name.length) {
      step.mark = slot.length                    ? slot.data[0]
                  : str_consume(&name, STR("+")) ? '+'
                  : str_consume(&name, STR("-")) ? '-'
                                                 : 0;
      step.symbol = symbol_named(arena, stock, name);
    }
    VEC_PUSH(arena, &steps, step);
  }
  return steps;
}

static void compile_rule(Arena *arena, MirStock *stock, const MirRule *rule) {
  Symbol *symbol = symbol_named(arena, stock, str_of(rule->name));
  for (const char *next = rule->alternatives;; next++) {
    Str text = {next, strcspn(next, "|")};
    next += text.length;
    Alternatives *kind = str_consume(&text, STR("?")) ? &symbol->risky : &symbol->usual;
    VEC_PUSH(arena, kind, compile_alternative(arena, stock, text));
    if (!*next)
      break;
  }
}

MirStock *mir_stock_make(Arena *arena, const MirVocabulary *vocabulary) {
  MirStock *stock = ARENA_NEW(arena, MirStock);
  for (const MirRule *rule = MIR_GRAMMAR; rule->name; rule++)
    compile_rule(arena, stock, rule);
  symbol_named(arena, stock, STR("instruction"))->is_instruction = true;
  VEC_FOR (line, &vocabulary->lines) {
    Str rest = *line, kind = str_cut(&rest, ' ');
    if (str_is(kind, "class") && mir_vocabulary_field(rest, "unallocatable", NULL))
      continue;
    Symbol *symbol = symbol_named(arena, stock, kind);
    VEC_PUSH(arena, &symbol->names, rest);
    if (str_is(kind, "register") && mir_vocabulary_field(rest, "dwarf", NULL)) {
      symbol = symbol_named(arena, stock, STR("dwarf-register"));
      VEC_PUSH(arena, &symbol->names, rest);
    }
  }
  return stock;
}

static bool expand(Expansion *expansion, const Symbol *symbol);

static bool expand_named(Expansion *expansion, const char *name) {
  const Symbol *symbol = map_get(&expansion->stock->symbols, str_of(name));
  return symbol && expand(expansion, symbol);
}

static void add_implicit(Expansion *expansion, Str fields, const char *key, const char *word,
                         const char **separator) {
  Str registers = {0};
  for (mir_vocabulary_field(fields, key, &registers); registers.length; *separator = ", ") {
    Str name = str_cut(&registers, ',');
    buffer_format(&expansion->out, "%s%s $%.*s", *separator, word, STR_ARG(name));
  }
}

static void expand_instruction(Expansion *expansion) {
  const Symbol *opcodes = map_get(&expansion->stock->symbols, STR("opcode"));
  Buffer *out = &expansion->out;
  Str fields = RNG_PICK_VEC(expansion->rng, &opcodes->names), name = str_cut(&fields, ' ');
  Str shape = {0}, outputs = STR("0");
  mir_vocabulary_field(fields, "shape", &shape);
  mir_vocabulary_field(fields, "outputs", &outputs);
  size_t next = 0;
  for (size_t count = outputs.data[0] - '0'; next < count && next < shape.length; next++) {
    expand_named(expansion, shape.data[next] == 'g' ? "generic-def" : "def");
    buffer_add_text(out, next + 1 < count ? ", " : " = ");
  }
  expand_named(expansion, "flags");
  buffer_add(out, name);
  const char *separator = " ";
  for (; next < shape.length; next++, separator = ", ") {
    buffer_add_text(out, separator);
    expand_named(expansion, shape.data[next] == 'r'   ? "use"
                            : shape.data[next] == 'g' ? "generic"
                            : shape.data[next] == 'p' ? "condition"
                                                      : "plain-operand");
  }
  add_implicit(expansion, fields, "defs", "implicit-def", &separator);
  add_implicit(expansion, fields, "uses", "implicit", &separator);
  if (rng_one_in(expansion->rng, 4)) {
    buffer_add_text(out, separator);
    expand_named(expansion, rng_one_in(expansion->rng, 2) ? "trailer" : "extra-register");
  }
}

static bool expand_once(Expansion *expansion, const Symbol *symbol, char slot) {
  Buffer *out = &expansion->out;
  uint64_t key = (uintptr_t)symbol * REPEATED_SLOTS + (slot - '0');
  const char *earlier = int_map_get(&expansion->repeated, key);
  if (earlier) {
    buffer_add_text(out, earlier);
    return true;
  }
  size_t start = out->count;
  if (!expand(expansion, symbol))
    return false;
  int_map_entry(out->arena, &expansion->repeated, key)->value =
      str_copy(out->arena, str_from(buffer_str(out), start));
  return true;
}

static bool take_step(Expansion *expansion, const Step *step) {
  buffer_add(&expansion->out, step->text);
  if (!step->symbol)
    return true;
  if (step->mark == '+')
    return int_map_entry(expansion->out.arena, &expansion->needed, (uintptr_t)step->symbol);
  if (step->mark == '-' && !int_map_find(&expansion->needed, (uintptr_t)step->symbol))
    return true;
  return step->mark && step->mark != '-' ? expand_once(expansion, step->symbol, step->mark)
                                         : expand(expansion, step->symbol);
}

static bool expand(Expansion *expansion, const Symbol *symbol) {
  Rng *rng = expansion->rng;
  if (symbol->is_instruction) {
    expand_instruction(expansion);
    return true;
  }
  if (!symbol->usual.count) {
    Str line = symbol->names.count ? RNG_PICK_VEC(rng, &symbol->names) : STR("");
    buffer_add(&expansion->out, str_cut(&line, ' '));
    return symbol->names.count;
  }
  size_t start = expansion->out.count;
  bool done = false;
  expansion->depth++;
  for (size_t attempt = 0; !done && attempt < ATTEMPTS && expansion->depth < DEEPEST; attempt++) {
    const Alternatives *kind =
        symbol->risky.count && rng_one_in(rng, RISK_ODDS) ? &symbol->risky : &symbol->usual;
    const Alternative *steps = &RNG_PICK_VEC(rng, kind);
    done = true;
    for (size_t i = 0; done && i < steps->count; i++)
      done = take_step(expansion, &steps->items[i]);
    if (!done)
      expansion->out.count = start;
  }
  expansion->depth--;
  return done;
}

Str mir_generate_piece(Arena *arena, Rng *rng, const MirStock *stock, const char *symbol) {
  Expansion expansion = {rng, stock, .out = {.arena = arena}};
  expand_named(&expansion, symbol);
  return buffer_str(&expansion.out);
}

static bool is_needed(const Expansion *expansion, const char *part) {
  return int_map_find(&expansion->needed,
                      (uintptr_t)map_get(&expansion->stock->symbols, str_of(part)));
}

static Str take_part(Expansion *expansion, const char *name) {
  expansion->out = (Buffer){.arena = expansion->out.arena};
  expand_named(expansion, name);
  return buffer_str(&expansion->out);
}

// Each part is made after those that may need it.
Str mir_generate_file(Arena *arena, Rng *rng, const MirStock *stock) {
  Expansion expansion = {rng, stock, .out = {.arena = arena}};
  Str head = take_part(&expansion, "head"), body = take_part(&expansion, "body");
  Str blocks = take_part(&expansion, "more-blocks"), lists = take_part(&expansion, "lists");
  if (!blocks.length && is_needed(&expansion, "blocks"))
    blocks = take_part(&expansion, "empty-block");
  Str module =
      take_part(&expansion, is_needed(&expansion, "debug-module") ? "debug-module" : "any-module");
  return str_of(str_format(arena, "%.*s%.*s%.*s%.*s%.*s", STR_ARG(module), STR_ARG(head),
                           STR_ARG(lists), STR_ARG(body), STR_ARG(blocks)));
}
