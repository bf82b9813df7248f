// What the two halves of the printer share: print.c writes the YAML, and print_body.c the rest.
#pragma once

#include "impl/mir/mir.h"

typedef struct Printer {
  const MirTree *tree;
  Buffer *out;
  Buffer scalar; // text on its way into a YAML string
  // The current function's virtual registers, for their classes and types.
  VEC(const MirNode *) registers;
  HashIndex register_index;
} Printer;

static inline void put(Printer *p, const char *text) {
  buffer_add_text(p->out, text);
}

static inline void put_name(Printer *p, const MirNode *node) {
  buffer_add(p->out, mir_kinds[node->kind].name);
}

// The node's text or number, as it is.
static inline void put_value(Printer *p, const MirNode *node) {
  if (mir_kinds[node->kind].value == MIR_VALUE_TEXT)
    buffer_add(p->out, mir_text(p->tree, node));
  else if (mir_kinds[node->kind].value == MIR_VALUE_SIGNED)
    buffer_add_int(p->out, (int64_t)mir_number(p->tree, node));
  else
    buffer_add_uint(p->out, mir_number(p->tree, node));
}

// Orders pointers to nodes, for sorting.
int mir_compare_locations(const void *a, const void *b);
void mir_print_operand(Printer *p, const MirNode *operand);
void mir_print_machine_metadata(Printer *p, const MirNode *definition);
void mir_print_body(Printer *p, const MirNode *function);
