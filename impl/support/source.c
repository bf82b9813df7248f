#include "impl/support/source.h"

#include <errno.h>

Source *source_add(SourceSet *set, const char *name, Str text, const char **problem) {
  if (str_starts_with(text, STR("\xff\xfe")) || str_starts_with(text, STR("\xfe\xff")) ||
      str_starts_with(text, STR("\0\0\xfe\xff"))) {
    *problem = "the file is UTF-16 or UTF-32; save it as UTF-8";
    return NULL;
  }
  str_consume(&text, STR("\xef\xbb\xbf"));
  const Source *last = set->sources.count ? VEC_LAST(&set->sources) : NULL;
  uint64_t start = last ? last->start + last->text.length + 1 : 1;
  if (start + text.length >= UINT32_MAX) {
    *problem = "the input is larger than the limit of 4 GiB";
    return NULL;
  }
  Source *source = ARENA_NEW(set->arena, Source);
  *source = (Source){.name = name, .text = text, .start = (Location)start};
  VEC_PUSH(set->arena, &set->sources, source);
  return source;
}

int source_search(SourceSet *set, const char *path, const Names *folders, const char **found,
                  Str *contents) {
  if (!set->reader.read)
    return ENOENT;
  *found = path;
  int error = set->reader.read(set->reader.context, set->arena, path, contents);
  size_t count = folders && path[0] != '/' ? folders->count : 0;
  for (size_t i = 0; i < count && (error == ENOENT || error == ENOTDIR || error == EISDIR); i++) {
    const char *folder = folders->items[i];
    bool separated = !folder[0] || str_ends_with(str_of(folder), STR("/"));
    *found = str_format(set->arena, "%s%s%s", folder, separated ? "" : "/", path);
    error = set->reader.read(set->reader.context, set->arena, *found, contents);
  }
  return error;
}

Source *source_load(SourceSet *set, const char *path, const Names *folders, const char **problem) {
  const char *found;
  Str contents;
  int error = source_search(set, path, folders, &found, &contents);
  if (error) {
    *problem = strerror(error);
    return NULL;
  }
  return source_add(set, found, contents, problem);
}

static Source *source_at(const SourceSet *set, Location location) {
  size_t low = 0, high = set->sources.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(set->sources.items[middle]->start <= location ? &low : &high) = middle;
  }
  return set->sources.items[low];
}

static void index_lines(Arena *arena, Source *source) {
  Str rest = source->text;
  do {
    VEC_PUSH(arena, &source->line_starts, (uint32_t)(source->text.length - rest.length));
    str_cut(&rest, '\n');
  } while (rest.length);
}

Position source_position(SourceSet *set, Location location) {
  if (!location || !set->sources.count)
    return (Position){0};
  Source *source = source_at(set, location);
  if (!source->line_starts.count)
    index_lines(set->arena, source);
  uint32_t offset = location - source->start;
  size_t low = 0, high = source->line_starts.count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    *(source->line_starts.items[middle] <= offset ? &low : &high) = middle;
  }
  uint32_t line_start = source->line_starts.items[low];
  bool last = high == source->line_starts.count;
  Str line = str_slice(source->text, line_start,
                       last ? source->text.length : source->line_starts.items[high]);
  line.length -= str_ends_with(line, STR("\n"));
  uint32_t column = offset - line_start < line.length ? offset - line_start : (uint32_t)line.length;
  line.length -= str_ends_with(line, STR("\r"));
  return (Position){source, (uint32_t)low + 1, column + 1, line};
}
