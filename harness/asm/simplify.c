// Each step shortens the text, lowers a number or a register, or drops an option, so reduction
// ends.
#include "harness/asm/simplify.h"

#include <inttypes.h>
#include <stdlib.h>

#include "harness/asm/operands.h"
#include "harness/asm/program.h"

// Finer steps wait until dropping lines has made the case this small.
enum { MOST_STATEMENTS = 60 };
// Only so many of a string's characters are dropped one by one.
enum { LONGEST_STRING = 32 };

typedef struct Simplifier {
  Arena *arena;
  const Case *input;
  Simplifications *steps;
} Simplifier;

static void replace(const Simplifier *simplifier, Str part, Str replacement) {
  size_t start = (size_t)(part.data - simplifier->input->text.data);
  VEC_PUSH(simplifier->arena, simplifier->steps,
           (Simplification){start, start + part.length, replacement, NULL});
}

static Str between(const char *start, const char *end) {
  return (Str){start, (size_t)(end - start)};
}

static const char *end_of(Str text) {
  return text.data + text.length;
}

static bool has_word(Str rest, const char *word) {
  for (Token token; (token = operands_next(&rest)).kind != TOKEN_END;)
    if (str_is(token.text, word))
      return true;
  return false;
}

// The lowest free register of its kind that is below `name`, or NULL.
static const char *lower_register(Str text, Str name) {
  static const char *const KINDS[][4] = {
      {"$", "$2", "$3", "$4"}, {"$f", "$f0", "$f2", "$f4"}, {"$w", "$w0", "$w1", "$w2"}};
  Str prefix = name;
  while (is_digit(prefix.data[prefix.length - 1]))
    prefix.length--;
  for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
    bool is_named = !kind && !strchr("fw", name.data[1]) && !is_digit(name.data[1]);
    for (size_t i = 1; (is_named || str_is(prefix, KINDS[kind][0])) && i < COUNT_OF(*KINDS); i++) {
      const char *lower = KINDS[kind][i];
      if (!is_named && name.length == strlen(lower) && str_compare(name, str_of(lower)) <= 0)
        return NULL;
      if (!has_word(text, lower))
        return lower;
    }
  }
  return NULL;
}

static const char *shorter_name(Str text, Str name) {
  static const char *const SHORT[] = {"x", "y", "z"};
  for (size_t i = 0; name.length > 1 && !is_digit(name.data[0]) && i < COUNT_OF(SHORT); i++)
    if (!has_word(text, SHORT[i]))
      return SHORT[i];
  return NULL;
}

// Everywhere at once, so that two uses of one register or symbol stay the same.
static Str with_simpler_word(Arena *arena, Str text, Token word) {
  const char *simpler =
      word.kind == TOKEN_NAME ? shorter_name(text, word.text) : lower_register(text, word.text);
  Buffer out = {.arena = arena};
  if (simpler)
    operands_rename(text, word.text, str_of(simpler), &out);
  return simpler ? buffer_str(&out) : text;
}

static void simplify_number(const Simplifier *simplifier, Str number) {
  char *end;
  uint64_t value = strtoull(number.data, &end, 0);
  if (end != end_of(number)) {
    if (!str_is(number, "1.1"))
      replace(simplifier, number, STR("1.1"));
    return;
  }
  uint64_t top_bit = value ? 1ULL << (63 - __builtin_clzll(value)) : 0;
  uint64_t smaller[] = {0, 1, 0x8000, 0x10000, top_bit, top_bit >> 1};
  for (size_t i = 0; i < COUNT_OF(smaller); i++)
    if (smaller[i] < value)
      replace(simplifier, number,
              str_of(str_format(simplifier->arena, smaller[i] < 256 ? "%" PRIu64 : "%#" PRIx64,
                                smaller[i])));
}

static bool is_one_of(Token token, const char *characters) {
  return token.kind == TOKEN_OTHER && strchr(characters, token.text.data[0]);
}

