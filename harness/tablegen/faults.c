// LLVM's known faults in the TableGen language. Our evaluation notes where it meets one, and the
// symptom has to fit as well.
#include "harness/tablegen/faults.h"

enum {
  DIFFERS = 1 << TOOL_ACCEPTED,
  REJECTS = 1 << TOOL_REJECTED,
  FAILS = 1 << TOOL_CRASHED | 1 << TOOL_TIMEOUT,
  ONLY_IN_BAD_FILES = TD_DEPARTURE_WIDE_BITS | TD_DEPARTURE_WIDE_ARM | TD_DEPARTURE_WIDE_RANGE |
                      TD_DEPARTURE_EMPTY_LIST | TD_DEPARTURE_WIDE_TYPE,
};

// The first that fits is taken, so those with a sign come first.
static const struct Fault {
  unsigned departure; // 0 if the symptom alone tells it
  unsigned symptoms;
  const char *sign; // a part of the finding's plain cause, or of what a tool says
  const char *cause, *evidence;
} FAULTS[] = {
    {TD_DEPARTURE_WIDE_BITS, DIFFERS, "ours rejects", "wraps bits above 63 around into an int",
     "A bit above 63 is set, and LLVM adds it to the int as bit n modulo 64."},
    {TD_DEPARTURE_EMPTY_LIST, DIFFERS | FAILS, "of an empty list",
     "reads past the end of a list that turns out empty",
     "LLVM rejects !head and !tail of an empty list only if that is a literal."},
    {0, FAILS, "cannot replace the empty string", "replaces the empty string without end",
     "The text that !subst looks for is empty."},
    {TD_DEPARTURE_WIDE_TYPE, DIFFERS | FAILS, "bits", "cuts the width of bits to 32 bits",
     "The width is negative or needs more than 32 bits, and LLVM does not check it."},
    {0, FAILS, "cannot default to", "goes on after a default argument of the wrong type",
     "LLVM reports the default, and then uses the argument that it failed to set."},
    {0, FAILS, "!getdagop finds '?'", "takes the type of an unset dag operator",
     "The operator of the dag is '?'."},
    {TD_DEPARTURE_COPIED_DUMP, DIFFERS, "dump",
     "loses the dumps of records in loops and multiclasses",
     "The dump is in a def inside a loop or a multiclass; outside one, LLVM prints it."},
    {0, REJECTS, "fully resolved: !initialized(", "cannot apply !initialized to an unset field",
     "The field is '?', for which !initialized gives 0."},
    {0, REJECTS, "is not convertable to a bit", "rejects an expression of type bits between braces",
     "LLVM takes the same bits if they are a literal or a variable."},
    {TD_DEPARTURE_FORM_FEED, REJECTS, "nexpected character", "rejects a form feed",
     "The reference allows form feeds between tokens."},
    {0, REJECTS, "value not specified for template argument",
     "ignores the default of a template argument",
     "The argument has a default, and that is not '?'."},
    {0, REJECTS, "empty list argument", "rejects !listflatten of an empty list",
     "LLVM flattens the same list if it is a template argument."},
    {0, DIFFERS, "!cond(", "accepts a !cond that it cannot evaluate",
     "A condition is no number, and LLVM leaves the !cond in the record."},
    {0, DIFFERS, "needs a list, not", "joins values that are no lists",
     "The operands are not lists, and LLVM leaves the operator unevaluated."},
    {0, REJECTS, "untyped list element",
     "rejects an operator on a list that starts with an unset value",
     "LLVM takes the same list if it is a template argument."},
    {TD_DEPARTURE_WIDE_ARM, DIFFERS, "", "cuts the chosen arm of !if to fit its bits",
     "The int does not fit, and LLVM rejects it if the condition is a literal."},
    {TD_DEPARTURE_WIDE_RANGE, DIFFERS, "", "cuts the bounds of a range to 32 bits",
     "A bound needs more than 32 bits, and an int has 64."},
    {TD_DEPARTURE_RANGE_OVERFLOW, DIFFERS | FAILS, "", "steps past the largest int in !range",
     "The step after the last element overflows, and LLVM goes on from the other end."},
    {TD_DEPARTURE_DUMP_IN_DEFM, FAILS, "", "adds a class to a dump statement",
     "A defm adds a class to all that a multiclass holds, and that includes a dump."},
    {TD_DEPARTURE_RECURSION, FAILS, "", "recurses past the condition that ends the recursion",
     "The recursion ends if an arm is evaluated only once it is chosen."},
    {TD_DEPARTURE_COND_TYPE, DIFFERS | REJECTS | FAILS, "",
     "converts the chosen arm of !cond too early",
     "The chosen arm of !cond is of another type than the whole, which !if allows."},
    {TD_DEPARTURE_UNCHOSEN_ARM, REJECTS | FAILS, "", "evaluates an unchosen arm of !cond",
     "The error lies in an arm of !cond that is not chosen."},
    {TD_DEPARTURE_ANONYMOUS_NAME, DIFFERS | REJECTS, "",
     "never resolves an anonymous NAME in template arguments",
     "The record's name is known, and is all that the arguments lack."},
    {TD_DEPARTURE_STALLED_INSTANCE, DIFFERS | REJECTS, "",
     "never instantiates a class whose arguments it has resolved",
     "An unresolved variable dropped out of the arguments, and LLVM does not look at them again."},
    {TD_DEPARTURE_LATE_DAG_NAME, DIFFERS | REJECTS, "", "drops a name that !setdagname learns late",
     "The new name is known only after the dag is; LLVM keeps it if it is a literal."},
    {TD_DEPARTURE_EARLY_REMOVAL, DIFFERS | REJECTS, "",
     "runs !listremove before the elements are known",
     "An element is still an expression, and LLVM takes it to be unlike all others."},
    {TD_DEPARTURE_COMPOUND_REMOVAL, DIFFERS | REJECTS, "",
     "removes no list or dag with !listremove", "An element is in both lists, and LLVM keeps it."},
    {TD_DEPARTURE_EARLY_SUBST, DIFFERS | REJECTS, "", "runs !subst on the names of three variables",
     "With a literal for any one operand, LLVM waits for the values."},
    {TD_DEPARTURE_EARLY_DAG_TYPE, DIFFERS | REJECTS, "",
     "tests the declared class of a part of a dag",
     "The part is a variable, whose record has more classes than its declaration."},
    {TD_DEPARTURE_EARLY_DAG_MAP, DIFFERS | REJECTS, "",
     "runs !foreach before an inner dag is known",
     "LLVM goes into the same inner dag if it is a literal."},
    {TD_DEPARTURE_OPERATOR_CAPTURE, DIFFERS | REJECTS | FAILS, "",
     "lets an operator's iterator capture another variable",
     "A variable from outside has the name of the iterator of !foreach, !filter or !foldl."},
    {TD_DEPARTURE_LOOP_CAPTURE, DIFFERS | REJECTS | FAILS, "",
     "lets the iterator of foreach capture another variable",
     "A field or an outer iterator has the name of the iterator of a foreach statement."},
};

static bool shows(const Finding *finding, const char *sign) {
  VEC_FOR (pane, &finding->panes) {
    Str text = pane->text;
    if (finding->verdict != VERDICT_DIFFERS && str_contains(str_cut(&text, '\n'), str_of(sign)))
      return true;
  }
  return strstr(finding->cause, sign);
}

bool explain_by_known_fault(Trial *trial, const Peer *peer, Finding *finding) {
  // An older version stops before it could meet any of them.
  if (shows(finding, "nknown operator"))
    return false;
  for (const struct Fault *fault = FAULTS; fault != FAULTS + COUNT_OF(FAULTS); fault++) {
    if ((trial->departures & fault->departure) != fault->departure ||
        !(fault->symptoms >> peer->outcome.status & 1) || !shows(finding, fault->sign))
      continue;
    // A campaign meets these in valid programs too, which make the better examples.
    bool has_better = fault->departure & ~ONLY_IN_BAD_FILES;
    finding->cause = has_better && trial->input->generated && !trial->parsed ? NULL : fault->cause;
    names_add(trial->arena, &finding->blame, peer->llvm->name);
    VEC_PUSH(trial->arena, &finding->evidence, fault->evidence);
    return true;
  }
  return false;
}
