// The table of node kinds, and the storage of trees.
#include "impl/mir/tree.h"

#define FLAG_NAME(flag, name) {name, sizeof(name) - 1},
#define FLAG_NAMES(set) static const Str set##_names[] = {MIR_##set##_FLAGS(FLAG_NAME){NULL, 0}};
MIR_FLAG_SETS(FLAG_NAMES)

#define KIND_INFO(kind, name, value, set) \
  {{name, sizeof(name) - 1}, MIR_VALUE_##value, set##_names, MIR_##set##_FLAG_COUNT},
const MirKindInfo mir_kinds[MIR_KIND_COUNT] = {MIR_KINDS(KIND_INFO)};

MirAtom mir_atom(MirTree *tree, Str text) {
  uint64_t hash = str_hash(text);
  for (HashProbe probe = hash_probe(hash); hash_index_next(&tree->text_index, &probe);)
    if (str_equal(tree->texts.items[probe.item], text))
      return probe.item;
  hash_index_add(tree->arena, &tree->text_index, hash, tree->texts.count);
  VEC_PUSH(tree->arena, &tree->texts, text);
  return tree->texts.count - 1;
}

void mir_set_wide_number(MirTree *tree, MirNode *node, uint64_t number) {
  node->wide = true;
  node->value = tree->wide_numbers.count;
  VEC_PUSH(tree->arena, &tree->wide_numbers, number);
}

const MirNode *mir_child(const MirNode *parent, MirKind kind) {
  MIR_FOR (child, parent)
    if (child->kind == kind)
      return child;
  return NULL;
}