// Takes a number, a name or a whole bracket, and returns it; empty if there is none.
static Str take_term(Str *rest) {
  Token token = operands_next(rest);
  const char *start = token.text.data;
  for (int depth = is_one_of(token, "("); depth && token.kind != TOKEN_END;) {
    token = operands_next(rest);
    depth += is_one_of(token, "(") - is_one_of(token, ")");
  }
  bool is_term = token.kind == TOKEN_NUMBER || token.kind == TOKEN_NAME ||
                 token.kind == TOKEN_STRING || is_one_of(token, ")");
  return between(start, is_term ? rest->data : start);
}

// Takes a binary operator and any unary ones after it. Returns whether there was one.
static bool take_operators(Str *rest) {
  const char *start = rest->data;
  for (Str ahead = *rest; is_one_of(operands_next(&ahead), "+-*/%|&^<>=!~");)
    *rest = ahead;
  return rest->data != start;
}

// `rest` starts with a term: it goes with the operator on either side, or loses what it can spare.
static void simplify_term(const Simplifier *simplifier, Str rest) {
  Str term = take_term(&rest), inside = term;
  if (term.length > 2 && (term.data[0] == '(' || term.data[0] == '"'))
    inside = str_slice(term, 1, term.length - 1);
  if (term.length > 2 && term.data[0] == '(') {
    bool is_base = operands_next(&(Str){inside.data, inside.length}).kind == TOKEN_REGISTER;
    replace(simplifier, term, is_base ? STR("") : inside);
  }
  for (size_t i = 0;
       term.length > 2 && term.data[0] == '"' && i < inside.length && i < LONGEST_STRING; i++)
    replace(simplifier, str_slice(inside, i, i + 1), STR(""));
  if (!term.length || !take_operators(&rest))
    return;
  const char *second = rest.data;
  if (!take_term(&rest).length)
    return;
  replace(simplifier, between(end_of(term), rest.data), STR(""));
  replace(simplifier, between(term.data, second), STR(""));
}

static void drop_parts(const Simplifier *simplifier, Str operands) {
  Str rest = operands;
  for (Token token, previous = {0}; (token = operands_next(&rest)).kind != TOKEN_END;
       previous = token) {
    bool follows_value =
        previous.kind == TOKEN_NAME || previous.kind == TOKEN_NUMBER || is_one_of(previous, ")");
    if (token.kind == TOKEN_OPERATOR || (is_one_of(token, "-~!+") && !follows_value))
      replace(simplifier, token.text, STR(""));
    else if (is_one_of(token, ","))
      replace(simplifier, between(token.text.data, end_of(operands)), STR(""));
    else
      simplify_term(simplifier, between(token.text.data, end_of(operands)));
  }
}

// The generator ends each name in the number of its case.
static void drop_name_endings(const Simplifier *simplifier) {
  Str text = simplifier->input->text;
  Buffer out = {.arena = simplifier->arena};
  for (size_t i = 0; i < text.length; i++) {
    if (i && is_digit(text.data[i - 1]) && text.data[i] == '_' && is_digit(text.data[i + 1]))
      i += strspn(text.data + i + 1, "0123456789");
    else
      buffer_add_char(&out, text.data[i]);
  }
  if (out.count < text.length)
    replace(simplifier, text, buffer_str(&out));
}

// Registers and symbols: all at once, which usually works and saves rounds, and then each by
// itself.
static void simplify_words(const Simplifier *simplifier, const Statements *statements) {
  Arena *arena = simplifier->arena;
  Str text = simplifier->input->text, all = text;
  StrVec singles = {0};
  Map seen = {0};
  VEC_FOR (statement, statements) {
    bool has_keywords = statement->kind == STATEMENT_QUIET || statement->kind == STATEMENT_SECTION;
    Str rest = statement_operands(statement);
    for (Token token; (token = operands_next(&rest)).kind != TOKEN_END;) {
      if ((token.kind != TOKEN_REGISTER && (token.kind != TOKEN_NAME || has_keywords)) ||
          map_find(&seen, token.text))
        continue;
      map_entry(arena, &seen, token.text);
      all = with_simpler_word(arena, all, token);
      VEC_PUSH(arena, &singles, with_simpler_word(arena, text, token));
    }
  }
  if (all.data != text.data)
    replace(simplifier, text, all);
  VEC_FOR (single, &singles)
    if (single->data != text.data)
      replace(simplifier, text, *single);
}

