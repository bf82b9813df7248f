// Each function that returns true for a pair that is not equal is one of the normalisations that
// docs/mir-check.md names.
#include "harness/mir/compare.h"

#include <stdlib.h>

#include "oracles/mir/protocol.h"

typedef struct Comparer {
  Arena *arena;
  bool with_llvm;
  const MirTree *left, *right;
  MirDifference *difference;
} Comparer;

static bool nodes_agree(Comparer *comparer, const MirNode *left, const MirNode *right);

static bool differ_at(Comparer *comparer, const MirNode *left, const MirNode *right) {
  comparer->difference->nodes[0] = left;
  comparer->difference->nodes[1] = right;
  comparer->difference->around.count = 0;
  return false;
}

static bool is_implied(const Comparer *comparer, const MirNode *right) {
  return comparer->with_llvm && (right->flags & MIR_FLAG_IMPLIED);
}

// Inferred fields: LLVM fills these in where the text is silent.
static bool is_inferred(const Comparer *comparer, const MirNode *right) {
  return is_implied(comparer, right) && right->kind != MIR_PHYSICAL && right->kind != MIR_VIRTUAL &&
         right->kind != MIR_FRAME;
}

// Raised alignments: the frame's grows to its objects', and equal constants share the largest.
static bool is_raised(const Comparer *comparer, const MirNode *left, const MirNode *right) {
  return is_implied(comparer, right) &&
         (left->kind == MIR_MAX_ALIGNMENT ||
          (left->kind == MIR_ALIGNMENT && left[-1].kind == MIR_IR_CONSTANT)) &&
         mir_number(comparer->left, left) <= mir_number(comparer->right, right);
}

// Uniquing: equal metadata nodes, and equal constants, are one object with several ids.
static bool has_id(const Comparer *comparer, const MirNode *right, uint64_t id) {
  MIR_FOR (other, right)
    if (other->kind == MIR_NUMBER && mir_number(comparer->right, other) == id)
      return true;
  return mir_number(comparer->right, right) == id;
}

static bool is_uniqued(MirKind kind) {
  return kind == MIR_CONSTANT_INDEX || kind == MIR_METADATA ||
         (kind >= MIR_TBAA && kind <= MIR_RANGE);
}

// Scaled probabilities: LLVM makes them sum to 2^31, and reading that back can move one by a unit.
static bool successors_agree(Comparer *comparer, const MirNode *left, const MirNode *right) {
  const uint64_t whole = (uint64_t)1 << 31, unknown = UINT32_MAX;
  uint64_t sum = 0, count = 0, unknowns = 0;
  MIR_FOR (successor, left) {
    const MirNode *weight = mir_child(successor, MIR_PROBABILITY);
    uint64_t value = weight ? mir_number(comparer->left, weight) : 0;
    sum += value == unknown ? 0 : value;
    unknowns += value == unknown;
    count++;
  }
  uint64_t share_of_unknown = unknowns && sum < whole ? (whole - sum) / unknowns : 0;
  sum += share_of_unknown * unknowns;
  const MirNode *theirs = right + 1;
  MIR_FOR (ours, left) {
    if (theirs == mir_end(right))
      return differ_at(comparer, ours, NULL);
    const MirNode *weights[] = {mir_child(ours, MIR_PROBABILITY),
                                mir_child(theirs, MIR_PROBABILITY)};
    uint64_t value = weights[0] ? mir_number(comparer->left, weights[0]) : 0;
    uint64_t expected =
        sum ? (value == unknown ? share_of_unknown : value) * whole / sum : whole / count;
    if (mir_number(comparer->left, ours) != mir_number(comparer->right, theirs))
      return differ_at(comparer, ours, theirs);
    if (weights[1] &&
        (uint64_t)llabs((int64_t)(expected - mir_number(comparer->right, weights[1]))) > count)
      return differ_at(comparer, weights[0], weights[1]);
    theirs = mir_end(theirs);
  }
  return theirs == mir_end(right) || differ_at(comparer, NULL, theirs);
}

