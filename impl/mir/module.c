// Finds an IR module's globals and metadata, and a function's values and blocks when they are first
// asked for.
#include "impl/mir/parser.h"

// A word, a string or one other character. `sigil` is the %, @, ! or # before a name.
typedef struct Token {
  char sigil;
  bool is_quoted, starts_line;
  Str text; // empty at the end
} Token;

typedef struct Lexer {
  const char *at, *end;
  Token token;
} Lexer;

static const char *line_end(const char *at, const char *end) {
  const char *newline = memchr(at, '\n', (size_t)(end - at));
  return newline ? newline : end;
}

static void next(Lexer *lexer) {
  const char *at = lexer->at, *end = lexer->end;
  Token token = {0};
  while (at < end && ((unsigned char)*at <= ' ' || *at == ';')) {
    token.starts_line |= *at == '\n';
    at = *at == ';' ? line_end(at, end) : at + 1;
  }
  if (at < end && (*at == '%' || *at == '@' || *at == '!' || *at == '#') &&
      (at[1] == '"' || char_is(at[1], CHAR_NAME)))
    token.sigil = *at++;
  const char *close = at < end && *at == '"' ? memchr(at + 1, '"', (size_t)(end - at - 1)) : NULL;
  if (close) {
    token.is_quoted = true;
    token.text = (Str){at + 1, (size_t)(close - at - 1)};
  } else {
    token.text = at < end && char_is(*at, CHAR_NAME) ? span_of(at, CHAR_NAME) : (Str){at, at < end};
  }
  lexer->at = close ? close + 1 : at + token.text.length;
  lexer->token = token;
}

static bool is_end(const Token *token) {
  return !token->text.length && !token->is_quoted;
}

static char punctuation(const Token *token) {
  return token->sigil || token->is_quoted || token->text.length != 1 ? 0 : *token->text.data;
}

static bool is_word(const Token *token, const char *word) {
  return !token->sigil && !token->is_quoted && str_is(token->text, word);
}

static bool is_any_word(const Token *token, const char *const *words) {
  if (token->sigil || token->is_quoted)
    return false;
  for (; *words; words++)
    if (token->text.length && **words == *token->text.data && str_is(token->text, *words))
      return true;
  return false;
}

static bool is_numbered(const Token *token) {
  return !token->is_quoted && token->text.length &&
         span_of(token->text.data, CHAR_DIGIT).length == token->text.length;
}

static int nesting_change(const Token *token) {
  char c = punctuation(token);
  return (c == '(' || c == '[' || c == '{' || c == '<') -
         (c == ')' || c == ']' || c == '}' || c == '>');
}

static bool is_followed_by(const Lexer *lexer, char c) {
  const char *at = lexer->at;
  while (at < lexer->end && (*at == ' ' || *at == '\t'))
    at++;
  return at < lexer->end && *at == c;
}

static Str name_of(Arena *arena, const Token *token) {
  Buffer decoded = {.arena = arena};
  return token->is_quoted ? mir_unescape(&decoded, token->text) : token->text;
}

static IrGlobal *add_global(IrModule *module, const Token *name) {
  IrGlobal *global = ARENA_NEW(module->arena, IrGlobal);
  if (is_numbered(name))
    int_map_entry(module->arena, &module->slots, mir_field_number(name->text))->value = global;
  else
    map_put(module->arena, &module->names, name_of(module->arena, name), global);
  return global;
}

static IrGlobal *index_function(IrModule *module, Lexer *lexer) {
  bool is_definition = is_word(&lexer->token, "define");
  while (!is_end(&lexer->token) && lexer->token.sigil != '@')
    next(lexer);
  IrGlobal *function = add_global(module, &lexer->token);
  function->is_function = true;
  function->parameters = is_definition ? lexer->at : NULL;
  function->end = module->end;
  return function;
}

void ir_index(IrModule *module, Str text) {
  module->exists = true;
  module->end = text.data + text.length;
  Lexer lexer = {.at = text.data, .end = module->end};
  IrGlobal *function = NULL;
  const char *sign = text.data;
  for (next(&lexer); !is_end(&lexer.token); next(&lexer)) {
    Token token = lexer.token;
    if (is_word(&token, "define") || is_word(&token, "declare")) {
      if (function)
        function->end = token.text.data;
      function = index_function(module, &lexer);
    } else if (token.sigil == '@' && is_followed_by(&lexer, '=')) {
      add_global(module, &token);
    } else if (token.sigil == '!' && is_numbered(&token) && is_followed_by(&lexer, '=')) {
      next(&lexer);
      int_map_entry(module->arena, &module->metadata, mir_field_number(token.text))->value =
          (void *)lexer.at;
    }
    // The rest of a line defines nothing unless it has one of these signs.
    if (lexer.at > sign && lexer.at < lexer.end) {
      sign = lexer.at + strcspn(lexer.at, "=@\n");
      lexer.at = *sign == '\n' ? sign : lexer.at;
    }
  }
}

