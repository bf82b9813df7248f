#include "impl/support/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

struct ArenaBlock {
  ArenaBlock *previous, *next;
  size_t size;
  _Alignas(max_align_t) char data[];
};

enum {
  FIRST_CHUNK = 32 * 1024,
  HUGE_PAGE = 2 * 1024 * 1024,
  LARGEST_CHUNK = HUGE_PAGE - sizeof(ArenaBlock),
};

// Huge pages save a large input a third of its time, in page faults and TLB misses.
static void *allocate(size_t size) {
  void *memory;
  if (size < HUGE_PAGE)
    return malloc(size);
  if (posix_memalign(&memory, HUGE_PAGE, size) != 0)
    return NULL;
  madvise(memory, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
  return memory;
}

static ArenaBlock *block_of(void *memory) {
  return (ArenaBlock *)((char *)memory - offsetof(ArenaBlock, data));
}

static _Noreturn void exhausted(Arena *arena) {
  if (arena->escape)
    longjmp(*arena->escape, ARENA_EXHAUSTED);
  fputs("error: out of memory\n", stderr);
  abort();
}

static void check_room(Arena *arena, size_t extra) {
  bool limited = arena->limit && arena->escape;
  if (extra > PTRDIFF_MAX / 2 || (limited && arena->reserved + extra > arena->limit))
    exhausted(arena);
}

// Points a block's neighbours at it, after it was made or moved.
static void link_block(Arena *arena, ArenaBlock *block) {
  *(block->previous ? &block->previous->next : &arena->blocks) = block;
  if (block->next)
    block->next->previous = block;
}

static ArenaBlock *new_block(Arena *arena, size_t size) {
  check_room(arena, size);
  ArenaBlock *block = allocate(sizeof *block + size);
  if (!block)
    exhausted(arena);
  *block = (ArenaBlock){.next = arena->blocks, .size = size};
  link_block(arena, block);
  arena->reserved += size;
  return block;
}

static void free_block(Arena *arena, ArenaBlock *block) {
  *(block->previous ? &block->previous->next : &arena->blocks) = block->next;
  if (block->next)
    block->next->previous = block->previous;
  arena->reserved -= block->size;
  free(block);
}

static void use_chunk(Arena *arena, ArenaBlock *chunk) {
  arena->chunk = chunk;
  arena->next = chunk->data;
  arena->available = chunk->size;
}

void *arena_alloc_slow(Arena *arena, size_t size) {
  if (size >= ARENA_LARGE)
    return new_block(arena, size)->data;
  size_t chunk_size = arena->chunk ? arena->chunk->size * 2 : FIRST_CHUNK;
  use_chunk(arena, new_block(arena, chunk_size < LARGEST_CHUNK ? chunk_size : LARGEST_CHUNK));
  return arena_alloc(arena, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

void *arena_grow(Arena *arena, void *memory, size_t old_size, size_t new_size) {
  if (old_size < ARENA_LARGE) {
    void *larger = arena_alloc(arena, new_size);
    return old_size ? memcpy(larger, memory, old_size) : larger;
  }
  check_room(arena, new_size - old_size);
  ArenaBlock *block = realloc(block_of(memory), sizeof *block + new_size);
  if (!block)
    exhausted(arena);
  block->size = new_size;
  link_block(arena, block);
  arena->reserved += new_size - old_size;
  return block->data;
}

void arena_release(Arena *arena, void *memory, size_t size) {
  if (size >= ARENA_LARGE)
    free_block(arena, block_of(memory));
}

void arena_reset(Arena *arena) {
  for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
    next = block->next;
    if (block != arena->chunk)
      free_block(arena, block);
  }
  if (arena->chunk)
    use_chunk(arena, arena->chunk);
}

void arena_free(Arena *arena) {
  arena->chunk = NULL;
  arena_reset(arena);
  *arena = (Arena){.limit = arena->limit};
}

ArenaResult arena_run(Arena *arena, void (*body)(void *context), void *context) {
  jmp_buf escape;
  jmp_buf *outer = arena->escape;
  volatile ArenaResult result = ARENA_FINISHED;
  arena->escape = &escape;
  switch (setjmp(escape)) {
  case ARENA_FINISHED:
    body(context);
    break;
  case ARENA_ABANDONED:
    result = ARENA_ABANDONED;
    break;
  default:
    result = ARENA_EXHAUSTED;
  }
  arena->escape = outer;
  return result;
}

void arena_abandon(Arena *arena) {
  longjmp(*arena->escape, ARENA_ABANDONED);
}
