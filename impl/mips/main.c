// difftest-as: the MIPS assembler as a program, with GNU as's command line.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "impl/mips/core/limits.h"
#include "impl/mips/isa/instruction.h"
#include "impl/mips/target/options.h"
#include "impl/support/file.h"

static const char USAGE[] =
    "Usage: difftest-as [OPTION...] [FILE...]\n"
    "Assembles the files, or standard input, into one ELF object. The options are GNU as's:\n"
    "  -o FILE                  the object (a.out)\n"
    "  -march=CPU, -mipsN       the CPU (mips1, or mips3 for a 64-bit ABI)\n"
    "  -32, -n32, -64           the ABI (-32)\n"
    "  -EB, -EL                 the byte order (-EB)\n"
    "  -KPIC, -call_nonpic, -non_shared, -xgot, -mno-shared, -msym32, -G SIZE\n"
    "                           the code model (-non_shared -G8)\n"
    "  -mfp32, -mfpxx, -mfp64, -msoft-float, -msingle-float, -mno-odd-spreg, -mnan=2008\n"
    "                           the FPU\n"
    "  -mmicromips, -mdsp, -mdspr2, -mdspr3, -mmsa, -mmt, -meva, -mvirt, -mcrc, -mginv, -mips3d\n"
    "                           extensions\n"
    "  -O0, -O1, -O2            keep every nop; drop needless ones; also fill delay slots (-O2)\n"
    "  --trap, --relax-branch   check division with traps; lengthen branches that do not reach\n"
    "  -I FOLDER, --defsym NAME=VALUE, -g, --gdwarf-N, -L, -W, --fatal-warnings, -Z\n"
    "  --list-mnemonics, --version, --help\n";

static const char VERSION[] = "difftest-as " DIFFTEST_VERSION "\n";

static void fail(Diagnostics *diagnostics, const char *action, const char *path, const char *why) {
  diagnose(diagnostics, SEVERITY_ERROR, 0, "cannot %s %s: %s", action, path, why);
}

// A large file is mapped, so that what has been read of it need not stay in memory.
static struct {
  char *start;
  size_t size;
} mapped;

static void release_text(Str text) {
  uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE),
            offset = (uintptr_t)text.data - (uintptr_t)mapped.start;
  if (offset < mapped.size)
    madvise(mapped.start + offset / page * page, (offset % page + text.length) / page * page,
            MADV_DONTNEED);
}

static bool map_input(const char *path, Str *text) {
  enum { WORTH_MAPPING = 256 * 1024 };
  struct stat status;
  if (mapped.start || stat(path, &status) || !S_ISREG(status.st_mode) ||
      status.st_size < WORTH_MAPPING || status.st_size > FILE_SIZE_LIMIT)
    return false;
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  // The spare page supplies the NUL after the text.
  size_t size = (size_t)status.st_size, room = size + (size_t)sysconf(_SC_PAGESIZE);
  char *start = mmap(NULL, room, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  bool done = start != MAP_FAILED &&
              mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) != MAP_FAILED;
  close(descriptor);
  if (done) {
    mapped.start = start;
    mapped.size = size;
    *text = (Str){start, size};
  }
  return done;
}

static void read_input(Diagnostics *diagnostics, const char *path) {
  Str text;
  bool is_stdin = !strcmp(path, "-");
  int error = !is_stdin && map_input(path, &text)
                  ? 0
                  : file_read_argument(diagnostics->sources->arena, path, &text);
  const char *problem = error ? strerror(error) : NULL;
  if (error ||
      !source_add(diagnostics->sources, is_stdin ? "{standard input}" : path, text, &problem))
    fail(diagnostics, "read", path, problem);
}

static bool output_is_input(const MipsOptions *options, const struct stat *output) {
  struct stat input;
  VEC_FOR (path, &options->inputs)
    if (!stat(*path, &input) && input.st_dev == output->st_dev && input.st_ino == output->st_ino)
      return true;
  return false;
}

static bool run(MipsOptions *options, Diagnostics *diagnostics) {
  struct stat output;
  bool replaces = !stat(options->output, &output) && S_ISREG(output.st_mode);
  if (replaces && output_is_input(options, &output)) {
    fail(diagnostics, "write", options->output, "it is also an input");
    return false;
  }
  if (!options->inputs.count)
    read_input(diagnostics, "-");
  VEC_FOR (path, &options->inputs)
    read_input(diagnostics, *path);
  if (diagnostics->errors)
    return false;

  static char folder[4096];
  options->assembler.folder = getcwd(folder, sizeof folder);
  options->assembler.text_consumed = release_text;
  AssemblerResult result = assemble(&options->assembler, diagnostics);
  if (!result.parts.count) {
    // A build must not take the old object for this source's.
    if (replaces)
      unlink(options->output);
    return false;
  }
  int error = file_write_parts(options->output, result.parts.items, result.parts.count);
  if (error)
    fail(diagnostics, "write", options->output, strerror(error));
  return result.accepted && !error;
}

static bool print_information(const MipsOptions *options, Arena *arena) {
  if (options->wants_help) {
    fputs(USAGE, stdout);
  } else if (options->wants_version) {
    fputs(VERSION, stdout);
  } else if (options->wants_mnemonics) {
    Names mnemonics = mips_mnemonics(arena);
    VEC_FOR (mnemonic, &mnemonics)
      puts(*mnemonic);
  } else {
    return false;
  }
  return true;
}

int main(int argc, char **argv) {
  static Arena arena = {.limit = (size_t)LIMIT_MEMORY_GIB << 30};
  MipsOptions options;
  const char *problem =
      mips_options_parse(&options, &arena, (const char *const *)argv + 1, (size_t)argc - 1);
  if (problem) {
    fprintf(stderr, "difftest-as: error: %s\n", problem);
    return EXIT_FAILURE;
  }
  if (print_information(&options, &arena))
    return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
  if (options.verbose)
    fputs(VERSION, stderr);
  SourceSet sources = {.arena = &arena, .reader = disk_reader()};
  Diagnostics diagnostics = {.sources = &sources};
  bool succeeded = run(&options, &diagnostics);
  diagnostics_print(&diagnostics, stderr);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
