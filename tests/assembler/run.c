#include "tests/assembler/run.h"

#include <errno.h>
#include <gelf.h>

#include "impl/mips/target/options.h"
#include "tests/test.h"

static int read_file(void *context, Arena *arena, const char *path, Str *contents) {
  (void)context, (void)arena;
  if (strcmp(path, "inner.s") == 0)
    *contents = STR(".byte 7\n.ifdef broken\n.byte (\n.endif\n");
  else if (strcmp(path, "loop.s") == 0)
    *contents = STR(".include \"loop.s\"\n");
  else
    return ENOENT;
  return 0;
}

Run run_assembler(Arena *arena, const char *flags, Str text) {
  Names arguments = {0};
  for (Str rest = str_of(flags); rest.length;)
    VEC_PUSH(arena, &arguments, str_copy(arena, str_cut(&rest, ' ')));
  MipsOptions options;
  assert_null(mips_options_parse(&options, arena, arguments.items, arguments.count));
  options.assembler.work_limit = 1 << 20;

  SourceSet *sources = ARENA_NEW(arena, SourceSet);
  *sources = (SourceSet){.arena = arena, .reader = {.read = read_file}};
  Run run = {.diagnostics = {.sources = sources}};
  const char *problem;
  if (!source_add(sources, "t.s", (Str){str_copy(arena, text), text.length}, &problem))
    return (Run){.diagnostics.errors = 1, .messages = str_of(problem)};
  AssemblerResult result = assemble(&options.assembler, &run.diagnostics);
  assert_int_equal(result.accepted, run.diagnostics.errors == 0);
  run.object = assembler_object(arena, &result);
  Buffer messages = {.arena = arena};
  VEC_FOR (diagnostic, &run.diagnostics)
    diagnostic_render(diagnostic, &messages);
  run.messages = buffer_str(&messages);
  return run;
}

Str section_in_hex(Arena *arena, Str object, const char *name) {
  elf_version(EV_CURRENT);
  Elf *elf = elf_memory((char *)object.data, object.length);
  size_t names;
  assert_int_equal(elf_getshdrstrndx(elf, &names), 0);
  Buffer hex = {.arena = arena};
  for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
    GElf_Shdr header;
    assert_non_null(gelf_getshdr(section, &header));
    assert_true(header.sh_type == SHT_NOBITS || header.sh_offset + header.sh_size <= object.length);
    if (header.sh_type == SHT_NOBITS || strcmp(elf_strptr(elf, names, header.sh_name), name) != 0)
      continue;
    for (size_t i = 0; i < header.sh_size; i++)
      buffer_format(&hex, "%02x", (uint8_t)object.data[header.sh_offset + i]);
  }
  elf_end(elf);
  return buffer_str(&hex);
}
