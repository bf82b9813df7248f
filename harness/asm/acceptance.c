// Findings from failures: statements that only some tools reject, crashes and hangs.
#include "harness/asm/contents.h"
#include "harness/asm/operands.h"

static bool contains_any(Str text, const char *const *parts) {
  for (; *parts; parts++)
    if (str_contains(text, str_of(*parts)))
      return true;
  return false;
}

static bool is_letter(char c) {
  return (unsigned)((c | 0x20) - 'a') < 26;
}

void add_message_words(Str message, Buffer *out) {
  enum { MOST_WORDS = 7 };
  const char *hint = memmem(message.data, message.length, ", did you mean", 14);
  if (hint)
    message.length = (size_t)(hint - message.data);
  if (str_starts_with(message, STR("opcode not supported")))
    message = str_cut(&message, ':');
  if (str_starts_with(message, STR("Undefined temporary symbol")))
    message = STR("undefined temporary symbol");
  bool quoted = false;
  for (int words = 0; message.length && words < MOST_WORDS;) {
    Str word = str_cut(&message, ' ');
    bool opens = word.length && strchr("`'\"", word.data[0]);
    bool was_quoted = quoted || opens;
    quoted = was_quoted && !memchr(word.data + opens, '\'', word.length - opens) &&
             !memchr(word.data + opens, '"', word.length - opens);
    while (word.length && strchr(".,:;!", word.data[word.length - 1]))
      word.length--;
    bool is_plain = word.length && !was_quoted;
    for (size_t i = 0; i < word.length; i++)
      is_plain &= is_letter(word.data[i]) || word.data[i] == '-' || word.data[i] == '\'' ||
                  (!i && word.data[i] == '.');
    if (!is_plain)
      continue;
    buffer_add_char(out, ' ');
    buffer_add(out, word);
    words++;
  }
}

// The tool does not know the mnemonic, or not on this target.
static bool is_about_the_mnemonic(Str message) {
  return contains_any(message,
                      (const char *const[]){"unknown instruction", "unrecognized opcode",
                                            "requires a CPU feature", "not supported on", NULL});
}

// The message could be about any operand, so the operands' kinds tell faults apart.
static bool is_vague(Str message) {
  return str_contains(message, STR("invalid operand"));
}

// The spelling that the error points at, if it is one that a tool may lack wherever it stands.
static const char *unusual_spelling(Arena *arena, const Statement *statement,
                                    const Failure *failure) {
  static const char *const RARE_REGISTERS[] = {"$ta", "$kt", "$AT", "$pc", "$cc"};
  Str rest = failure->column && failure->column <= statement->text.length
                 ? str_from(statement->text, failure->column - 1)
                 : statement_operands(statement);
  Token previous = {0};
  for (Token token; (token = operands_next(&rest)).kind != TOKEN_END; previous = token) {
    if (failure->column && str_is(token.text, ","))
      break;
    for (size_t i = 0;
         failure->column && token.kind == TOKEN_REGISTER && i < COUNT_OF(RARE_REGISTERS); i++)
      if (str_starts_with(token.text, str_of(RARE_REGISTERS[i])))
        return str_format(arena, "the register name %s", RARE_REGISTERS[i]);
    if (failure->column && token.kind == TOKEN_NAME && token.text.data[0] == '$' &&
        !previous.text.length)
      return "a $ symbol as an address";
    if (str_is(previous.text, "(") && str_starts_with(token.text, STR("$f")) &&
        is_digit(token.text.data[2]))
      return "an FPU register as a base";
  }
  return NULL;
}

// The tool knows the statement and holds it to be wrong, which the others may fail to notice.
static bool is_a_check(Str message) {
  return contains_any(message, (const char *const[]){"range", "immediate", "align", "must", "-bit",
                                                     "already", "redefin", "Undefined", "undefined",
                                                     "$at", NULL});
}

// What failed. Directives fail each in its own code, and instructions in code that they share.
static void add_subject(Comparison *comparison, const Statement *statement, Str message,
                        Buffer *out) {
  Str operands = statement_operands(statement);
  if (statement->kind == STATEMENT_EXPANSION) {
    buffer_add_text(out, " in an expansion");
  } else if (str_starts_with(statement->text, STR("."))) {
    const char *directive = statement_construct(comparison->arena, statement);
    buffer_format(out, " %s", directive);
    bool has_option = !strcmp(directive, ".module") || !strcmp(directive, ".option") ||
                      (!strcmp(directive, ".set") && statement->kind == STATEMENT_QUIET);
    Str option = operands_next(&operands).text;
    if (has_option)
      buffer_format(out, " %.*s", STR_ARG(option));
  } else if (statement->kind == STATEMENT_INSTRUCTION && is_vague(message)) {
    buffer_add_char(out, ' ');
    operands_shape(operands, out);
  }
  if (statement->kind == STATEMENT_INSTRUCTION && statement->mode.micromips &&
      is_about_the_mnemonic(message))
    buffer_add_text(out, " in microMIPS");
}