static void simplify_numbers(const Simplifier *simplifier, Str operands) {
  for (Token token; (token = operands_next(&operands)).kind != TOKEN_END;)
    if (token.kind == TOKEN_NUMBER)
      simplify_number(simplifier, token.text);
}

static void change_options(const Simplifier *simplifier, CaseOptions options) {
  VEC_PUSH(simplifier->arena, simplifier->steps,
           (Simplification){.options = arena_copy(simplifier->arena, &options, sizeof options)});
}

static void drop_each_ase(const Simplifier *simplifier, CaseOptions options) {
  const char *all = options.ase;
  for (Str rest = str_of(all); strchr(all, ',') && rest.length;) {
    Str ase = str_cut(&rest, ',');
    Str before = between(all, ase.data - !rest.length);
    options.ase = str_format(simplifier->arena, "%.*s%.*s", STR_ARG(before), STR_ARG(rest));
    change_options(simplifier, options);
  }
}

static void simplify_options(const Simplifier *simplifier) {
  const CaseOptions *given = simplifier->input->options;
  CaseOptions fewer = *given;
  fewer.deep = false;
  if (given->deep)
    change_options(simplifier, fewer);
  fewer = *given;
  // All at once, then all but the CPU and the ABI, then one at a time.
  fewer.endian = fewer.fp = fewer.ase = NULL;
  fewer.pic = fewer.no_abicalls = false;
  CaseOptions none = fewer;
  none.cpu = none.abi = NULL;
  if (given->cpu || given->abi)
    change_options(simplifier, none);
  if (given->endian || given->fp || given->ase || given->pic || given->no_abicalls)
    change_options(simplifier, fewer);
  const char **texts[] = {&fewer.ase, &fewer.fp, &fewer.endian, &fewer.cpu, &fewer.abi};
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    fewer = *given;
    bool was_given = *texts[i];
    *texts[i] = NULL;
    // Without its ABI, a 64-bit CPU would be a target that LLVM has no equivalent of.
    if (texts[i] == &fewer.abi && was_given && strcmp(given->abi, "o32") != 0)
      fewer.cpu = NULL;
    if (was_given)
      change_options(simplifier, fewer);
  }
  fewer = *given;
  fewer.pic = fewer.no_abicalls = false;
  if (given->pic || given->no_abicalls)
    change_options(simplifier, fewer);
  if (given->ase)
    drop_each_ase(simplifier, *given);
}

// Every statement on a line of its own, without comments; lines can then be dropped one by one.
static void tidy(const Simplifier *simplifier, const Statements *statements) {
  Buffer text = {.arena = simplifier->arena};
  VEC_FOR (statement, statements) {
    buffer_add(&text, statement->text);
    buffer_add_char(&text, '\n');
  }
  if (!str_equal(buffer_str(&text), simplifier->input->text))
    replace(simplifier, simplifier->input->text, buffer_str(&text));
}

// A block's body in place of the block.
static void unwrap(const Simplifier *simplifier, const Statement *block) {
  Str body = block->text;
  str_cut(&body, '\n');
  const char *last = body.length ? memrchr(body.data, '\n', body.length) : NULL;
  if (last)
    replace(simplifier, block->text, between(body.data, last));
}

void asm_simplify(Arena *arena, const Case *input, Simplifications *steps) {
  Simplifier simplifier = {arena, input, steps};
  AsmTarget target;
  if (asm_target_parse(arena, ASM_TARGET_NAMES(input->options), &target))
    return;
  Statements statements = {0};
  statements_split(arena, &target, input->text, 0, false, &statements);
  if (!str_ends_with(str_of(input->name), STR(".S")))
    tidy(&simplifier, &statements);
  if (statements.count > MOST_STATEMENTS)
    return;
  simplify_options(&simplifier);
  simplify_words(&simplifier, &statements);
  drop_name_endings(&simplifier);
  VEC_FOR (statement, &statements) {
    if (str_contains(statement->text, STR("\n"))) {
      unwrap(&simplifier, statement);
    } else if (statement->kind != STATEMENT_LABEL) {
      drop_parts(&simplifier, statement_operands(statement));
      simplify_numbers(&simplifier, statement_operands(statement));
    }
  }
}
