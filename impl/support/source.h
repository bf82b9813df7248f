// The texts that make up one input, and compact positions in them.
#pragma once

#include "impl/support/str.h"

// A byte in one of a SourceSet's texts. 0 is nowhere.
typedef uint32_t Location;

typedef struct Source {
  const char *name;
  Str text;       // without a byte-order mark; a NUL follows it
  Location start; // of the first byte
  VEC(uint32_t) line_starts;
} Source;

// How an implementation reads the files that its input names. `read` returns 0 and contents that a
// NUL follows, or an errno value. Without `read`, no file exists.
typedef struct FileReader {
  int (*read)(void *context, Arena *arena, const char *path, Str *contents);
  void *context;
} FileReader;

// SourceSet sources = {.arena = arena, .reader = disk_reader()};
typedef struct SourceSet {
  Arena *arena;
  FileReader reader;
  VEC(Source *) sources;
} SourceSet;

typedef struct Position {
  Source *source;        // NULL for nowhere
  uint32_t line, column; // from 1; columns count bytes
  Str line_text;
} Position;

// Adds a text that a NUL follows, without copying it. Returns NULL and the reason in `problem` if
// it is UTF-16 or UTF-32, or if the texts together would pass 4 GiB.
Source *source_add(SourceSet *set, const char *name, Str text, const char **problem);

// Reads `path` as it is, or else from each of `folders` in turn. Returns 0 and the path that was
// read in `found`, or an errno value.
int source_search(SourceSet *set, const char *path, const Names *folders, const char **found,
                  Str *contents);

// source_search(), then source_add().
Source *source_load(SourceSet *set, const char *path, const Names *folders, const char **problem);

static inline Location source_location(const Source *source, const char *pointer) {
  return source->start + (Location)(pointer - source->text.data);
}

Position source_position(SourceSet *set, Location location);