static const Failure *failure_of(const Comparison *comparison, unsigned tool, int64_t statement) {
  const Assembly *assembly = &comparison->assemblies[tool];
  return statement == NO_STATEMENT ? &assembly->stray : &assembly->failures[statement];
}

// Whether GNU as and LLVM say the same of a statement: they give it the same code, or both lack
// its mnemonic, or both find fault with its operands.
static bool concur(Comparison *comparison, int64_t statement, unsigned gas, unsigned llvm) {
  const Failure *of_gas = failure_of(comparison, gas, statement),
                *of_llvm = failure_of(comparison, llvm, statement);
  if (statement == NO_STATEMENT)
    return true;
  if (of_gas->status)
    return is_about_the_mnemonic(of_gas->message) == is_about_the_mnemonic(of_llvm->message) &&
           !unusual_spelling(comparison->arena, statement_of(comparison, statement), of_llvm);
  ToolSet both = 1U << gas | 1U << llvm;
  return (tools_with_piece(comparison, statement) & both) != both ||
         !statement_differs(comparison, statement, layout_of(comparison, gas),
                            layout_of(comparison, llvm));
}

static ToolSet blame_acceptance(Comparison *comparison, int64_t statement, ToolSet accepting,
                                ToolSet rejecting, Str message, const char **reason) {
  ToolSet ours = tools_of_family(comparison, FAMILY_OURS);
  ToolSet gas = tools_of_family(comparison, FAMILY_GAS);
  ToolSet llvm = tools_of_family(comparison, FAMILY_LLVM);
  *reason = "GNU as and LLVM, which are independent, agree with each other.";
  ToolSet others = accepting == ours ? rejecting : rejecting == ours ? accepting : 0;
  if (others & gas && others & llvm)
    return concur(comparison, statement, first_tool(others & gas), first_tool(others & llvm)) ? ours
                                                                                              : 0;
  *reason = "Another version of the same tool sides with the rest.";
  for (int i = 0; i < 2; i++) {
    ToolSet odd = i ? accepting : rejecting, rest = i ? rejecting : accepting;
    if ((!(odd & ~llvm) && rest & llvm) || (!(odd & ~gas) && rest & gas))
      return odd;
  }
  *reason = "The other tools give the statement a meaning, and the message names no fault in it.";
  return !(rejecting & ~llvm) && accepting & ours && accepting & gas && !is_a_check(message)
             ? rejecting
             : 0;
}

static void add_failure_panes(Comparison *comparison, Finding *finding, int64_t statement,
                              ToolSet accepting, ToolSet failing) {
  if (!wants_panes(comparison, finding))
    return;
  FOR_TOOL (tool, accepting | failing) {
    Str message = failure_of(comparison, tool, statement)->message;
    if (failing >> tool & 1)
      add_pane(comparison, finding, 1U << tool, message);
    else if (statement == NO_STATEMENT)
      add_pane(comparison, finding, 1U << tool, STR("(accepted)"));
    else
      add_unit_pane(comparison, finding, 1U << tool, (Unit){statement, statement});
  }
}

static void report_acceptance(Comparison *comparison, int64_t statement, ToolSet accepting,
                              ToolSet rejecting) {
  // An outside tool's words, if there are any, so that the cause outlives changes to ours.
  ToolSet outside = rejecting & ~tools_of_family(comparison, FAMILY_OURS);
  const Failure *failure =
      failure_of(comparison, first_tool(outside ? outside : rejecting), statement);
  Str message = failure->message;
  const char *reason;
  ToolSet blame = blame_acceptance(comparison, statement, accepting, rejecting, message, &reason);
  Buffer cause = {.arena = comparison->arena};
  if (blame != rejecting) {
    buffer_add_text(&cause, family_names(comparison, accepting));
    buffer_add_text(&cause, " accepts");
  } else {
    buffer_add_text(&cause, "rejects");
  }
  const Statement *source = statement == NO_STATEMENT ? NULL : statement_of(comparison, statement);
  bool may_be_spelling =
      source && source->kind == STATEMENT_INSTRUCTION && !is_about_the_mnemonic(message);
  const char *spelling =
      may_be_spelling ? unusual_spelling(comparison->arena, source, failure) : NULL;
  if (spelling) {
    buffer_format(&cause, " %s", spelling);
  } else {
    if (source)
      add_subject(comparison, source, message, &cause);
    add_message_words(message, &cause);
  }
  Finding *finding =
      report_finding(comparison, statement, VERDICT_ACCEPTANCE, blame, buffer_text(&cause));
  if (!comparison->explain)
    return;
  summarise(comparison, finding, "Accepted by %s, but rejected by %s: %.*s",
            tool_names(comparison, accepting), tool_names(comparison, rejecting), STR_ARG(message));
  if (blame)
    add_evidence(comparison, finding, "%s", reason);
  add_failure_panes(comparison, finding, statement, accepting, rejecting);
}

