// Between our values and Jansson's.
#pragma once

#include <jansson.h>

#include "harness/finding.h"
#include "impl/support/buffer.h"

// JSON holds only UTF-8: in any other text, the bytes above ASCII become \xNN.
json_t *json_text(Str text);
json_t *json_names(const Names *names);

// A member that is a string, or "".
const char *json_member(const json_t *object, const char *key);
// The strings of an array, which still owns them.
Names json_to_names(Arena *arena, const json_t *array);

// {"ours": "accepted", ...}
json_t *json_statuses(const Judgement *judgement);
// {"TITLE": "TEXT", ...}
json_t *json_panes(const Panes *panes);
json_t *json_finding(Arena *arena, const Finding *finding);
// The finding borrows its text from `json`. False if it has no known verdict.
bool json_to_finding(Arena *arena, json_t *json, Finding *finding);

// Each takes over the reference. A line is compact, and a file is indented.
void json_add_line(Buffer *out, json_t *json);
void json_print_line(json_t *json);
int json_write_file(const char *path, json_t *json); // 0 or an errno value

// The version that our files have in their "format" member.
enum { FILE_FORMAT = 1 };
// Reads one of our files, or returns NULL and a problem that names it.
json_t *json_read_file(Arena *arena, const char *path, const char **problem);
