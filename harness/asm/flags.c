// Compares what the objects say about their target: the ELF header, .MIPS.abiflags and the gp
// value.
#include <inttypes.h>

#include "harness/asm/sections.h"

typedef struct Flag {
  const char *name;
  const char *section; // NULL for e_flags
  uint8_t offset, size;
  uint32_t mask;
} Flag;

#define HEADER(name, mask) {"ELF flag " name, NULL, 0, 0, mask}
#define ABI_FLAG(name, offset, size) {"ABI flag " name, ".MIPS.abiflags", offset, size, ~0U}

// Left out: EF_MIPS_NOREORDER, which LLVM sets whenever it fills a delay slot, and the masks of
// used registers, which nothing reads.
static const Flag FLAGS[] = {
    HEADER("PIC", EF_MIPS_PIC | EF_MIPS_CPIC),
    HEADER("ABI", 0xf000 | EF_MIPS_ABI2),
    HEADER("32-bit mode", 0x100),
    HEADER("FP64", EF_MIPS_FP64),
    HEADER("NaN 2008", EF_MIPS_NAN2008),
    HEADER("machine", 0x00ff0000),
    HEADER("ASE", 0x0f000000),
    HEADER("ISA", EF_MIPS_ARCH),
    HEADER("other", 0x8d8),
    ABI_FLAG("version", 0, 2),
    ABI_FLAG("ISA", 2, 2),
    ABI_FLAG("GPR size", 4, 1),
    ABI_FLAG("FPR size", 5, 1),
    ABI_FLAG("CP2 size", 6, 1),
    ABI_FLAG("FP ABI", 7, 1),
    ABI_FLAG("processor extension", 8, 4),
    ABI_FLAG("ASEs", 12, 4),
    ABI_FLAG("odd single registers", 16, 4),
    ABI_FLAG("flags2", 20, 4),
    {"gp value", ".reginfo", 20, 4, ~0U},
    {"gp value", ".MIPS.options", 32, 8, ~0U},
};

static uint64_t flag_value(const Object *object, const Flag *flag) {
  if (!flag->section)
    return object->flags & flag->mask;
  const ObjectSection *section = object_find_section(object, str_of(flag->section));
  if (!section || !section->bytes || section->size < flag->offset + flag->size)
    return 0;
  return load_unsigned(section->bytes + flag->offset, flag->size,
                       flag->size == 2 || object->big_endian);
}

static Match values_match(const void *context, unsigned a, unsigned b) {
  const uint64_t *values = context;
  return values[a] == values[b] ? MATCH_SAME : MATCH_DIFFERENT;
}

static void compare_values(Comparison *comparison, const char *name, const uint64_t *values,
                           ToolSet tools) {
  Split split = split_tools(tools, values_match, values);
  if (split.count < 2)
    return;
  Finding *finding = report_split(comparison, NO_STATEMENT, VERDICT_DIFFERS, &split, name);
  summarise(comparison, finding, "The objects differ in their %s.", name);
  for (size_t i = 0; i < split.count; i++)
    add_pane(
        comparison, finding, split.groups[i],
        str_of(str_format(comparison->arena, "%#" PRIx64, values[first_tool(split.groups[i])])));
}

// GNU as checks its options at the first statement that needs them, and then sets no flags.
static ToolSet tools_refusing_target(const Comparison *comparison) {
  ToolSet tools = 0;
  FOR_TOOL (tool, comparison->laid_out)
    for (size_t i = 0; i < comparison->program->statements.count; i++) {
      Str message = comparison->assemblies[tool].failures[i].message;
      tools |= (ToolSet)(message.length && str_contains(message, STR("used with"))) << tool;
    }
  return tools;
}

void compare_flags(Comparison *comparison) {
  static const char *const SETTERS[] = {".module", ".nan", ".option", ".gnu_attribute",
                                        ".set",    ".abi", NULL};
  ToolSet unsure = tools_failing_on(comparison, SETTERS) | tools_refusing_target(comparison);
  leave_out(comparison, NO_STATEMENT, unsure,
            "ELF and ABI flags, as it rejected a directive that sets them");
  const char *inexact = asm_target_for_llvm(comparison->arena, comparison->program->target).inexact;
  if (inexact) {
    ToolSet llvm = tools_of_family(comparison, FAMILY_LLVM);
    leave_out(
        comparison, NO_STATEMENT, llvm,
        str_format(comparison->arena, "ELF and ABI flags, as it has no equivalent of %s", inexact));
    unsure |= llvm;
  }
  uint64_t values[ASSEMBLER_LIMIT];
  FOR_TOOL (tool, comparison->laid_out) {
    const Object *object = &layout_of(comparison, tool)->object;
    values[tool] = (object->is_64_bit ? ELFCLASS64 : ELFCLASS32) << 8 |
                   (object->big_endian ? ELFDATA2MSB : ELFDATA2LSB);
  }
  compare_values(comparison, "ELF class and byte order", values, comparison->laid_out);
  // GNU as records an extension only once an instruction uses it.
  ToolSet lost_code = tools_failing(comparison, STATEMENT_INSTRUCTION) |
                      tools_failing(comparison, STATEMENT_EXPANSION);
  for (const Flag *flag = FLAGS; flag < FLAGS + COUNT_OF(FLAGS); flag++) {
    FOR_TOOL (tool, comparison->laid_out)
      values[tool] = flag_value(&layout_of(comparison, tool)->object, flag);
    ToolSet left_out = strstr(flag->name, "ASE") ? unsure | lost_code : unsure;
    compare_values(comparison, flag->name, values, comparison->laid_out & ~left_out);
  }
}
