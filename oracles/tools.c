#include "oracles/tools.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "oracles/folder.h"

enum { VERSION_SECONDS = 10 };

static bool is_program(const char *path) {
  return access(path, X_OK) == 0 && !is_folder(path);
}

// Tools may be run in another folder. Links are kept: a program can depend on its name.
static const char *absolute(Arena *arena, const char *path) {
  char folder[PATH_MAX];
  return path[0] == '/' || !getcwd(folder, sizeof folder) ? path : path_join(arena, folder, path);
}

static const char *search_path(Arena *arena, const char *name) {
  if (strchr(name, '/'))
    return is_program(name) ? absolute(arena, name) : NULL;
  const char *variable = getenv("PATH");
  for (Str folders = str_of(variable ? variable : ""); folders.length;) {
    Str folder = str_cut(&folders, ':');
    const char *path = path_join(arena, folder.length ? str_copy(arena, folder) : ".", name);
    if (is_program(path))
      return absolute(arena, path);
  }
  return NULL;
}

const char *missing_program(Arena *arena, const char *name, const char *package) {
  return str_format(arena, "%s is not installed; it comes with %s", name, package);
}

const char *find_program(Arena *arena, const char *name, const char *package,
                         const char **problem) {
  const char *path = search_path(arena, name);
  if (!path)
    *problem = missing_program(arena, name, package);
  return path;
}

const char *find_llvm_program(Arena *arena, const Llvm *llvm, const char *name,
                              const char **problem) {
  return find_program(arena, path_join(arena, llvm->folder, name), llvm->package, problem);
}

static const char *installed_path(Arena *arena, const char *folder, const char *name) {
  char program[PATH_MAX];
  ssize_t length = readlink("/proc/self/exe", program, sizeof program);
  // Programs are one folder below the prefix, and workers two.
  int levels = length > 0 && memmem(program, (size_t)length, "/" LIBEXEC_FOLDER "/",
                                    sizeof LIBEXEC_FOLDER + 1)
                   ? 3
                   : 2;
  while (length > 0 && levels)
    levels -= program[--length] == '/';
  return str_format(arena, "%.*s/%s/%s", length > 0 ? (int)length : 0, program, folder, name);
}

const char *program_path(Arena *arena, const char *name) {
  return installed_path(arena, "bin", name);
}

const char *worker_path(Arena *arena, const char *name) {
  return installed_path(arena, LIBEXEC_FOLDER, name);
}

const char *data_path(Arena *arena, const char *name) {
  return installed_path(arena, "share/difftest", name);
}

const char *program_version(Arena *arena, const char *path) {
  Command command = {.limits.seconds = VERSION_SECONDS};
  COMMAND_ADD(arena, &command, path, "--version");
  for (const char *text = process_run(arena, &command).out.data; *text; text++) {
    size_t length = isdigit((unsigned char)*text) ? strspn(text, "0123456789.") : 0;
    while (length && text[length - 1] == '.')
      length--;
    if (memchr(text, '.', length))
      return str_copy(arena, (Str){text, length});
  }
  return "unknown";
}

static bool is_same_file(const char *a, const char *b) {
  char real_a[PATH_MAX], real_b[PATH_MAX];
  return realpath(a, real_a) && realpath(b, real_b) && strcmp(real_a, real_b) == 0;
}

static Llvm llvm_for(Arena *arena, const char *choice) {
  Llvm llvm;
  if (choice[0] && !choice[strspn(choice, "0123456789")]) {
    llvm.folder = str_format(arena, "/usr/lib/llvm-%s/bin", choice);
    llvm.package = str_format(arena, "llvm-%s", choice);
  } else {
    const char *below = path_join(arena, choice, "bin");
    llvm.folder = absolute(arena, is_folder(below) ? below : choice);
    llvm.package = "a full build of LLVM";
  }
  llvm.linked = is_same_file(llvm.folder, LINKED_LLVM_FOLDER);
  llvm.name = "llvm";
  return llvm;
}

// The name of a tool after the first: by version, and by position where versions are equal.
static const char *later_name(Arena *arena, Names *taken, const char *tool, Str version) {
  const char *name = str_format(arena, "%s-%.*s", tool, STR_ARG(version));
  if (names_contain(taken, name))
    name = str_format(arena, "%s-%zu", name, taken->count + 1);
  VEC_PUSH(arena, taken, name);
  return name;
}

const char *tools_choose(Arena *arena, const Names *llvm, const Names *gas, Tools *tools) {
  Names taken = {0};
  VEC_FOR (choice, llvm) {
    Llvm tool = llvm_for(arena, *choice);
    if (!is_folder(tool.folder))
      return missing_program(arena, tool.folder, tool.package);
    if (tools->llvm.count) {
      Str version = str_of(tool.package);
      if (!str_consume(&version, STR("llvm-")))
        version = str_of(program_version(arena, path_join(arena, tool.folder, "llvm-mc")));
      tool.name = later_name(arena, &taken, "llvm", str_cut(&version, '.'));
    }
    VEC_PUSH(arena, &tools->llvm, tool);
  }
  VEC_FOR (choice, gas) {
    Gas tool = {"gas", search_path(arena, *choice)};
    if (!tool.path)
      return str_format(arena, "%s is not a program", *choice);
    if (tools->gas.count)
      tool.name = later_name(arena, &taken, "gas", str_of(program_version(arena, tool.path)));
    VEC_PUSH(arena, &tools->gas, tool);
  }
  if (!llvm->count)
    VEC_PUSH(arena, &tools->llvm, (Llvm){"llvm", LINKED_LLVM_FOLDER, "llvm-22", true});
  if (!gas->count)
    VEC_PUSH(arena, &tools->gas, (Gas){"gas", search_path(arena, GAS_PROGRAM)});
  return NULL;
}
