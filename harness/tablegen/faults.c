// LLVM's known faults in the TableGen language. Our evaluation notes where it meets one, and the
// symptom has to fit as well.
#include "harness/tablegen/faults.h"

enum {
  DIFFERS = 1 << TOOL_ACCEPTED,
  REJECTS = 1 << TOOL_REJECTED,
  FAILS = 1 << TOOL_CRASHED | 1 << TOOL_TIMEOUT,
};

static const struct Fault {
  unsigned departure; // 0 if the symptom alone tells it
  unsigned symptoms;
  const char *sign; // a part of the finding's plain cause, or of what a tool says
  const char *cause, *evidence;
} FAULTS[] = {
    {TD_DEPARTURE_WIDE_BITS, DIFFERS, "ours rejects", "wraps bits above 63 around into an int",
     "A bit above 63 is set, and LLVM adds it to the int as bit n modulo 64."},
    {TD_DEPARTURE_COPIED_DUMP, DIFFERS, "dump",
     "loses the dumps of records in loops and multiclasses",
     "The dump is in a def inside a loop or a multiclass; outside one, LLVM prints it."},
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
    {0, REJECTS, "value not specified for template argument",
     "ignores the default of a template argument",
     "The argument has a default, and that is not '?'."},
    {0, REJECTS, "empty list argument", "rejects !listflatten of an empty list",
     "LLVM flattens the same list if it is a template argument."},
    {0, DIFFERS, "the operator in !cond(", "accepts a !cond that it cannot evaluate",
     "A condition is no number, and LLVM leaves the !cond in the record."},
    {0, DIFFERS, "needs a list, not", "joins values that are no lists",
     "The operands are not lists, and LLVM leaves the operator unevaluated."},
    {0, REJECTS, "untyped list element",
     "rejects an operator on a list that starts with an unset value",
     "LLVM takes the same list if it is a template argument."},
};

static bool shows(const Finding *finding, const char *sign) {
  VEC_FOR (pane, &finding->panes) {
    Str text = pane->text;
    if (finding->verdict == VERDICT_ACCEPTANCE && str_contains(str_cut(&text, '\n'), str_of(sign)))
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
    bool has_better = fault->departure && fault->departure != TD_DEPARTURE_WIDE_BITS;
    finding->cause = has_better && trial->input->generated && !trial->parsed ? NULL : fault->cause;
    names_add(trial->arena, &finding->blame, peer->llvm->name);
    VEC_PUSH(trial->arena, &finding->evidence, fault->evidence);
    return true;
  }
  return false;
}
