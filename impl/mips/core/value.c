// Arithmetic on values, and the evaluation of what had to wait for later labels or for layout.
#include "impl/mips/core/state.h"

// The last evaluation of an assigned symbol, so that symbols built on each other take linear time.
typedef struct Memo {
  uint32_t epoch;
  bool known;
  Term term;
} Memo;

typedef struct Expression {
  Operator op;
  Value left;
  union {
    Value right;
    Memo *memo; // OP_ASSIGN
  };
} Expression;

static int64_t wrapping_add(int64_t a, int64_t b) {
  return (int64_t)((uint64_t)a + (uint64_t)b);
}

static int64_t wrapping_negate(int64_t a) {
  return (int64_t)-(uint64_t)a;
}

static bool divides_by_zero(Operator op, int64_t right) {
  return (op == OP_DIVIDE || op == OP_REMAINDER) && !right;
}

// a - b, if that is known yet.
static bool distance(const Assembler *as, const Symbol *a, const Symbol *b, int64_t *result) {
  *result = 0;
  if (a == b)
    return true;
  if (a->kind != SYMBOL_LABEL || b->kind != SYMBOL_LABEL || a->section != b->section ||
      (as->core->phase == PHASE_READING && !places_in_one_run(as, a->place, b->place)))
    return false;
  as->core->measured_table |= a->section->describes_code;
  *result = (int64_t)(place_address(as, a->place) - place_address(as, b->place));
  return true;
}

Value value_combine(Assembler *as, Operator op, Value left, Value right) {
  if (!right.symbol && (!left.symbol || op == OP_ADD || op == OP_SUBTRACT)) {
    if (divides_by_zero(op, right.addend))
      warning_at(as, NULL, "division by zero; dividing by 1 instead");
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && (uint64_t)right.addend >= 64)
      warning_at(as, NULL, "a shift by %lld gives 0", (long long)right.addend);
    return (Value){left.symbol, operator_apply(op, left.addend, right.addend)};
  }
  if (op == OP_ADD && !left.symbol)
    return (Value){right.symbol, wrapping_add(left.addend, right.addend)};
  int64_t apart;
  if (op == OP_SUBTRACT && left.symbol && distance(as, left.symbol, right.symbol, &apart))
    return constant(wrapping_add(apart, operator_apply(op, left.addend, right.addend)));
  Symbol *symbol = symbol_new(as);
  symbol->kind = SYMBOL_DEFERRED;
  symbol->expression = arena_alloc(as->arena, sizeof(Expression));
  *symbol->expression = (Expression){.op = op, .left = left, .right = right};
  return (Value){symbol, 0};
}

Value value_subtract(Assembler *as, Value left, Value right) {
  return value_combine(as, OP_SUBTRACT, left, right);
}

static void cancel(const Assembler *as, Symbol **plus, Symbol **minus, int64_t *addend) {
  int64_t apart;
  if (*plus && *minus && distance(as, *plus, *minus, &apart)) {
    *addend = wrapping_add(*addend, apart);
    *plus = *minus = NULL;
  }
}

static bool add_terms(const Assembler *as, Term *sum, Term other) {
  sum->addend = wrapping_add(sum->addend, other.addend);
  cancel(as, &sum->plus, &other.minus, &sum->addend);
  cancel(as, &other.plus, &sum->minus, &sum->addend);
  if ((sum->plus && other.plus) || (sum->minus && other.minus))
    return false;
  sum->plus = sum->plus ? sum->plus : other.plus;
  sum->minus = sum->minus ? sum->minus : other.minus;
  return true;
}

static bool is_constant(Term term) {
  return !term.plus && !term.minus;
}

static bool apply(const Assembler *as, Operator op, Term *left, Term right) {
  if (is_constant(*left) && is_constant(right)) {
    left->addend = operator_apply(op, left->addend, right.addend);
    return !divides_by_zero(op, right.addend) || as->core->phase == PHASE_LAYOUT;
  }
  if (op == OP_ADD)
    return add_terms(as, left, right);
  bool compares = op >= OP_EQUAL && op <= OP_GREATER_EQUAL;
  if (op != OP_SUBTRACT && !compares)
    return false;
  bool comparable = left->plus && right.plus && left->plus->kind == SYMBOL_LABEL &&
                    right.plus->kind == SYMBOL_LABEL && left->plus->section == right.plus->section;
  bool depends_on_layout = left->minus || right.minus;
  bool subtracted =
      add_terms(as, left, (Term){right.minus, right.plus, wrapping_negate(right.addend)});
  if (!compares)
    return subtracted;
  if (subtracted && is_constant(*left)) {
    left->addend = operator_apply(op, left->addend, 0);
    return true;
  }
  // Things in different sections are unequal, and have no order.
  *left = (Term){.addend = -(op == OP_NOT_EQUAL)};
  return (op == OP_EQUAL || op == OP_NOT_EQUAL) && !comparable &&
         (as->core->phase != PHASE_READING || (as->core->cannot_wait && !depends_on_layout));
}

