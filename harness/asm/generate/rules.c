#include "harness/asm/generate/rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

// All the files, joined by the build.
extern const char ASM_GRAMMAR[];

// Deeper than this, a rule takes its first choice, which must not lead back to it.
enum { DEEPEST = 12, MOST_BINDINGS = 8 };

typedef struct Choice {
  Str pattern;
  uint32_t weight;
} Choice;

typedef struct Rule {
  VEC(Choice) choices;
  uint32_t total_weight;
  void (*write)(Draft *draft);
} Rule;

// The names, and the other text, that stay the same throughout a choice.
typedef struct Scope {
  struct Binding {
    Str name, text;
  } bindings[MOST_BINDINGS];
  size_t count;
} Scope;

static Rule *add_rule(Draft *draft, Str name) {
  Rule *rule = ARENA_NEW(draft->body.arena, Rule);
  map_put(draft->body.arena, &draft->rules, name, rule);
  return rule;
}

static void add_choice(Draft *draft, Rule *rule, Str line) {
  if (str_consume(&line, STR("[")) && !target_is(draft->target, str_cut(&line, ']')))
    return;
  line = str_trim(line);
  char *end = NULL;
  uint32_t weight = isdigit((unsigned char)line.data[0]) ? strtoul(line.data, &end, 10) : 0;
  Choice choice = {line, 1};
  if (weight && !strncmp(end, "* ", 2))
    choice = (Choice){str_from(line, (size_t)(end + 2 - line.data)), weight};
  VEC_PUSH(draft->body.arena, &rule->choices, choice);
  rule->total_weight += choice.weight;
}

void rules_load(Draft *draft, const Writer *writers, size_t count) {
  for (size_t i = 0; i < count; i++)
    add_rule(draft, str_of(writers[i].name))->write = writers[i].write;
  Rule *rule = NULL;
  for (Str rest = str_of(ASM_GRAMMAR); rest.length;) {
    Str line = str_cut(&rest, '\n');
    if (rule && str_consume(&line, STR("  ")))
      add_choice(draft, rule, line);
    else if (line.length && line.data[0] != '#')
      rule = add_rule(draft, str_cut(&line, ':'));
  }
}

static void write_pattern(Draft *draft, Scope *scope, Str pattern);

static void write_rule(Draft *draft, Scope *scope, Str name) {
  const Rule *rule = map_get(&draft->rules, name);
  // A mistake in the grammar shows in the case, where the tests look for it.
  if (!rule || (!rule->write && !rule->choices.count)) {
    buffer_format(&draft->body, "<%.*s>", STR_ARG(name));
    return;
  }
  if (rule->write) {
    rule->write(draft);
    return;
  }
  const Choice *choice = rule->choices.items;
  uint64_t roll = draft->depth < DEEPEST ? rng_below(draft->rng, rule->total_weight) : 0;
  for (; roll >= choice->weight; choice++)
    roll -= choice->weight;
  draft->depth++;
  write_pattern(draft, scope, choice->pattern);
  draft->depth--;
}

static void write_apart(Draft *draft, Str name) {
  Scope scope;
  scope.count = 0;
  write_rule(draft, &scope, name);
}

static void write_new_name(Draft *draft, char letter) {
  if (isupper((unsigned char)letter))
    write_apart(draft, STR("name_prefix"));
  buffer_add_char(&draft->body, (char)tolower((unsigned char)letter));
  buffer_add_uint(&draft->body, draft->names++);
  buffer_add_char(&draft->body, '_');
  buffer_add_uint(&draft->body, draft->number);
}

static bool is_same_name(Str a, Str b) {
  return a.length == b.length && !strncasecmp(a.data, b.data, a.length);
}

static void write_bound(Draft *draft, Scope *scope, Str name) {
  for (size_t i = 0; i < scope->count; i++)
    if (is_same_name(scope->bindings[i].name, name)) {
      buffer_add(&draft->body, scope->bindings[i].text);
      return;
    }
  size_t start = draft->body.count;
  if (name.length == 1)
    write_new_name(draft, name.data[0]);
  else
    write_apart(draft, name);
  Str text = draft_take_from(draft, start);
  buffer_add(&draft->body, text);
  if (scope->count < MOST_BINDINGS)
    scope->bindings[scope->count++] = (struct Binding){name, text};
}

// The length of the <reference> that starts `text`; 0 if that is only an operator.
static size_t reference_length(Str text) {
  size_t start = 1 + (text.length > 1 && (text.data[1] == '=' || text.data[1] == '+')), end = start;
  while (end < text.length && (isalnum((unsigned char)text.data[end]) || text.data[end] == '_'))
    end++;
  return end > start && end < text.length && text.data[end] == '>' ? end + 1 : 0;
}

static void write_reference(Draft *draft, Scope *scope, Str name) {
  if (str_consume(&name, STR("+")))
    write_rule(draft, scope, name);
  else if (str_consume(&name, STR("=")) || name.length == 1 || str_is(name, "it"))
    write_bound(draft, scope, name);
  else
    write_apart(draft, name);
}

// The text before the first `stop` that no braces enclose. `rest` is left at the `stop`.
static Str take_until(Str *rest, char stop) {
  size_t length = 0;
  for (int depth = 0; length < rest->length && (depth || rest->data[length] != stop); length++)
    depth += (rest->data[length] == '{') - (rest->data[length] == '}');
  Str taken = str_slice(*rest, 0, length);
  *rest = str_from(*rest, length);
  return taken;
}

static Buffer *place_of_aside(Draft *draft, Str *group) {
  if (str_consume(group, STR("first: ")))
    return &draft->first;
  if (str_consume(group, STR("before: ")))
    return &draft->before;
  if (str_consume(group, STR("after: ")))
    return &draft->after;
  if (str_consume(group, STR("around: ")))
    return rng_one_in(draft->rng, 2) ? &draft->before : &draft->after;
  return NULL;
}

static void write_group(Draft *draft, Scope *scope, Str group) {
  Buffer *place = place_of_aside(draft, &group);
  if (place) {
    Buffer body = draft->body;
    draft->body = (Buffer){.arena = body.arena};
    write_pattern(draft, scope, group);
    draft_end_line(draft);
    buffer_add(place, buffer_str(&draft->body));
    draft->body = body;
    return;
  }
  Str chosen = take_until(&group, '|');
  for (size_t seen = 2; str_consume(&group, STR("|")); seen++) {
    Str next = take_until(&group, '|');
    chosen = rng_one_in(draft->rng, seen) ? next : chosen;
  }
  write_pattern(draft, scope, chosen);
}

static void write_pattern(Draft *draft, Scope *scope, Str pattern) {
  while (pattern.length) {
    size_t reference = pattern.data[0] == '<' ? reference_length(pattern) : 0;
    if (reference) {
      write_reference(draft, scope, str_slice(pattern, 1, reference - 1));
      pattern = str_from(pattern, reference);
    } else if (str_consume(&pattern, STR("{"))) {
      write_group(draft, scope, take_until(&pattern, '}'));
      str_consume(&pattern, STR("}"));
    } else if (str_consume(&pattern, STR(" ; "))) {
      draft_end_line(draft);
    } else {
      buffer_add_char(&draft->body, pattern.data[0]);
      pattern = str_from(pattern, 1);
    }
  }
}

void rules_write(Draft *draft, const char *pattern) {
  write_pattern(draft, &(Scope){0}, str_of(pattern));
}

void rules_respell(Draft *draft, const char *rule, size_t start) {
  Scope scope = {{{STR("it"), draft_take_from(draft, start)}}, 1};
  write_rule(draft, &scope, str_of(rule));
}
