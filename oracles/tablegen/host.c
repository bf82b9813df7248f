// Chooses and starts the workers.
#include "oracles/tablegen/host.h"

#include "impl/support/buffer.h"
#include "oracles/tablegen/workers/forker.h"

// The parser's worker reads no files and knows no macros.
static bool suits_parser(const TblgenRequest *request) {
  return strcmp(request->backend, "-print-records") == 0 && !request->defines.count &&
         !str_contains(request->text, STR("include"));
}

// Takes the first include and the #defines before it from `text`, if nothing but comments is there.
static Str take_opening(Arena *arena, Str *text) {
  Buffer opening = {.arena = arena};
  for (Str rest = *text; rest.length;) {
    Str line = str_cut(&rest, '\n'), path = line;
    bool includes = str_consume(&path, STR("include \"")) && str_ends_with(path, STR("\"")) &&
                    str_cut(&path, '"').length && !path.length;
    if (includes || str_starts_with(line, STR("#define ")))
      buffer_format(&opening, "%.*s\n", STR_ARG(line));
    else if (line.length && !str_starts_with(line, STR("//")))
      break;
    if (includes) {
      Str taken = str_slice(*text, 0, text->length - rest.length);
      if (memchr(taken.data, '\r', taken.length) || memchr(taken.data, 0, taken.length) ||
          str_contains(buffer_str(&opening), STR("/*")))
        break;
      *text = rest;
      return buffer_str(&opening);
    }
  }
  return STR("");
}

// A forker pays only from the second request with its opening, so the first does not start it.
static bool run_forked(TblgenHost *host, Arena *arena, const Llvm *llvm, Limits limits,
                       const TblgenRequest *request, Outcome *outcome) {
  Str text = request->text, opening = take_opening(arena, &text);
  const char *problem, *env = find_program(arena, "env", "coreutils", &problem);
  const char *program = find_llvm_program(arena, llvm, "llvm-tblgen", &problem);
  if (!env || !program)
    return false;
  Command command = {0};
  COMMAND_ADD(arena, &command, env,
              str_format(arena, "LD_PRELOAD=%s", worker_path(arena, "libtblgen-forker.so")),
              str_format(arena, FORKER_OPENING_VARIABLE "=%.*s", STR_ARG(opening)));
  tblgen_add_arguments(arena, &command, program, request);
  COMMAND_ADD(arena, &command, "-o", FORKER_OUTPUT, FORKER_FILE);
  uint64_t hash = str_hash(str_of(names_join(arena, &command.arguments, "\n")));
  if (hash != host->last_opening) {
    worker_close(host->forker);
    *host = (TblgenHost){.parser = host->parser, .last_opening = hash};
    return false;
  }
  if (!host->forker)
    host->forker = worker_open(&command.arguments, limits);
  host->cannot_fork = host->cannot_fork || worker_run(host->forker, arena, &text, 1, outcome);
  return !host->cannot_fork;
}

bool tblgen_host_run(TblgenHost *host, Arena *arena, const Llvm *llvm, Limits limits,
                     const TblgenRequest *request, bool small, Outcome *outcome) {
  if (!llvm->linked)
    return false;
  if (!small || !suits_parser(request))
    return run_forked(host, arena, llvm, limits, request, outcome);
  if (!host->parser) {
    const char *path = worker_path(arena, "llvm-tblgen-worker");
    host->parser = worker_open(&(Names){&path, 1, 1}, limits);
  }
  return !worker_run(host->parser, arena, &request->text, 1, outcome);
}

void tblgen_host_close(TblgenHost *host) {
  worker_close(host->parser);
  worker_close(host->forker);
}