static bool evaluate(Assembler *as, Value value, Term *term, unsigned depth);

static void become(Assembler *as, Symbol *symbol, Value value) {
  symbol->kind = value.symbol ? SYMBOL_LABEL : SYMBOL_CONSTANT;
  if (!value.symbol) {
    symbol->number = value.addend;
    return;
  }
  symbol->section = value.symbol->section;
  symbol->place = place_plus(as, value.symbol->place, value.addend);
}

static void inherit(Assembler *as, Symbol *symbol, const Symbol *source) {
  if (!symbol->size || symbol->flags & SYMBOL_SIZE_INHERITED) {
    symbol->size = source->size;
    symbol->flags |= SYMBOL_SIZE_INHERITED;
  }
  if ((symbol->type == STT_NOTYPE && source->type != STT_SECTION) ||
      (symbol->type == STT_OBJECT && source->type == STT_FUNC))
    symbol->type = source->type;
  target_copy_symbol(as, symbol, source);
}

static bool evaluate_assigned(Assembler *as, Symbol *symbol, Term *term, unsigned depth) {
  Memo *memo = symbol->expression->memo;
  if (memo->epoch != as->core->epoch) {
    if (as->core->settling && depth > LIMIT_EXPRESSION_DEPTH) {
      as->core->postponed = symbol;
      return false;
    }
    // A symbol that is met again on the way down finds this, and so a loop ends.
    *memo = (Memo){.epoch = as->core->epoch};
    memo->known = evaluate(as, symbol->expression->left, term, depth + 1);
    memo->term = *term;
    memo->epoch -= as->core->postponed != NULL;
  }
  *term = memo->term;
  as->core->measured_table = true; // the memo may hide one
  if (memo->known && as->core->phase != PHASE_LAYOUT && !as->core->cannot_wait && !term->minus &&
      !(symbol->flags & SYMBOL_WEAK_ALIAS) && (!term->plus || term->plus->kind == SYMBOL_LABEL)) {
    become(as, symbol, (Value){term->plus, term->addend});
    // Of a label that came later, only another name takes the attributes, and no offset from it.
    if (term->plus && !term->addend)
      inherit(as, symbol, term->plus);
    return evaluate(as, (Value){symbol, 0}, term, depth);
  }
  return memo->known;
}

static bool evaluate(Assembler *as, Value value, Term *term, unsigned depth) {
  Symbol *symbol = value.symbol;
  *term = (Term){.plus = symbol};
  if (symbol && symbol->kind == SYMBOL_CONSTANT) {
    *term = (Term){.addend = symbol->number};
  } else if (symbol && symbol->kind == SYMBOL_DEFERRED) {
    const Expression *expression = symbol->expression;
    Term right;
    if (depth > 2 * LIMIT_EXPRESSION_DEPTH)
      return false;
    if (expression->op == OP_ASSIGN) {
      if (!evaluate_assigned(as, symbol, term, depth))
        return false;
    } else if (!evaluate(as, expression->left, term, depth + 1) ||
               !evaluate(as, expression->right, &right, depth + 1) ||
               !apply(as, expression->op, term, right)) {
      return false;
    }
  } else if (symbol && symbol->kind == SYMBOL_REGISTER) {
    return false;
  }
  term->addend = wrapping_add(term->addend, value.addend);
  return true;
}

bool value_evaluate(Assembler *as, Value value, Term *term) {
  as->core->epoch += as->core->phase == PHASE_READING;
  return evaluate(as, value, term, 0);
}

Value value_resolve(Assembler *as, Value value) {
  Term term;
  return value_evaluate(as, value, &term) && !term.minus ? (Value){term.plus, term.addend} : value;
}

Value value_resolve_now(Assembler *as, Value value) {
  value = value_resolve(as, value);
  if (!value.symbol)
    return value;
  as->core->cannot_wait = true;
  value = value_resolve(as, value);
  as->core->cannot_wait = false;
  return value;
}

// Some symbol that the value needs and that has no definition.
static const Symbol *find_undefined(Value value, unsigned *steps_left) {
  const Symbol *symbol = value.symbol;
  if (!symbol || !*steps_left || symbol->kind != SYMBOL_DEFERRED)
    return symbol && is_undefined(symbol) ? symbol : NULL;
  --*steps_left;
  const Symbol *found = NULL;
  if (symbol->expression->op != OP_ASSIGN)
    found = find_undefined(symbol->expression->right, steps_left);
  return found ? found : find_undefined(symbol->expression->left, steps_left);
}

