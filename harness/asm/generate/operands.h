// Values for a form's operands, chosen from what the description says about each.
#pragma once

#include "harness/asm/generate/statement.h"

// Valid, with a different register and an unremarkable value in each place.
FormStatement plain_statement(const MatchEntry *form);

// The values at and just past the operand's limits, given the statement's other operands.
void boundary_values(Arena *arena, const GenerationTarget *target, const FormStatement *statement,
                     size_t index, OperandValues *values);

// Valid as far as the description says, and often at a boundary.
FormStatement random_statement(Draft *draft, const MatchEntry *form);
// Puts one operand at any of its boundaries, or adds or drops one.
void spoil_statement(Draft *draft, FormStatement *statement);

// Mostly near a power of two, and then of either sign.
int64_t random_constant(Rng *rng, unsigned bits);
