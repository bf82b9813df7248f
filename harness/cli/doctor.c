// difftest doctor: the outside tools, and the package that brings each missing one.
#include <capstone/capstone.h>

#include "harness/cli/commands.h"
#include "harness/json.h"

typedef struct Program {
  const char *name, *package, *purpose;
  bool essential;
} Program;

static const Program LLVM_PROGRAMS[] = {
    {"llvm-mc", NULL, "asm", true},
    {"llc", NULL, "mir", false},
    {"llvm-tblgen", NULL, "tablegen, matcher", false},
};

static const Program OTHER_PROGRAMS[] = {
    {"qemu-mips", "qemu-user", "running code", false},
    {"mips-linux-gnu-objdump", GAS_PACKAGE, "asm --deep, fuzz disasm", false},
    {"mips-linux-gnu-cpp", "cpp-mips-linux-gnu", ".S files", false},
    {"mlir-tblgen-22", "mlir-22-tools", "spirv", false},
    {"spirv-dis", "spirv-tools", "spirv on a module", false},
};

// Returns whether the main job can go on.
static bool report(Arena *arena, const Options *options, const Program *program, const char *path,
                   const char *version) {
  if (path && !version)
    version = program_version(arena, path);
  if (options->json)
    json_print_line(json_pack("{ss sb so* ss* ss ss}", "tool", program->name, "found", path != NULL,
                              "path", path ? json_text(str_of(path)) : NULL, "version", version,
                              "package", program->package, "for", program->purpose));
  else
    printf("%-24s %-9s %-25s %s%s\n", program->name, path ? version : "missing", program->purpose,
           path ? "" : "install ", path ? path : program->package);
  return path || !program->essential;
}

int doctor_command(Arena *arena, const char *name, const Options *options) {
  (void)name;
  Tools tools;
  int status = tools_from_options(arena, options, 0, &tools);
  if (status)
    return status;
  if (!options->json)
    printf("%-24s %-9s %-25s %s\n", "TOOL", "VERSION", "FOR", "WHERE");
  bool ready = true;
  const char *problem;
  VEC_FOR (gas, &tools.gas)
    ready &=
        report(arena, options, &(Program){"GNU as", GAS_PACKAGE, "asm", true}, gas->path, NULL);
  VEC_FOR (llvm, &tools.llvm) {
    for (size_t i = 0; i < COUNT_OF(LLVM_PROGRAMS); i++) {
      Program program = LLVM_PROGRAMS[i];
      program.package = llvm->package;
      ready &= report(arena, options, &program,
                      find_llvm_program(arena, llvm, program.name, &problem), NULL);
    }
  }
  int major, minor;
  cs_version(&major, &minor);
  report(arena, options, &(Program){"Capstone", "libcapstone-dev", "decoding", true}, "linked in",
         str_format(arena, "%d.%d", major, minor));
  for (const Program *program = OTHER_PROGRAMS; program < OTHER_PROGRAMS + COUNT_OF(OTHER_PROGRAMS);
       program++)
    report(arena, options, program, find_program(arena, program->name, program->package, &problem),
           NULL);
  return ready ? 0 : EXIT_NO_ORACLE;
}