bool ir_metadata(const IrModule *module, uint32_t number, Str *kind) {
  Lexer lexer = {.at = int_map_get(&module->metadata, number), .end = module->end};
  if (!lexer.at || !kind)
    return lexer.at;
  next(&lexer);
  if (is_word(&lexer.token, "distinct"))
    next(&lexer);
  *kind = lexer.token.sigil ? lexer.token.text : STR("");
  return true;
}

typedef struct Indexer {
  Lexer lexer;
  Arena *arena;
  IrGlobal *function;
  uint64_t next_slot;
} Indexer;

// The maps hold pointers into this.
static const IrLocal locals[] = {IR_NOTHING, IR_BLOCK, IR_ALLOCA, IR_VALUE, IR_NON_POINTER};

// Without a name, it takes the next slot. Slots count from 0 whatever numbers the text skips.
static void add_local(Indexer *indexer, const Token *name, IrLocal local) {
  void *value = (void *)&locals[local];
  if (name && !is_numbered(name) && name->text.length)
    map_put(indexer->arena, &indexer->function->names, name_of(indexer->arena, name), value);
  else
    int_map_entry(indexer->arena, &indexer->function->slots, indexer->next_slot++)->value = value;
}

static bool is_number_type(const Token *token) {
  static const char *const floats[] = {"half", "float", "double", NULL};
  return !token->sigil && token->text.length > 1 &&
         ((token->text.data[0] == 'i' && char_is(token->text.data[1], CHAR_DIGIT)) ||
          is_any_word(token, floats));
}

// What a value is, by the first token of its type.
static IrLocal local_of_type(const Lexer *lexer) {
  Lexer after = *lexer;
  next(&after);
  bool is_typed_pointer = punctuation(&after.token) == '*' || punctuation(&after.token) == '(' ||
                          is_word(&after.token, "addrspace");
  return is_number_type(&lexer->token) && !is_typed_pointer ? IR_NON_POINTER : IR_VALUE;
}

static void index_parameters(Indexer *indexer) {
  Lexer *lexer = &indexer->lexer;
  next(lexer);
  do {
    next(lexer);
    if (punctuation(&lexer->token) == ')')
      return;
    IrLocal local = local_of_type(lexer);
    Token last = lexer->token;
    size_t length = 0;
    for (int depth = 0; !is_end(&lexer->token); next(lexer), length++) {
      depth += nesting_change(&lexer->token);
      if (depth < 0 || (!depth && punctuation(&lexer->token) == ','))
        break;
      last = lexer->token;
    }
    if (!is_word(&last, "..."))
      add_local(indexer, length > 1 && last.sigil == '%' ? &last : NULL, local);
  } while (punctuation(&lexer->token) == ',');
}

// What the instruction whose opcode is at hand gives; IR_NOTHING if no value.
static IrLocal result_of(const Lexer *at_opcode) {
  static const char *const without_result[] = {
      "store",       "br",         "ret",        "fence",    "switch", "resume",
      "unreachable", "indirectbr", "cleanupret", "catchret", NULL};
  static const char *const arithmetic[] = {
      "add",      "sub",           "mul",           "udiv",        "sdiv",   "urem",
      "srem",     "shl",           "lshr",          "ashr",        "and",    "or",
      "xor",      "icmp",          "fcmp",          "zext",        "sext",   "trunc",
      "ptrtoint", "fadd",          "fsub",          "fmul",        "fdiv",   "fneg",
      "fpext",    "fptrunc",       "fptosi",        "fptoui",      "sitofp", "uitofp",
      "cmpxchg",  "insertelement", "shufflevector", "insertvalue", NULL};
  static const char *const calls[] = {"call",   "tail",   "musttail", "notail",
                                      "invoke", "callbr", NULL};
  Lexer lexer = *at_opcode;
  if (is_word(&lexer.token, "alloca"))
    return IR_ALLOCA;
  if (is_any_word(&lexer.token, without_result))
    return IR_NOTHING;
  if (is_word(&lexer.token, "load") || is_word(&lexer.token, "phi")) {
    next(&lexer);
    return local_of_type(&lexer);
  }
  if (!is_any_word(&lexer.token, calls))
    return is_any_word(&lexer.token, arithmetic) ? IR_NON_POINTER : IR_VALUE;
  for (next(&lexer); !is_end(&lexer.token) && !lexer.token.sigil && !lexer.token.starts_line;
       next(&lexer)) {
    if (is_word(&lexer.token, "void"))
      return IR_NOTHING;
    if (is_word(&lexer.token, "ptr") || is_word(&lexer.token, "asm"))
      break;
  }
  return IR_VALUE;
}

