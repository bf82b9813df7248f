#include "harness/asm/generate/draft.h"

Draft draft_open(Arena *arena, const GenerationTarget *target, Rng *rng) {
  return (Draft){.target = target,
                 .rng = rng,
                 .before.arena = arena,
                 .body.arena = arena,
                 .after.arena = arena};
}

void draft_finish(Draft *draft, Cases *cases) {
  Arena *arena = draft->body.arena;
  Buffer text = {.arena = arena};
  // The flag alone does not make LLVM mark labels as microMIPS. One case in a hundred shows that.
  if (draft->target->micromips && draft->before.count + draft->after.count && draft->number % 100)
    buffer_add_text(&text, ".set micromips\n");
  buffer_add(&text, buffer_str(&draft->before));
  buffer_add(&text, buffer_str(&draft->body));
  buffer_add(&text, buffer_str(&draft->after));
  VEC_PUSH(arena, cases,
           (Case){.text = {buffer_text(&text), text.count}, .options = draft->target->options});
  draft->before.count = draft->body.count = draft->after.count = draft->symbols = 0;
  draft->has_label_before = draft->has_label_after = false;
  draft->number = cases->count;
}

void draft_write(Draft *draft, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&draft->body, format, arguments);
  va_end(arguments);
}

// In the texts, '@' stands for the name.
static const struct Definition {
  const char *prefix, *before, *after;
} DEFINITIONS[PLACEMENT_COUNT] = {
    [PLACED_CODE_AFTER] = {"code", "", "nop\n@: nop\n"},
    [PLACED_CODE_BEFORE] = {"code", "@: nop\n", ""},
    [PLACED_CODE_GLOBAL] = {"code", ".globl @\n", "@: nop\n"},
    [PLACED_CODE_WEAK] = {"code", ".weak @\n", "@: nop\n"},
    [PLACED_DOT_L_AFTER] = {".L", "", "nop\n@: nop\n"},
    [PLACED_DOLLAR_AFTER] = {"$L", "", "nop\n@: nop\n"},
    [PLACED_DATA_AFTER] = {"data", "", ".data\n.align 3\n.space 8\n@: .space 8\n.text\n"},
    [PLACED_DATA_BEFORE] = {"data", ".data\n.align 3\n.space 8\n@: .space 8\n.text\n", ""},
    [PLACED_DATA_GLOBAL] = {"data", ".globl @\n", ".data\n.align 3\n@: .space 8\n.text\n"},
    [PLACED_DATA_HIDDEN] = {"data", "",
                            ".globl @\n.hidden @\n.data\n.align 3\n@: .space 8\n.text\n"},
    [PLACED_WEAK_UNDEFINED] = {"weak", ".weak @\n", ""},
    [PLACED_COMMON] = {"common", "", ".comm @,16,8\n"},
};

static void add_with_name(Buffer *out, const char *text, const char *name) {
  for (; *text; text++)
    buffer_add(out, *text == '@' ? str_of(name) : (Str){text, 1});
}

static void define_once(Buffer *place, bool *defined, const char *text) {
  buffer_add_text(place, *defined ? "" : text);
  *defined = true;
}

void draft_symbol(Draft *draft, Placement kind) {
  const char *name = "ext";
  if (kind == PLACED_NUMERIC_AFTER) {
    name = "1f";
    define_once(&draft->after, &draft->has_label_after, "1: nop\n");
  } else if (kind == PLACED_NUMERIC_BEFORE) {
    name = "2b";
    define_once(&draft->before, &draft->has_label_before, "2:\n");
  } else if (kind != PLACED_EXTERNAL) {
    const struct Definition *definition = &DEFINITIONS[kind];
    name = str_format(draft->body.arena, "%s%u_%zu", definition->prefix, draft->symbols++,
                      draft->number);
    add_with_name(&draft->before, definition->before, name);
    add_with_name(&draft->after, definition->after, name);
  }
  buffer_add_text(&draft->body, name);
}
