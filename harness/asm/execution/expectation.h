// Holds a routine's behaviour against the meaning of its statement.
#pragma once

#include "harness/asm/execution/behaviour.h"

// What the statement is taken to say. A diagnosis changes it, to see what the code is right for.
typedef struct Expected {
  bool applies;
  uint64_t symbol; // its address, or 0
  int64_t constant;
  bool swapped;          // the sources change places
  unsigned address_bits; // how many low bits of an address count
} Expected;

// The state that shows a fault best, and what it shows.
typedef struct Witness {
  size_t state;
  Difference difference;
  Expectation expected; // if a routine failed it
} Witness;

Expected expected_of(const Experiment *experiment);
Expectation expectation_in(const Experiment *experiment, const Expected *basis, size_t state);

// How the behaviour fails the expectation, if it does.
Difference expectation_check(const Experiment *experiment, const Expected *basis,
                             const Behaviour *behaviour, Expectation expected);

// What a register that the statement names or writes must hold afterwards.
int64_t expected_gpr(const Experiment *experiment, Expectation expected, size_t state, int gpr);

// Where the one symbol that the routines refer to lies. False if they do not agree on one.
bool shared_symbol_address(const Experiment *experiment, uint64_t *address);
