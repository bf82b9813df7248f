// Whole files in and out. Each function returns 0 or an errno value.
#pragma once

#include "impl/support/source.h"

// Larger files, and endless ones such as /dev/zero, give EFBIG.
enum { FILE_SIZE_LIMIT = 1 << 30 };

// A NUL follows the contents.
int file_read(Arena *arena, const char *path, Str *contents);
int file_read_descriptor(Arena *arena, int descriptor, Str *contents);
// For a path from the command line, where "-" is standard input.
int file_read_argument(Arena *arena, const char *path, Str *contents);

// Replaces the file in one step, so that no reader and no crash ever leaves a part of it. Devices,
// pipes and symbolic links are written through. "-" is standard output.
int file_write(const char *path, Str contents);
int file_write_parts(const char *path, const Str *parts, size_t count);
int file_write_descriptor(int descriptor, Str contents);

FileReader disk_reader(void);
