// Layouts: the fields and ancestry that records share, so that a record itself is only its values.
#pragma once

#include "impl/tablegen/context.h"

// What deriving from one more class does to a layout.
typedef struct TdDerivation {
  const TdLayout *result, *parent_layout;
  const uint32_t *slots; // where each of the parent's fields lands; NULL if each keeps its index
} TdDerivation;

const TdLayout *td_empty_layout(TdContext *cx);
const TdLayout *td_layout_add_field(const TdLayout *layout, TdField field);
const TdDerivation *td_layout_derive(const TdLayout *layout, const TdRecord *parent);
// The type of a def with this layout.
const TdType *td_layout_type(const TdLayout *layout);

int td_layout_search(const TdLayout *layout, const TdValue *name);

// The field's index, or -1. `name` has a symbol.
static inline int td_layout_find(const TdLayout *layout, const TdValue *name) {
  uint32_t hint = name->symbol->field_hint;
  if (hint < layout->field_count && layout->fields[hint].name == name)
    return (int)hint;
  return name->symbol->is_field ? td_layout_search(layout, name) : -1;
}
