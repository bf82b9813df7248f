#include "oracles/mir/host.h"

#include <ctype.h>
#include <stdlib.h>

#include "oracles/tools.h"

MirHost *mir_host_open(Arena *arena, const char *triple, Limits limits) {
  MirHost *host = ARENA_NEW(arena, MirHost);
  host->triple = str_copy(arena, str_of(triple));
  Names arguments = {0};
  VEC_PUSH(arena, &arguments, worker_path(arena, LLVM_MIR_WORKER));
  VEC_PUSH(arena, &arguments, host->triple);
  host->worker = worker_open(&arguments, limits);
  Outcome lines;
  host->problem = worker_run(host->worker, arena,
                             &(Str){(char[]){MIR_TASK_VOCABULARY, MIR_PACE_FREE}, 2}, 1, &lines);
  if (host->problem && strstr(host->problem, MIR_UNKNOWN_TARGET)) {
    host->unknown_target = true;
    host->problem = str_format(arena, "LLVM has no target for the triple '%s'", triple);
  } else if (!host->problem && lines.status != TOOL_ACCEPTED) {
    host->problem = str_format(arena, "LLVM cannot list the names of %s: %.*s", triple,
                               STR_ARG(str_trim(lines.messages)));
  } else if (!host->problem) {
    host->problem = mir_vocabulary_read(arena, lines.artefact, &host->vocabulary);
  }
  return host;
}

void mir_host_close(MirHost *host) {
  worker_close(host->worker);
}

// "MachineFunction::verify" for _ZNK4llvm15MachineFunction6verifyE...
static Str function_name(Arena *arena, const char *mangled) {
  Names parts = {0};
  for (const char *next = mangled + strcspn(mangled, "0123456789\n");
       isdigit((unsigned char)*next);) {
    char *name;
    size_t length = strtoul(next, &name, 10);
    Str part = {name, strnlen(name, length)};
    if (!str_is(part, "llvm"))
      VEC_PUSH(arena, &parts, str_copy(arena, part));
    next = name + part.length;
  }
  return str_of(names_join(arena, &parts, "::"));
}

static MirReading failed_reading(Arena *arena, const Outcome *outcome) {
  MirReading reading = {.end = outcome->status == TOOL_TIMEOUT ? READING_HANG : READING_CRASH,
                        .messages = outcome->messages};
  const char *mark = strstr(outcome->messages.data, MIR_CRASH_MARK);
  if (mark) {
    Str rest = str_of(mark + strlen(MIR_CRASH_MARK));
    reading.crash_stage = str_cut(&rest, ' ');
    reading.crash_function = function_name(arena, rest.data);
    if (str_is(str_cut(&rest, '\n'), MIR_HUNG))
      reading.end = READING_HANG;
    Str before = str_slice(outcome->messages, 0, mark - outcome->messages.data);
    reading.messages = str_of(str_format(arena, "%.*s%.*s", STR_ARG(before), STR_ARG(rest)));
  }
  if (str_is(reading.crash_stage, MIR_STAGE_MODULE))
    reading.end = READING_BAD_MODULE;
  return reading;
}

static MirReading reading_of(Str reply) {
  Str parts[MIR_PART_COUNT] = {0};
  for (size_t i = 0; i < MIR_PART_COUNT && reply.length >= sizeof(uint32_t); i++) {
    uint32_t length;
    memcpy(&length, reply.data, sizeof length);
    reply = str_from(reply, sizeof length);
    parts[i] = str_slice(reply, 0, length < reply.length ? length : reply.length);
    reply = str_from(reply, parts[i].length);
  }
  static const ReadingEnd ENDS[MIR_PART_COUNT] = {[MIR_PART_MODULE_ERROR] = READING_BAD_MODULE,
                                                  [MIR_PART_ERROR] = READING_PARSE_ERROR,
                                                  [MIR_PART_COMPLAINTS] = READING_COMPLAINT,
                                                  [MIR_PART_ERROR_IN_PRINTED] = READING_UNREADABLE};
  MirReading reading = {.printed = parts[MIR_PART_PRINTED],
                        .tree = parts[MIR_PART_TREE],
                        .before = parts[MIR_PART_BEFORE],
                        .after = parts[MIR_PART_AFTER]};
  for (size_t i = 0; i < MIR_PART_COUNT; i++) {
    if (ENDS[i] != READING_COMPLETE && parts[i].length) {
      reading.end = ENDS[i];
      reading.messages = parts[i];
    }
  }
  return reading;
}

const char *mir_host_read(MirHost *host, Arena *arena, const MirRequest *requests, size_t count) {
  Str *texts = ARENA_ARRAY(arena, Str, count);
  Outcome *outcomes = ARENA_ARRAY(arena, Outcome, count);
  for (size_t i = 0; i < count; i++) {
    Buffer text = {.arena = arena};
    VEC_RESERVE(arena, &text, requests[i].text.length + 2);
    buffer_add_char(&text, requests[i].task);
    buffer_add_char(&text, (char)requests[i].pace);
    buffer_add(&text, requests[i].text);
    texts[i] = buffer_str(&text);
  }
  const char *problem = worker_run(host->worker, arena, texts, count, outcomes);
  for (size_t i = 0; i < count && !problem; i++)
    *requests[i].reading = outcomes[i].status == TOOL_ACCEPTED
                               ? reading_of(outcomes[i].artefact)
                               : failed_reading(arena, &outcomes[i]);
  return problem;
}

// A faulty LLVM can scribble over the reply, so nothing in it is trusted.
static bool decode_node(MirTree *tree, Str *bytes) {
  MirWireNode wire;
  if (bytes->length < sizeof wire)
    return false;
  memcpy(&wire, bytes->data, sizeof wire);
  *bytes = str_from(*bytes, sizeof wire);
  if (wire.kind >= MIR_KIND_COUNT)
    return false;
  if (mir_kinds[wire.kind].value == MIR_VALUE_TEXT) {
    if (wire.value > bytes->length)
      return false;
    Str text = str_slice(*bytes, 0, wire.value);
    *bytes = str_from(*bytes, text.length);
    wire.value = mir_atom(tree, text);
  }
  size_t index = mir_add(tree, wire.kind, wire.value, 0);
  tree->nodes.items[index].flags = wire.flags;
  while (tree->nodes.count - index < wire.size && decode_node(tree, bytes))
    continue;
  mir_close(tree, index);
  return true;
}

MirTree mir_tree_decode(Arena *arena, Str bytes) {
  MirTree tree = {.arena = arena};
  VEC_RESERVE(arena, &tree.nodes, bytes.length / sizeof(MirWireNode));
  if (!decode_node(&tree, &bytes))
    mir_add(&tree, MIR_FILE, 0, 0);
  return tree;
}
