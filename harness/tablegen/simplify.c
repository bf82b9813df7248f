// The reducer's steps for TableGen text. Each makes the text shorter.
#include "harness/tablegen/simplify.h"

#include <ctype.h>

#include "harness/tablegen/tokens.h"

// A step that edits in several places holds a copy of the text, so those wait until it is short.
enum { DEEPEST_GROUP = 200, SHORT_TEXT = 8192 };

typedef struct Simplifier {
  Arena *arena;
  Str text;
  TextTokens tokens;
  Simplifications *steps, fine; // the fine ones are tried last
} Simplifier;

// From one token up to another, which is not included.
typedef struct Range {
  size_t first, end;
} Range;

static bool token_is(const Simplifier *s, size_t index, const char *text) {
  return index < s->tokens.count && str_is(s->tokens.items[index].text, text);
}

static Str range_text(const Simplifier *s, Range range) {
  if (range.first >= range.end)
    return STR("");
  Str first = s->tokens.items[range.first].text, last = s->tokens.items[range.end - 1].text;
  return (Str){first.data, (size_t)(last.data - first.data) + last.length};
}

static void propose(Simplifier *s, Simplifications *steps, Range range, Str replacement) {
  Str old = range_text(s, range);
  if (replacement.length >= old.length)
    return;
  size_t start = (size_t)(old.data - s->text.data), end = start + old.length;
  while (!replacement.length && start && s->text.data[start - 1] == ' ' &&
         (end == s->text.length || !isalnum((unsigned char)s->text.data[end])))
    start--;
  VEC_PUSH(s->arena, steps, (Simplification){start, end, replacement, NULL});
}

static size_t skip_token(const Simplifier *s, size_t index) {
  return (s->tokens.items[index].closer ? s->tokens.items[index].closer : index) + 1;
}

static void propose_literals(Simplifier *s, Range range) {
  static const char *const LITERALS[] = {"0", "1", "?", "\"\"", "[]", "(?)", "[0]", "[\"\"]"};
  for (size_t i = 0; i < COUNT_OF(LITERALS); i++)
    propose(s, &s->fine, range, str_of(LITERALS[i]));
}

// `whole` is what the list belongs to, which one item may replace.
static void simplify_item(Simplifier *s, Range item, Range list, Range whole) {
  propose(s, s->steps, whole, range_text(s, item));
  propose(s, s->steps, (Range){item.first - (item.first > list.first), item.end}, STR(""));
  if (item.first == list.first && item.end < list.end)
    propose(s, s->steps, (Range){item.first, item.end + 1}, STR(""));
  propose_literals(s, item);
  for (size_t i = item.first; i < item.end; i = skip_token(s, i)) {
    if (token_is(s, i, ":") || token_is(s, i, "=") || token_is(s, i, "#")) {
      propose(s, s->steps, (Range){i, item.end}, STR(""));
      propose(s, s->steps, (Range){item.first, i + 1}, STR(""));
      propose(s, s->steps, whole, range_text(s, (Range){i + 1, item.end}));
      propose_literals(s, (Range){item.first, i});
      propose_literals(s, (Range){i + 1, item.end});
    }
  }
}

static void simplify_list(Simplifier *s, Range list, Range whole) {
  for (size_t first = list.first, i = first; i <= list.end; i = skip_token(s, i)) {
    if (i == list.end || token_is(s, i, ",")) {
      simplify_item(s, (Range){first, i}, list, whole);
      first = i + 1;
    }
    if (i == list.end)
      break;
  }
}

static void simplify_statement(Simplifier *s, Range statement) {
  size_t last = statement.end - 1;
  propose(s, s->steps, statement, STR(""));
  for (size_t i = statement.first; i < last; i = skip_token(s, i)) {
    size_t closer = s->tokens.items[i].closer;
    if (token_is(s, i, "in") || token_is(s, i, "then") || token_is(s, i, "else")) {
      bool has_block = token_is(s, i + 1, "{") && s->tokens.items[i + 1].closer == last;
      propose(s, s->steps, statement,
              range_text(s, (Range){i + 1 + has_block, statement.end - has_block}));
    } else if (closer == last) {
      propose(s, s->steps, (Range){i, statement.end}, STR(";"));
      propose(s, s->steps, statement, range_text(s, (Range){i + 1, last}));
    } else if (token_is(s, i, ":") || token_is(s, i, "=")) {
      size_t end = i + 1;
      while (end < last && s->tokens.items[end].closer != last && !token_is(s, end, "in"))
        end = skip_token(s, end);
      propose(s, s->steps, (Range){i, end}, STR(""));
      simplify_list(s, (Range){i + 1, end}, (Range){i + 1, end});
    }
  }
}

static bool is_block(const Simplifier *s, size_t opener) {
  size_t closer = s->tokens.items[opener].closer;
  return closer && token_is(s, opener, "{") &&
         (closer == opener + 1 || token_is(s, closer - 1, ";") || token_is(s, closer - 1, "}")) &&
         !token_is(s, closer + 1, ";");
}

// With the operator or the class name, and any <type>, in front of the bracket.
static Range whole_of(const Simplifier *s, size_t opener, size_t previous, size_t before_previous) {
  Range whole = {opener, skip_token(s, opener)};
  if (token_is(s, previous, "<"))
    previous = before_previous;
  if (previous < opener &&
      (token_is(s, opener, "<") || *s->tokens.items[previous].text.data == '!'))
    whole.first = previous;
  return whole;
}