// The line of a crash's messages that says what went wrong, if there is one.
static Str last_words(Str messages) {
  static const char *const OPENINGS[] = {"LLVM ERROR: ", "Internal error", "Assertion "};
  for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
    const char *found =
        messages.length ? memmem(messages.data, messages.length, OPENINGS[i], strlen(OPENINGS[i]))
                        : NULL;
    if (found) {
      messages = str_from(messages, (size_t)(found - messages.data));
      return str_cut(&messages, '\n');
    }
  }
  return STR("");
}

static const char *breakdown_cause(const Comparison *comparison, int64_t number,
                                   const Failure *failure) {
  Str words = failure->status == TOOL_TIMEOUT ? STR("") : last_words(failure->message);
  Buffer cause = {.arena = comparison->arena};
  buffer_add_text(&cause, failure->status == TOOL_TIMEOUT ? "hangs" : "dies");
  size_t bare = cause.count;
  if (!str_starts_with(words, STR("Internal error")))
    add_message_words(words, &cause);
  if (number == NO_STATEMENT || cause.count > bare)
    return buffer_text(&cause);
  // Without words of its own, a crash is known by the statement that causes it.
  const Statement *statement = statement_of(comparison, number);
  const char *construct = statement_construct(comparison->arena, statement);
  Buffer shape = {.arena = comparison->arena};
  operands_shape(statement_operands(statement), &shape);
  Str last = {0};
  for (Str rest = buffer_str(&shape); rest.length;)
    last = str_cut(&rest, ',');
  bool is_branch = construct[0] == 'b' && (str_is(last, "imm") || str_is(last, "sym"));
  // Relocations are made by code that all instructions share.
  const char *subject = is_branch                             ? "a branch"
                        : str_starts_with(last, STR("reloc")) ? "an operand"
                                                              : construct;
  buffer_format(&cause, " on %s", subject);
  if (statement->kind == STATEMENT_INSTRUCTION)
    buffer_format(&cause, " %.*s", STR_ARG(last));
  return buffer_text(&cause);
}

// Reports the first of the `broken` tools, with its other versions that break in the same way, and
// returns them.
static ToolSet report_breakdown(Comparison *comparison, int64_t number, ToolSet broken,
                                ToolSet accepting) {
  const Assembler *first = comparison->assemblies[first_tool(broken)].tool;
  const Failure *failure = failure_of(comparison, first_tool(broken), number);
  const char *cause = breakdown_cause(comparison, number, failure);
  ToolSet alike = 0;
  FOR_TOOL (tool, broken & tools_of_family(comparison, first->kind->family))
    if (!strcmp(cause, breakdown_cause(comparison, number, failure_of(comparison, tool, number))))
      alike |= 1U << tool;
  bool hung = failure->status == TOOL_TIMEOUT;
  Finding *finding =
      report_finding(comparison, number, hung ? VERDICT_TIMEOUT : VERDICT_CRASH, alike, cause);
  Str words = last_words(failure->message);
  if (hung)
    summarise(comparison, finding, "It does not finish within %g seconds.", first->limits.seconds);
  else
    summarise(comparison, finding, "It crashes%s%.*s", words.length ? ": " : ".", STR_ARG(words));
  add_failure_panes(comparison, finding, number, accepting, alike);
  return alike;
}

// A rejected directive leaves its names undefined or undeclared, which would show again in every
// statement that uses them.
static void taint_names(Comparison *comparison, const Statement *statement, ToolSet failing) {
  if (statement->kind == STATEMENT_INSTRUCTION || statement->kind == STATEMENT_DATA ||
      statement->kind == STATEMENT_LABEL || comparison->program->is_batch)
    return;
  bool assigns = statement->kind == STATEMENT_ASSIGNMENT;
  Str rest = assigns ? statement->word : statement_operands(statement), name;
  while (operands_next_name(&rest, &name)) {
    if (is_digit(name.data[0]) || str_is(name, "."))
      continue;
    FOR_TOOL (tool, failing)
      map_put(comparison->arena, &comparison->tainted[tool], name, comparison);
    comparison->has_taint |= failing;
  }
}