// Unordered lists: LLVM keeps these in maps.
static bool is_unordered(MirKind kind) {
  return kind == MIR_CALL_SITE || kind == MIR_CALLED_GLOBAL || kind == MIR_SAVE_POINT ||
         kind == MIR_RESTORE_POINT || kind == MIR_CONSTANT || kind == MIR_MACHINE_METADATA;
}

typedef struct Keyed {
  uint64_t key;
  const MirNode *node;
} Keyed;

typedef VEC(Keyed) Run;

static int compare_keys(const void *a, const void *b) {
  uint64_t first = ((const Keyed *)a)->key, second = ((const Keyed *)b)->key;
  return (first > second) - (first < second);
}

static Run take_run(Arena *arena, const MirTree *tree, const MirNode **next, const MirNode *end) {
  Run run = {0};
  for (MirKind kind = (*next)->kind; *next != end && (*next)->kind == kind;
       *next = mir_end(*next)) {
    const MirNode *offset = mir_child(*next, MIR_OFFSET);
    VEC_PUSH(
        arena, &run,
        (Keyed){mir_number(tree, *next) << 32 | (offset ? mir_number(tree, offset) : 0), *next});
  }
  VEC_SORT(&run, compare_keys);
  return run;
}

static bool runs_agree(Comparer *comparer, Run left, Run right) {
  for (size_t i = 0; i < left.count || i < right.count; i++) {
    const MirNode *ours = i < left.count ? left.items[i].node : NULL;
    const MirNode *theirs = i < right.count ? right.items[i].node : NULL;
    if (!(ours && theirs ? nodes_agree(comparer, ours, theirs) : differ_at(comparer, ours, theirs)))
      return false;
  }
  return true;
}

// The module is compared by no one, and a target's function information only within one tool. LLVM
// keeps a bb_id only under options that llc does not have by default. Once
// a reference has the right id, LLVM's other ids and inline form for it add nothing.
static bool is_skipped(const Comparer *comparer, const MirNode *parent, MirKind kind) {
  if (kind == MIR_SPELLING || kind == MIR_MODULE)
    return true;
  return comparer->with_llvm &&
         (kind == MIR_FUNCTION_INFO || kind == MIR_BLOCK_ID ||
          (is_uniqued(parent->kind) && kind != MIR_OFFSET && kind != MIR_TARGET_FLAG));
}

// To prefer $noreg is to have no preference.
static bool is_no_preference(const Comparer *comparer, const MirNode *node) {
  return comparer->with_llvm && node->kind == MIR_PREFERRED_REGISTER &&
         node[1].kind == MIR_PHYSICAL && str_is(mir_text(comparer->left, node + 1), "noreg");
}

static const MirNode *next_compared(const Comparer *comparer, const MirNode *parent,
                                    const MirNode *node) {
  while (node != mir_end(parent) && is_skipped(comparer, parent, node->kind))
    node = mir_end(node);
  return node;
}

static bool children_agree(Comparer *comparer, const MirNode *left, const MirNode *right) {
  for (const MirNode *ours = left + 1, *theirs = right + 1;;) {
    ours = next_compared(comparer, left, ours);
    theirs = next_compared(comparer, right, theirs);
    bool has_ours = ours != mir_end(left), has_theirs = theirs != mir_end(right);
    bool same_kind = has_ours && has_theirs && ours->kind == theirs->kind;
    if (has_theirs && !same_kind && is_inferred(comparer, theirs)) {
      theirs = mir_end(theirs);
    } else if (has_ours && is_no_preference(comparer, ours)) {
      ours = mir_end(ours);
    } else if (!has_ours || !has_theirs) {
      return has_ours == has_theirs ||
             differ_at(comparer, has_ours ? ours : NULL, has_theirs ? theirs : NULL);
    } else if (same_kind && is_unordered(ours->kind)) {
      Run run = take_run(comparer->arena, comparer->left, &ours, mir_end(left));
      if (!runs_agree(comparer, run,
                      take_run(comparer->arena, comparer->right, &theirs, mir_end(right))))
        return false;
    } else if (nodes_agree(comparer, ours, theirs)) {
      ours = mir_end(ours);
      theirs = mir_end(theirs);
    } else {
      return false;
    }
  }
}

