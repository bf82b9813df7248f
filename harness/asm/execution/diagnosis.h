// Why a routine is wrong, so that two faults in one macro are two findings and one fault is one.
#pragma once

#include "harness/asm/execution/expectation.h"

// A cause for routine `number`, which fails its statement's meaning; NULL if none is evident.
const char *diagnose_routine(Arena *arena, const Experiment *experiment, size_t number,
                             const Witness *witness);

// Where routines differ on a branch and its delay slot: how this one mistreats the slot, or NULL.
const char *diagnose_delay_slot(const Experiment *experiment, size_t number);

// What goes wrong, in a few words.
const char *symptom_of(const Experiment *experiment, const Witness *witness);