static bool same_isa(const Mode *a, const Mode *b) {
  return a->cpu == b->cpu && a->micromips == b->micromips && a->mips16 == b->mips16;
}

// After a rejected `.set mips16` or `.set arch=`, a tool reads what follows as other code.
static void taint_mode(Comparison *comparison, size_t number, ToolSet failing) {
  const Statement *setting = statement_of(comparison, number);
  size_t count = comparison->program->statements.count;
  for (size_t i = number + 1; str_is(setting->word, ".set") && i < count &&
                              statement_of(comparison, i)->owner == setting->owner &&
                              !same_isa(&statement_of(comparison, i)->mode, &setting->mode) &&
                              same_isa(&statement_of(comparison, i)->mode, &setting[1].mode);
       i++) {
    if (!comparison->astray)
      comparison->astray = ARENA_ARRAY(comparison->arena, ToolSet, count);
    comparison->astray[i] |= failing;
  }
}

static void compare_failures(Comparison *comparison, int64_t statement, ToolSet able) {
  ToolSet rejecting = 0, broken = 0;
  for (unsigned tool = 0; tool < comparison->count; tool++) {
    ToolStatus status = failure_of(comparison, tool, statement)->status;
    if (status)
      *(status == TOOL_REJECTED ? &rejecting : &broken) |= 1U << tool;
  }
  ToolSet accepting = able & ~(rejecting | broken);
  if (!(rejecting | broken))
    return;
  if (statement != NO_STATEMENT && statement_of(comparison, statement)->owner == NO_OWNER)
    return;
  comparison->doubts_a_run |=
      statement != NO_STATEMENT && statement_of(comparison, statement)->is_run;
  for (ToolSet left = broken; left;)
    left &= ~report_breakdown(comparison, statement, left, accepting);
  if (statement != NO_STATEMENT) {
    ToolSet astray = comparison->astray ? comparison->astray[statement] : 0;
    // The keywords of one rejected directive are no excuse for rejecting the next.
    bool uses_names = statement_of(comparison, statement)->kind != STATEMENT_QUIET;
    ToolSet tainted =
        accepting ? (uses_names ? tainted_for(comparison, statement) & rejecting : 0) | astray : 0;
    leave_out(comparison, statement, tainted, USES_TAINTED_NAME);
    taint_names(comparison, statement_of(comparison, statement), rejecting | broken);
    taint_mode(comparison, statement, rejecting | broken);
    rejecting &= ~tainted;
    accepting &= ~tainted;
  }
  if (rejecting & 1 &&
      str_contains(failure_of(comparison, 0, statement)->message, STR("MIPS16 is not supported"))) {
    leave_out(comparison, statement, 1, "MIPS16, which it does not have");
    rejecting &= ~1U;
  }
  // Ours follows GNU as, so where that breaks down ours has no side to take.
  if (broken & tools_of_family(comparison, FAMILY_GAS)) {
    accepting &= ~tools_of_family(comparison, FAMILY_OURS);
    rejecting &= ~tools_of_family(comparison, FAMILY_OURS);
  }
  if (accepting && rejecting)
    report_acceptance(comparison, statement, accepting, rejecting);
}

void compare_acceptance(Comparison *comparison) {
  ToolSet accepted = 0, stray = 0, all = (1U << comparison->count) - 1;
  for (unsigned tool = 0; tool < comparison->count; tool++) {
    const Assembly *assembly = &comparison->assemblies[tool];
    accepted |= (ToolSet)(assembly->status == TOOL_ACCEPTED) << tool;
    stray |= (ToolSet)(assembly->stray.status != TOOL_ACCEPTED) << tool;
    if (assembly->unreadable) {
      Finding *finding = report_finding(comparison, NO_STATEMENT, VERDICT_WRONG_CODE, 1U << tool,
                                        "unreadable object");
      summarise(comparison, finding, "%s accepts the input, but its output cannot be read: %s.",
                assembly->tool->name, assembly->unreadable);
    }
  }
  // An error without a line may be about any statement, so that tool vouches for none. In a batch
  // it can only make a candidate, which is then judged alone.
  ToolSet able = comparison->laid_out & (comparison->program->is_batch ? all : ~stray);
  for (size_t i = 0; i < comparison->program->statements.count; i++)
    compare_failures(comparison, (int64_t)i, able);
  if (!comparison->program->is_batch)
    compare_failures(comparison, NO_STATEMENT, accepted);
  if (__builtin_popcount(comparison->laid_out) > 1 || accepted)
    leave_out(comparison, NO_STATEMENT, all & ~comparison->laid_out,
              "its output, as it wrote none");
}
