#include "impl/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "impl/support/buffer.h"

int file_read_descriptor(Arena *arena, int descriptor, Str *contents) {
  struct stat status;
  if (fstat(descriptor, &status) != 0)
    return errno;
  if (status.st_size > FILE_SIZE_LIMIT)
    return EFBIG;
  Buffer text = {.arena = arena};
  VEC_RESERVE(arena, &text, (size_t)status.st_size + 1);
  for (;;) {
    VEC_RESERVE(arena, &text, 1);
    ssize_t count = read(descriptor, text.items + text.count, text.capacity - text.count);
    if (count == 0)
      break;
    if (count < 0 && errno != EINTR)
      return errno;
    text.count += count > 0 ? (size_t)count : 0;
    if (text.count >= FILE_SIZE_LIMIT)
      return EFBIG;
  }
  *contents = (Str){buffer_text(&text), text.count};
  return 0;
}

int file_read(Arena *arena, const char *path, Str *contents) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return errno;
  // The arena's limit must not jump out while the file is open; FILE_SIZE_LIMIT bounds the read.
  size_t limit = arena->limit;
  arena->limit = 0;
  int error = file_read_descriptor(arena, descriptor, contents);
  arena->limit = limit;
  close(descriptor);
  return error;
}

int file_read_argument(Arena *arena, const char *path, Str *contents) {
  return strcmp(path, "-") == 0 ? file_read_descriptor(arena, STDIN_FILENO, contents)
                                : file_read(arena, path, contents);
}

int file_write_descriptor(int descriptor, Str contents) {
  while (contents.length) {
    ssize_t count = write(descriptor, contents.data, contents.length);
    if (count < 0 && errno != EINTR)
      return errno;
    contents = str_from(contents, count > 0 ? (size_t)count : 0);
  }
  return 0;
}

static int write_and_close(int descriptor, const Str *parts, size_t count) {
  if (descriptor < 0)
    return errno;
  int error = 0;
  for (size_t i = 0; i < count && !error; i++)
    error = file_write_descriptor(descriptor, parts[i]);
  if (close(descriptor) != 0 && !error)
    error = errno;
  return error;
}

int file_write_parts(const char *path, const Str *parts, size_t count) {
  const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
  if (strcmp(path, "-") == 0)
    return write_and_close(dup(STDOUT_FILENO), parts, count);
  struct stat status;
  if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return write_and_close(open(path, flags, 0666), parts, count);

  const char *slash = strrchr(path, '/');
  int folder_length = slash ? (int)(slash + 1 - path) : 0;
  char temporary[PATH_MAX];
  if (snprintf(temporary, sizeof temporary, "%.*s.difftest-%d.part", folder_length, path,
               (int)gettid()) >= (int)sizeof temporary)
    return ENAMETOOLONG;
  int error = write_and_close(open(temporary, flags | O_NOFOLLOW, 0666), parts, count);
  if (!error && rename(temporary, path) != 0)
    error = errno;
  if (error)
    unlink(temporary);
  return error;
}

int file_write(const char *path, Str contents) {
  return file_write_parts(path, &contents, 1);
}

static int read_from_disk(void *context, Arena *arena, const char *path, Str *contents) {
  (void)context;
  return file_read(arena, path, contents);
}

FileReader disk_reader(void) {
  return (FileReader){.read = read_from_disk};
}
