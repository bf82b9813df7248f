// Growable arrays in an arena. A zeroed vector is empty. Growing one moves its items, and the
// macros evaluate the vector more than once.
#pragma once

#include "impl/support/arena.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define VEC(Type)           \
  struct {                  \
    Type *items;            \
    size_t count, capacity; \
  }

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size);

// Makes room for `extra` more items.
#define VEC_RESERVE(arena, vec, extra)                                                     \
  ((vec)->capacity - (vec)->count < (size_t)(extra)                                        \
       ? (void)((vec)->items = (__typeof__((vec)->items))vec_grow(                         \
                    arena, (void *)(vec)->items, &(vec)->capacity, (vec)->count + (extra), \
                    sizeof *(vec)->items))                                                 \
       : (void)0)

// The value is computed first, so it may itself read or grow the vector.
#define VEC_PUSH(arena, vec, ...)                      \
  do {                                                 \
    __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__); \
    VEC_RESERVE(arena, vec, 1);                        \
    (vec)->items[(vec)->count++] = pushed_;            \
  } while (0)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

// Runs the next statement with `item` pointing at each item in turn.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator.
#define VEC_FOR(item, vec)                             \
  for (__typeof__(*(vec)->items) *item = (vec)->items; \
       item && item != (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

// qsort, which must not be given the null items of an empty vector.
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));
#define VEC_SORT(vec, compare) \
  array_sort((void *)(vec)->items, (vec)->count, sizeof *(vec)->items, compare)
