#include "harness/asm/generate/draft.h"

Draft draft_open(Arena *arena, const GenerationTarget *target, Rng *rng) {
  return (Draft){.target = target,
                 .rng = rng,
                 .first.arena = arena,
                 .before.arena = arena,
                 .body.arena = arena,
                 .after.arena = arena};
}

void draft_finish(Draft *draft, Cases *cases) {
  Arena *arena = draft->body.arena;
  draft_end_line(draft);
  // The flag alone does not make LLVM mark labels as microMIPS. One case in a hundred shows that.
  bool has_labels = draft->names || draft->before.count || draft->after.count;
  if (draft->target->micromips && has_labels && (draft->number + 1) % 100)
    buffer_add_text(&draft->first, ".set micromips\n");
  Buffer text = {.arena = arena};
  Buffer *parts[] = {&draft->first, &draft->before, &draft->body, &draft->after};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    buffer_add(&text, buffer_str(parts[i]));
    parts[i]->count = 0;
  }
  VEC_PUSH(arena, cases,
           (Case){.text = {buffer_text(&text), text.count},
                  .options = draft->target->options,
                  .alone = draft->alone});
  draft->names = 0;
  draft->alone = false;
  draft->number = cases->count;
}

void draft_end_line(Draft *draft) {
  if (draft->body.count && VEC_LAST(&draft->body) != '\n')
    buffer_add_char(&draft->body, '\n');
}

Str draft_take_from(Draft *draft, size_t start) {
  Str text = str_from(buffer_str(&draft->body), start);
  draft->body.count = start;
  return (Str){str_copy(draft->body.arena, text), text.length};
}