// Moves to the first token of the next instruction or label, or to the function's `}`. An
// instruction ends with its line, unless brackets are open or the next line plainly goes on.
static void skip_instruction(Lexer *lexer) {
  static const char *const continuations[] = {"to", "unwind", "cleanup", "catch", "filter", NULL};
  for (int depth = nesting_change(&lexer->token); !is_end(&lexer->token);) {
    bool after_comma = punctuation(&lexer->token) == ',';
    next(lexer);
    const Token *token = &lexer->token;
    if (!depth && is_followed_by(lexer, token->sigil == '%' ? '=' : ':'))
      return;
    if (!depth && token->starts_line && !after_comma && !is_any_word(token, continuations) &&
        (token->sigil == '#' || (!token->sigil && char_is(*token->text.data, CHAR_LETTER))))
      return;
    depth += nesting_change(token);
    if (depth < 0)
      return;
  }
}

static void index_body(Indexer *indexer) {
  static const char *const terminators[] = {"br",         "ret",      "switch",      "unreachable",
                                            "invoke",     "resume",   "indirectbr",  "callbr",
                                            "cleanupret", "catchret", "catchswitch", NULL};
  Lexer *lexer = &indexer->lexer;
  const Token *token = &lexer->token;
  bool in_block = false;
  for (next(lexer); !is_end(token) && punctuation(token) != '}';) {
    Token first = *token;
    bool is_label = !first.sigil && is_followed_by(lexer, ':');
    bool is_named = first.sigil == '%' && is_followed_by(lexer, '=');
    if (is_label || !in_block)
      add_local(indexer, is_label ? &first : NULL, IR_BLOCK);
    in_block = true;
    if (is_label || is_named) {
      next(lexer);
      next(lexer);
    }
    if (is_label)
      continue;
    IrLocal result = token->sigil == '#' ? IR_NOTHING : result_of(lexer);
    if (is_named || result)
      add_local(indexer, is_named ? &first : NULL, result ? result : IR_VALUE);
    in_block = !is_any_word(token, terminators);
    skip_instruction(lexer);
  }
}

// Prefix and prologue data may have braces too, and then the body's is the one that ends a line.
static void skip_to_body(Lexer *lexer) {
  bool has_data = false;
  for (; !is_end(&lexer->token); next(lexer)) {
    has_data |= is_word(&lexer->token, "prefix") || is_word(&lexer->token, "prologue");
    if (punctuation(&lexer->token) == '{' && (!has_data || is_followed_by(lexer, '\n')))
      return;
  }
}

static void index_locals(IrModule *module, IrGlobal *function) {
  if (!function->parameters)
    return;
  Indexer indexer = {
      {.at = function->parameters, .end = function->end}, module->arena, function, 0};
  function->parameters = NULL;
  index_parameters(&indexer);
  skip_to_body(&indexer.lexer);
  index_body(&indexer);
}

IrGlobal *ir_add_stand_in(IrModule *module, Str name) {
  IrGlobal *function = ARENA_NEW(module->arena, IrGlobal);
  map_put(module->arena, &module->names, name, function);
  function->is_function = true;
  map_put(module->arena, &function->names, STR("entry"), (void *)&locals[IR_BLOCK]);
  return function;
}

IrLocal ir_named_local(IrModule *module, IrGlobal *function, Str name) {
  index_locals(module, function);
  const IrLocal *local = map_get(&function->names, name);
  return local ? *local : IR_NOTHING;
}

IrLocal ir_numbered_local(IrModule *module, IrGlobal *function, uint32_t slot) {
  index_locals(module, function);
  const IrLocal *local = int_map_get(&function->slots, slot);
  return local ? *local : IR_NOTHING;
}
