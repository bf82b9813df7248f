// Region allocation: everything made for one input lives in one arena and is freed together.
// Allocation never returns NULL. Past the arena's limit it leaves the enclosing arena_run().
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct ArenaBlock ArenaBlock;

// A zeroed Arena is empty and has no limit.
typedef struct Arena {
  char *next;
  size_t available;
  ArenaBlock *chunk;  // where `next` points
  ArenaBlock *blocks; // every chunk and large allocation
  size_t reserved;
  size_t limit; // in bytes; 0 for none
  jmp_buf *escape;
} Arena;

typedef enum { ARENA_FINISHED, ARENA_ABANDONED, ARENA_EXHAUSTED } ArenaResult;

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_UNDER_ASAN
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define ARENA_UNDER_ASAN
#endif

// Allocations this large get a block of their own, which can grow without leaving a copy behind.
// Under ASan all do, so that overruns are seen.
#ifdef ARENA_UNDER_ASAN
enum { ARENA_LARGE = 1 };
#else
enum { ARENA_LARGE = 16 * 1024 };
#endif
enum { ARENA_ALIGN = 8 };

void *arena_alloc_slow(Arena *arena, size_t size);

// Uninitialised memory, aligned to ARENA_ALIGN.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size_t rounded = (size + ARENA_ALIGN - 1) & ~(size_t)(ARENA_ALIGN - 1);
  if (size >= ARENA_LARGE || rounded >= arena->available)
    return arena_alloc_slow(arena, size);
  void *memory = arena->next;
  arena->next += rounded;
  arena->available -= rounded;
  return memory;
}

static inline void *arena_zalloc(Arena *arena, size_t size) {
  return memset(arena_alloc(arena, size), 0, size);
}

#define ARENA_NEW(arena, Type) ((Type *)arena_zalloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zalloc(arena, sizeof(Type) * (count)))

void *arena_copy(Arena *arena, const void *data, size_t size);

// Enlarges an allocation of exactly `old_size` bytes. The old pointer is no longer valid.
void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size);

// Hands an allocation of exactly `size` bytes back early. Only large ones are reused.
void arena_release(Arena *arena, void *memory, size_t size);

// Frees every allocation, but keeps a chunk for the next input.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

// Calls `body`, which ends early if it reaches the limit or calls arena_abandon(). Calls nest.
// After ARENA_EXHAUSTED there is room to record a diagnostic.
ArenaResult arena_run(Arena *arena, void (*body)(void *context), void *context);
_Noreturn void arena_abandon(Arena *arena);
