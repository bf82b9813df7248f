// The grammar that MIR cases are made from.
//
// A rule is alternatives between bars. One that starts with `?` is on or past the edge of what is
// valid, and is seldom taken. In an alternative,
//   ^NAME;    expands a rule, or else picks a name of that kind from the target's vocabulary;
//   ^NAME=N;  does so once in a case for each digit N, and repeats the result;
//   ^+NAME;   notes that the case needs the part NAME, and ^-NAME; expands it only then.
// An alternative is passed over if the target has no name of a kind that it asks for.
// ^bar; is a bar, and ^instruction; is one of the target's, with the operands that it should have.
#pragma once

typedef struct MirRule {
  const char *name, *alternatives;
} MirRule;

// Ends with a NULL name.
extern const MirRule MIR_GRAMMAR[];