// Other spellings: ours does not evaluate IR constants or a target's mnemonics. Where they are not
// spelt as LLVM would, the doubt is reported.
static bool values_agree(Comparer *comparer, const MirNode *left, const MirNode *right) {
  if (mir_kinds[left->kind].value != MIR_VALUE_TEXT) {
    uint64_t value = mir_number(comparer->left, left);
    if (comparer->with_llvm && is_uniqued(left->kind))
      return has_id(comparer, right, value);
    return value == mir_number(comparer->right, right) || is_raised(comparer, left, right);
  }
  bool equal = str_equal(mir_text(comparer->left, left), mir_text(comparer->right, right));
  if (!equal && comparer->with_llvm && left->kind == MIR_IR_CONSTANT)
    return comparer->difference->unsure_constants = true;
  return equal;
}

// Inferred flags: a callee-saved register makes the frame's list of them valid, a node that
// refers to itself is distinct, and LLVM cannot be
// asked whether some registers are renamable.
static bool flags_agree(const Comparer *comparer, const MirNode *left, const MirNode *right) {
  bool refers_to_itself = false;
  if (comparer->with_llvm && right->kind == MIR_MACHINE_METADATA)
    MIR_FOR (member, right)
      refers_to_itself |= member->kind == MIR_METADATA &&
                          has_id(comparer, member, mir_number(comparer->right, right));
  uint32_t open = refers_to_itself               ? MIR_FLAG_DISTINCT
                  : !is_implied(comparer, right) ? 0
                  : left->kind == MIR_FRAME      ? MIR_FLAG_CALLEE_SAVED_VALID
                                                 : MIR_FLAG_RENAMABLE;
  return !((mir_flags(left) ^ mir_flags(right)) & ~open);
}

// Inline metadata: the text may spell out a node that LLVM knows by its id. The inline form is
// the last but for target flags, so together they are as our node.
static const MirNode *inline_form(Comparer *comparer, const MirNode *left, const MirNode *right) {
  const MirNode *form = mir_child(right, left->kind);
  if (!form || (left->kind != MIR_EXPRESSION && left->kind != MIR_LOCATION))
    return right;
  if (mir_end(form) == mir_end(right))
    return form;
  MirNode *joined = arena_copy(comparer->arena, form, (mir_end(right) - form) * sizeof *form);
  joined->size = mir_end(right) - form;
  return joined;
}

static bool nodes_agree(Comparer *comparer, const MirNode *left, const MirNode *right) {
  if (comparer->with_llvm && right->kind == MIR_METADATA)
    right = inline_form(comparer, left, right);
  if (comparer->with_llvm && left->kind == MIR_MNEMONIC && right->kind == MIR_IMMEDIATE) {
    const MirNode *spelling = mir_child(right, MIR_SPELLING);
    comparer->difference->unsure_mnemonics |=
        !spelling ||
        !str_equal(mir_text(comparer->left, left), mir_text(comparer->right, spelling));
  } else if (left->kind != right->kind || !values_agree(comparer, left, right) ||
             !flags_agree(comparer, left, right)) {
    return differ_at(comparer, left, right);
  }
  bool agree = left->kind == MIR_SUCCESSORS
                   ? (!comparer->with_llvm && children_agree(comparer, left, right)) ||
                         successors_agree(comparer, left, right)
                   : children_agree(comparer, left, right);
  if (!agree)
    VEC_PUSH(comparer->arena, &comparer->difference->around, left);
  return agree;
}

bool mir_trees_differ(Arena *arena, MirComparison how, const MirTree *left, const MirTree *right,
                      MirDifference *difference) {
  *difference = (MirDifference){.trees = {left, right}};
  Comparer comparer = {arena, how == COMPARE_WITH_LLVM, left, right, difference};
  return !nodes_agree(&comparer, left->nodes.items, right->nodes.items);
}