bool value_is_pending(Value value) {
  unsigned steps = 8;
  return find_undefined(value, &steps);
}

void value_explain(Assembler *as, Value value, Location location, const char *needed) {
  unsigned steps = LIMIT_EXPRESSION_DEPTH;
  const Symbol *undefined = find_undefined(value, &steps);
  if (undefined && undefined->flags & SYMBOL_NUMBERED)
    return; // already reported
  if (undefined)
    report(as, SEVERITY_ERROR, location, "expected %s, but '%s' is not defined", needed,
           undefined->name);
  else if (!steps)
    report(as, SEVERITY_ERROR, location,
           "this value is defined in terms of itself, or through more than %d steps",
           LIMIT_EXPRESSION_DEPTH);
  else
    report(as, SEVERITY_ERROR, location, "expected %s", needed);
}

void symbol_bind(Assembler *as, Symbol *symbol, Value value) {
  symbol->section = NULL;
  if (value.symbol && !(symbol->flags & SYMBOL_WEAK_ALIAS))
    inherit(as, symbol, value.symbol);
  if (!(symbol->flags & SYMBOL_WEAK_ALIAS) &&
      (!value.symbol || value.symbol->kind == SYMBOL_LABEL)) {
    become(as, symbol, value);
    return;
  }
  symbol->kind = SYMBOL_DEFERRED;
  symbol->expression = arena_alloc(as->arena, sizeof(Expression));
  *symbol->expression =
      (Expression){.op = OP_ASSIGN, .left = value, .memo = ARENA_NEW(as->arena, Memo)};
  VEC_PUSH(as->arena, &as->core->assigned, symbol);
}

// A chain of assignments may be longer than recursion can follow. The symbol at which it stops is
// evaluated first, and its memo then cuts the chain short.
static void evaluate_chain(Assembler *as, Symbol *symbol) {
  Core *core = as->core;
  core->settling = true;
  for (;;) {
    Term term;
    evaluate(as, (Value){symbol, 0}, &term, 0);
    if (core->postponed) {
      *symbol->expression->memo = (Memo){.epoch = core->epoch}; // ends a loop through it
      VEC_PUSH(as->arena, &core->waiting, symbol);
      symbol = core->postponed;
      core->postponed = NULL;
    } else if (core->waiting.count) {
      symbol = core->waiting.items[--core->waiting.count];
      symbol->expression->memo->epoch--;
    } else {
      break;
    }
  }
  core->settling = false;
}

void symbols_settle(Assembler *as) {
  Core *core = as->core;
  core->epoch++;
  VEC_FOR (entry, &core->assigned) {
    Symbol *symbol = *entry;
    Term term;
    evaluate_chain(as, symbol);
    bool known = evaluate(as, (Value){symbol, 0}, &term, 0) && !term.minus;
    if (core->phase != PHASE_FINAL || symbol->kind != SYMBOL_DEFERRED)
      continue;
    if (!known && !(symbol->flags & SYMBOL_HIDDEN))
      value_explain(as, (Value){symbol, 0}, symbol->location, "a constant or an address");
    else if (known && !(symbol->flags & SYMBOL_WEAK_ALIAS) && term.plus->kind == SYMBOL_COMMON)
      report(as, SEVERITY_ERROR, symbol->location,
             "'%s' cannot be a name for the common block '%s'", symbol->name, term.plus->name);
  }
}

static void show(Value value, Buffer *out, unsigned depth) {
  const Symbol *symbol = value.symbol;
  if (!symbol) {
    buffer_add_int(out, value.addend);
    return;
  }
  bool compound = !symbol->name[0] && symbol->kind == SYMBOL_DEFERRED;
  buffer_fill(out, '(', (value.addend != 0) + compound);
  if (compound && depth < LIMIT_EXPRESSION_DEPTH) {
    show(symbol->expression->left, out, depth + 1);
    buffer_add_text(out, operator_spelling(symbol->expression->op));
    show(symbol->expression->right, out, depth + 1);
  } else if (!compound && (!symbol->name[0] || symbol->flags & SYMBOL_NUMBERED)) {
    buffer_add_char(out, '.');
  } else if (!compound) {
    buffer_format(out, "\"%s\"", symbol->name);
  }
  buffer_fill(out, ')', compound);
  if (value.addend)
    buffer_format(out, "+%lld)", (long long)value.addend);
}

void value_show(Value value, Buffer *out) {
  show(value, out, 0);
}
