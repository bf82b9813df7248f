#include "impl/support/vec.h"

#include <stdlib.h>

enum { SMALLEST_VECTOR = 4, SMALLEST_ALLOCATION = 64 };

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size) {
  size_t larger = *capacity * 2;
  if (!larger)
    larger = item_size == 1 ? SMALLEST_ALLOCATION : SMALLEST_VECTOR;
  if (larger < needed)
    larger = needed;
  size_t size;
  if (__builtin_mul_overflow(larger, item_size, &size))
    size = (size_t)-1;
  items = arena_grow(arena, items, *capacity * item_size, size);
  *capacity = larger;
  return items;
}

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *)) {
  if (count > 1)
    qsort(items, count, item_size, compare);
}