static void simplify_range(Simplifier *s, Range range, bool has_statements, size_t depth) {
  size_t statement = range.first, previous = SIZE_MAX, before_previous = SIZE_MAX;
  for (size_t i = range.first; i < range.end; i = skip_token(s, i)) {
    size_t closer = s->tokens.items[i].closer;
    bool block = has_statements && is_block(s, i);
    if (has_statements && (block || token_is(s, i, ";"))) {
      simplify_statement(s, (Range){statement, skip_token(s, i)});
      statement = skip_token(s, i);
    }
    if (closer && !block) {
      propose(s, &s->fine, (Range){i, closer + 1}, STR(""));
      simplify_list(s, (Range){i + 1, closer}, whole_of(s, i, previous, before_previous));
    }
    if (closer && depth < DEEPEST_GROUP)
      simplify_range(s, (Range){i + 1, closer}, block, depth + 1);
    before_previous = previous;
    previous = i;
  }
}

// A type becomes int, and a word that only qualifies goes.
static void simplify_words(Simplifier *s) {
  for (size_t i = 0; i < s->tokens.count; i++) {
    Str text = s->tokens.items[i].text;
    if (token_is(s, i, "field") || token_is(s, i, "else"))
      propose(s, &s->fine, (Range){i, i + 1}, STR(""));
    else if ((token_is(s, i, "list") || token_is(s, i, "bits")) && token_is(s, i + 1, "<"))
      propose(s, &s->fine, (Range){i, skip_token(s, i + 1)}, STR("int"));
    else if (token_is(s, i, "string") || token_is(s, i, "code"))
      propose(s, &s->fine, (Range){i, i + 1}, STR("int"));
    else if (token_is(s, i, "class"))
      propose(s, &s->fine, (Range){i, i + 1}, STR("def"));
    else if (text.data[0] == '"')
      propose(s, &s->fine, (Range){i, i + 1}, STR("\"a\""));
    else if (token_is(s, i, "."))
      propose(s, &s->fine, (Range){i, i + 1 + (i + 1 < s->tokens.count)}, STR(""));
  }
}

static bool needs_no_space(const Simplifier *s, size_t before, size_t after) {
  Str left = s->tokens.items[before].text, right = s->tokens.items[after].text;
  return (left.length == 1 && strchr("(<[", *left.data) && *right.data != '{') ||
         (right.length == 1 && strchr(")>],;", *right.data));
}

// The whole text without the dropped tokens, and without the stray spaces that edits leave.
static void propose_without(Simplifier *s, const bool *dropped) {
  Buffer text = {.arena = s->arena};
  for (size_t i = 0, kept = 0; i < s->tokens.count; i++) {
    Str token = s->tokens.items[i].text;
    if (dropped[i])
      continue;
    if (text.count && !needs_no_space(s, kept, i)) {
      Str before = s->tokens.items[i - 1].text;
      Str gap = {before.data + before.length, (size_t)(token.data - before.data) - before.length};
      const char *newline = memrchr(gap.data, '\n', gap.length);
      gap = newline ? str_from(gap, (size_t)(newline - gap.data)) : gap.length ? STR(" ") : gap;
      buffer_add(&text, gap);
    }
    buffer_add(&text, token);
    kept = i;
  }
  buffer_add_char(&text, '\n');
  if (text.count < s->text.length)
    VEC_PUSH(s->arena, s->steps, (Simplification){0, s->text.length, buffer_str(&text), NULL});
}

// Marks item `number` of the list in the brackets at `opener`. False if there is none.
static bool drop_item(const Simplifier *s, size_t opener, size_t number, bool *dropped) {
  size_t closer = s->tokens.items[opener].closer, first = opener + 1, end = first;
  for (; end < closer && (number || !token_is(s, end, ",")); end = skip_token(s, end)) {
    if (token_is(s, end, ",")) {
      number--;
      first = end;
    }
  }
  if (number || first >= end)
    return false;
  if (first == opener + 1) {
    // An instance in an expression keeps its empty brackets.
    bool is_all = end++ == closer, declares = token_is(s, opener - 2, "class") ||
                                              token_is(s, opener - 2, "multiclass") ||
                                              token_is(s, opener - 2, ":");
    first -= is_all && declares;
    end -= is_all && !declares;
  }
  memset(dropped + first, true, end - first);
  return true;
}

// A parameter can go only together with its arguments.
static void drop_parameters(Simplifier *s, size_t name) {
  for (size_t number = 0;; number++) {
    bool *dropped = ARENA_ARRAY(s->arena, bool, s->tokens.count);
    if (!drop_item(s, name + 1, number, dropped))
      return;
    for (size_t i = name + 1; i < s->tokens.count; i++)
      if (str_equal(s->tokens.items[i].text, s->tokens.items[name].text) && token_is(s, i + 1, "<"))
        drop_item(s, i + 1, number, dropped);
    propose_without(s, dropped);
  }
}

static void simplify_in_several_places(Simplifier *s) {
  bool *directives = ARENA_ARRAY(s->arena, bool, s->tokens.count + 2);
  propose_without(s, directives);
  for (size_t i = 0; i < s->tokens.count; i++) {
    if ((token_is(s, i, "class") || token_is(s, i, "multiclass")) && token_is(s, i + 2, "<"))
      drop_parameters(s, i + 1);
    bool opens = token_is(s, i + 1, "ifdef") || token_is(s, i + 1, "ifndef");
    if (token_is(s, i, "#") && (opens || token_is(s, i + 1, "endif")))
      memset(directives + i, true, 2 + opens);
  }
  propose_without(s, directives);
}

void tablegen_simplify(Arena *arena, const Case *input, Simplifications *steps) {
  Simplifier s = {arena, input->text, tokens_split(arena, input->text), steps, {0}};
  simplify_range(&s, (Range){0, s.tokens.count}, true, 0);
  if (s.text.length < SHORT_TEXT)
    simplify_in_several_places(&s);
  simplify_words(&s);
  VEC_FOR (step, &s.fine)
    VEC_PUSH(arena, steps, *step);
}
