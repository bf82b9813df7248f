// Resolves a snippet's references against one made-up layout of symbols, $gp and the GOT.
#pragma once

#include "harness/asm/trial.h"

#define LINKED_GP 0x2468c000

typedef struct Linked {
  uint8_t *code; // with every field filled in, but those of branches
  bool uses_got;
  // Some field got an arbitrary value, so a difference in behaviour proves nothing.
  bool inexact;
} Linked;

Linked link_snippet(Arena *arena, const Trial *trial, const Snippet *snippet);

// The address of a referent, without the addend.
uint64_t link_address(const Trial *trial, const Reference *reference);

// The reference that patches the instruction at `offset`, or NULL.
const Reference *link_reference_at(const Snippet *snippet, size_t offset);

// For the reference of a load from the GOT: what to add to the base register to get the entry.
// That is right only if the base is what the ABI asks for. False for any other reference.
bool link_got_distance(const Trial *trial, const Reference *reference, unsigned destination,
                       uint64_t *distance);
