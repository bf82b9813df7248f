// Writes the relocatable ELF object. Section contents are not copied unless they are small.
#include "impl/mips/core/state.h"

enum { LARGE_PART = 4096, LARGEST_FILE_ALIGNMENT = 16 };

typedef struct Writer {
  Assembler *as;
  StrVec *parts;
  Buffer out;       // since the last part
  uint64_t flushed; // the size of the parts
  size_t word;      // the size of an address
  VEC(Elf64_Shdr) headers;
  Buffer names, strings;
  VEC(uint32_t) large_indexes; // of each symbol's section, if there are too many for 16 bits
  uint32_t symbol_table, symbol_count, first_global;
  bool uses_gnu_extensions;
} Writer;

static inline uint8_t *put(const Writer *writer, uint8_t *at, uint64_t number, size_t size) {
  bool big_endian = writer->as->format.big_endian;
  if (size == 8)
    store_integer(at, number, 8, big_endian);
  else if (size == 4)
    store_integer(at, number, 4, big_endian);
  else
    store_integer(at, number, size, big_endian);
  return at + size;
}

static uint8_t *room(Writer *writer, size_t size) {
  return (uint8_t *)buffer_extend(&writer->out, size);
}

static uint64_t position(const Writer *writer) {
  return writer->flushed + writer->out.count;
}

static void add_part(Writer *writer, Str part) {
  VEC_PUSH(writer->as->arena, writer->parts, part);
  writer->flushed += part.length;
}

static void add_bytes(Writer *writer, Str bytes) {
  if (bytes.length < LARGE_PART) {
    buffer_add(&writer->out, bytes);
    return;
  }
  add_part(writer, buffer_str(&writer->out));
  add_part(writer, bytes);
  writer->out = (Buffer){.arena = writer->as->arena};
}

static void pad(Writer *writer, uint64_t alignment) {
  alignment = alignment < LARGEST_FILE_ALIGNMENT ? alignment : LARGEST_FILE_ALIGNMENT;
  buffer_fill(&writer->out, 0, -position(writer) & (alignment - 1));
}

static uint32_t add_name(Buffer *table, const char *prefix, const char *name) {
  uint32_t offset = (uint32_t)table->count;
  buffer_add_text(table, prefix);
  buffer_add_bytes(table, name, strlen(name) + 1);
  return offset;
}

// Starts a section's contents here. end_section() gives it its size.
static Elf64_Shdr *begin_section(Writer *writer, uint32_t index, Elf64_Shdr header) {
  pad(writer, header.sh_addralign);
  header.sh_offset = position(writer);
  writer->headers.items[index] = header;
  return &writer->headers.items[index];
}

static void end_section(const Writer *writer, Elf64_Shdr *header) {
  header->sh_size = position(writer) - header->sh_offset;
}

static void number_sections(Writer *writer) {
  Assembler *as = writer->as;
  uint32_t index = 1;
  VEC_FOR (entry, &as->core->groups.entries)
    ((Group *)entry->value)->index = index++;
  VEC_FOR (entry, &as->sections) {
    if ((*entry)->omitted)
      continue;
    (*entry)->index = index;
    index += (*entry)->fixups.count ? 2 : 1;
  }
  writer->symbol_table = index;
  writer->headers.count = index + (index >= SHN_LORESERVE ? 4 : 3);
  writer->headers.items = ARENA_ARRAY(as->arena, Elf64_Shdr, writer->headers.count);
}

static void put_symbol(Writer *writer, const char *name, Elf64_Sym entry, uint32_t large_index) {
  bool elf64 = writer->as->format.elf64;
  uint8_t *at = room(writer, elf64 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym));
  at = put(writer, at, name[0] ? add_name(&writer->strings, "", name) : 0, 4);
  if (!elf64)
    at = put(writer, put(writer, at, entry.st_value, 4), entry.st_size, 4);
  *at++ = entry.st_info;
  *at++ = entry.st_other;
  at = put(writer, at, entry.st_shndx, 2);
  if (elf64)
    put(writer, put(writer, at, entry.st_value, 8), entry.st_size, 8);
  if (writer->symbol_table >= SHN_LORESERVE)
    VEC_PUSH(writer->as->arena, &writer->large_indexes, large_index);
  writer->symbol_count++;
}

static uint8_t binding_of(const Symbol *symbol) {
  if (!is_undefined(symbol) || symbol->binding != STB_LOCAL)
    return symbol->binding;
  bool only_weakly =
      (symbol->flags & (SYMBOL_WEAK_TARGET | SYMBOL_REFERENCED)) == SYMBOL_WEAK_TARGET;
  return only_weakly ? STB_WEAK : STB_GLOBAL;
}

static bool is_listed(const Assembler *as, const Symbol *symbol) {
  if (symbol->index || symbol->kind == SYMBOL_DEFERRED || symbol->kind == SYMBOL_REGISTER)
    return false;
  if (symbol->flags & SYMBOL_RELOCATED)
    return true;
  if (symbol->flags & SYMBOL_HIDDEN || (symbol->kind == SYMBOL_LABEL && symbol->section->omitted))
    return false;
  if (as->options->strip_local_constants && symbol->kind == SYMBOL_CONSTANT &&
      symbol->binding == STB_LOCAL && symbol->type != STT_FILE)
    return false;
  if (symbol->flags & SYMBOL_TEMPORARY && symbol->binding == STB_LOCAL)
    return as->options->keep_locals && !is_undefined(symbol);
  return !is_undefined(symbol) || binding_of(symbol) != STB_WEAK ||
         symbol->flags & SYMBOL_REFERENCED;
}

static void write_symbol(Writer *writer, Symbol *symbol) {
  Assembler *as = writer->as;
  Elf64_Sym entry = {.st_other = symbol->other, .st_value = symbol_address(as, symbol)};
  uint8_t type = symbol->type;
  uint32_t large_index = 0;
  if (symbol->kind == SYMBOL_LABEL) {
    large_index = symbol->section->index >= SHN_LORESERVE ? symbol->section->index : 0;
    entry.st_shndx = large_index ? SHN_XINDEX : (uint16_t)symbol->section->index;
    if (symbol->section->flags & SHF_TLS && type != STT_SECTION)
      type = STT_TLS;
  } else if (symbol->kind == SYMBOL_CONSTANT) {
    entry.st_shndx = SHN_ABS;
  } else if (symbol->kind == SYMBOL_COMMON) {
    entry.st_shndx = SHN_COMMON;
    entry.st_value = (uint64_t)symbol->number;
  }
  entry.st_size = symbol->size ? (uint64_t)symbol->size->addend : 0;
  entry.st_info = (uint8_t)ELF64_ST_INFO(binding_of(symbol), type);
  writer->uses_gnu_extensions |= type == STT_GNU_IFUNC || symbol->binding == STB_GNU_UNIQUE;
  const char *name = symbol->name[0] ? symbol->name : ".L0\1";
  if (type == STT_SECTION)
    name = "";
  else
    target_finish_symbol(as, symbol, &entry);
  symbol->index = writer->symbol_count;
  put_symbol(writer, name, entry, large_index);
}

static void write_symbols(Writer *writer) {
  Assembler *as = writer->as;
  Elf64_Shdr *header = begin_section(
      writer, writer->symbol_table,
      (Elf64_Shdr){.sh_name = add_name(&writer->names, "", ".symtab"),
                   .sh_type = SHT_SYMTAB,
                   .sh_link = writer->symbol_table + 1,
                   .sh_addralign = writer->word,
                   .sh_entsize = as->format.elf64 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym)});
  put_symbol(writer, "", (Elf64_Sym){0}, 0);
  VEC_FOR (name, &as->core->file_names)
    put_symbol(writer, *name, (Elf64_Sym){.st_info = STT_FILE, .st_shndx = SHN_ABS}, 0);
  VEC_FOR (entry, &as->sections)
    if (!(*entry)->omitted)
      write_symbol(writer, (*entry)->symbol);
  VEC(Symbol *) globals = {0};
  VEC_FOR (entry, &as->symbols) {
    if (!is_listed(as, *entry))
      continue;
    if (binding_of(*entry) == STB_LOCAL)
      write_symbol(writer, *entry);
    else
      VEC_PUSH(as->arena, &globals, *entry);
  }
  // A group whose name is no symbol of the source gets a local one.
  VEC_FOR (entry, &as->core->groups.entries) {
    Group *group = entry->value;
    if (group->signature)
      continue;
    group->signature = symbol_new(as);
    group->signature->index = writer->symbol_count;
    bool large = group->index >= SHN_LORESERVE;
    put_symbol(writer, group->name,
               (Elf64_Sym){.st_shndx = large ? SHN_XINDEX : (uint16_t)group->index},
               large ? group->index : 0);
  }
  header->sh_info = writer->symbol_count;
  VEC_FOR (entry, &globals)
    write_symbol(writer, *entry);
  end_section(writer, header);
}

static void write_group(Writer *writer, const Group *group) {
  Elf64_Shdr *header = begin_section(writer, group->index,
                                     (Elf64_Shdr){.sh_name = add_name(&writer->names, "", ".group"),
                                                  .sh_type = SHT_GROUP,
                                                  .sh_link = writer->symbol_table,
                                                  .sh_info = group->signature->index,
                                                  .sh_addralign = 4,
                                                  .sh_entsize = 4});
  put(writer, room(writer, 4), group->comdat ? GRP_COMDAT : 0, 4);
  VEC_FOR (member, &group->members) {
    put(writer, room(writer, 4), (*member)->index, 4);
    if ((*member)->fixups.count)
      put(writer, room(writer, 4), (*member)->index + 1, 4);
  }
  end_section(writer, header);
}

// MIPS's ELF64 holds three types in one record. In ELF32 the later two get records of their own.
static void write_relocation(Writer *writer, const Fixup *fixup, size_t size) {
  const ObjectFormat *format = &writer->as->format;
  uint32_t symbol = fixup->value.symbol ? fixup->value.symbol->index : 0;
  uint64_t addend = (uint64_t)fixup->value.addend;
  for (size_t i = 0; i == 0 || (!format->elf64 && i < 3 && fixup->types[i]); i++) {
    uint8_t *at = put(writer, room(writer, size), fixup->place.offset, writer->word);
    if (format->elf64) {
      at = put(writer, at, symbol, 4);
      memcpy(at, (uint8_t[]){0, fixup->types[2], fixup->types[1], fixup->types[0]}, 4);
      at += 4;
    } else {
      at = put(writer, at, ELF32_R_INFO(i ? 0 : symbol, fixup->types[i]), 4);
    }
    if (format->rela)
      put(writer, at, i ? 0 : addend, writer->word);
  }
}

static void write_section(Writer *writer, const Section *section) {
  const ObjectFormat *format = &writer->as->format;
  const char *prefix = !section->fixups.count ? "" : format->rela ? ".rela" : ".rel";
  uint32_t name = add_name(&writer->names, prefix, section->name);
  const Symbol *linked = section->linked;
  begin_section(writer, section->index,
                (Elf64_Shdr){.sh_name = name + (uint32_t)strlen(prefix),
                             .sh_type = section->type,
                             .sh_flags = section->flags,
                             .sh_size = section->size,
                             .sh_link = linked && linked->section ? linked->section->index : 0,
                             .sh_info = section->info,
                             .sh_addralign = 1ULL << section->alignment,
                             .sh_entsize = section->entry_size});
  writer->uses_gnu_extensions |= (section->flags & (SHF_GNU_RETAIN | SHF_MEMORY_BOUND)) != 0;
  if (section->contents)
    add_bytes(writer, (Str){(const char *)section->contents, section->size});
  if (!section->fixups.count)
    return;
  size_t size = writer->word * (format->rela ? 3 : 2);
  Elf64_Shdr *header =
      begin_section(writer, section->index + 1,
                    (Elf64_Shdr){.sh_name = name,
                                 .sh_type = format->rela ? SHT_RELA : SHT_REL,
                                 .sh_flags = SHF_INFO_LINK | (section->flags & SHF_GROUP),
                                 .sh_link = writer->symbol_table,
                                 .sh_info = section->index,
                                 .sh_addralign = writer->word,
                                 .sh_entsize = size});
  VEC_FOR (fixup, &section->fixups)
    write_relocation(writer, fixup, size);
  end_section(writer, header);
}

static void write_strings(Writer *writer, uint32_t index, const char *name, const Buffer *table) {
  Elf64_Shdr header = {
      .sh_name = add_name(&writer->names, "", name), .sh_type = SHT_STRTAB, .sh_addralign = 1};
  header.sh_size = table->count;
  begin_section(writer, index, header);
  add_bytes(writer, buffer_str(table));
}

static void write_large_indexes(Writer *writer) {
  Elf64_Shdr *header =
      begin_section(writer, writer->symbol_table + 3,
                    (Elf64_Shdr){.sh_name = add_name(&writer->names, "", ".symtab_shndx"),
                                 .sh_type = SHT_SYMTAB_SHNDX,
                                 .sh_link = writer->symbol_table,
                                 .sh_addralign = 4,
                                 .sh_entsize = 4});
  VEC_FOR (index, &writer->large_indexes)
    put(writer, room(writer, 4), *index, 4);
  end_section(writer, header);
}

static void write_section_header(Writer *writer, const Elf64_Shdr *header, size_t size) {
  size_t word = writer->word;
  uint8_t *at =
      put(writer, put(writer, room(writer, size), header->sh_name, 4), header->sh_type, 4);
  at = put(writer, put(writer, at, header->sh_flags, word), 0, word);
  at = put(writer, put(writer, at, header->sh_offset, word), header->sh_size, word);
  at = put(writer, put(writer, at, header->sh_link, 4), header->sh_info, 4);
  put(writer, put(writer, at, header->sh_addralign, word), header->sh_entsize, word);
}

static void write_headers(Writer *writer, size_t file_header_size) {
  const ObjectFormat *format = &writer->as->format;
  size_t count = writer->headers.count, names = writer->symbol_table + 2, word = writer->word;
  size_t size = format->elf64 ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr);
  writer->headers.items[0].sh_size = count >= SHN_LORESERVE ? count : 0;
  writer->headers.items[0].sh_link = names >= SHN_LORESERVE ? (uint32_t)names : 0;
  pad(writer, word);
  uint64_t table = position(writer);
  VEC_FOR (header, &writer->headers)
    write_section_header(writer, header, size);
  add_part(writer, buffer_str(&writer->out));

  uint8_t *at = (uint8_t *)writer->parts->items[0].data;
  memcpy(at, (uint8_t[]){ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3}, SELFMAG);
  at[EI_CLASS] = format->elf64 ? ELFCLASS64 : ELFCLASS32;
  at[EI_DATA] = format->big_endian ? ELFDATA2MSB : ELFDATA2LSB;
  at[EI_VERSION] = EV_CURRENT;
  at[EI_OSABI] = writer->uses_gnu_extensions ? ELFOSABI_GNU : ELFOSABI_NONE;
  at[EI_ABIVERSION] = format->abi_version;
  at = put(writer, put(writer, at + EI_NIDENT, ET_REL, 2), format->machine, 2);
  at = put(writer, at, EV_CURRENT, 4) + 2 * word; // no entry point, no program headers
  at = put(writer, put(writer, at, table, word), format->flags, 4);
  at = put(writer, at, file_header_size, 2) + 4;
  at = put(writer, put(writer, at, size, 2), count >= SHN_LORESERVE ? 0 : count, 2);
  put(writer, at, names >= SHN_LORESERVE ? SHN_XINDEX : names, 2);
}

void elf_write(Assembler *as, StrVec *parts) {
  Buffer empty = {.arena = as->arena};
  Writer writer = {.as = as, .parts = parts, .out = empty, .names = empty, .strings = empty};
  writer.word = as->format.elf64 ? 8 : 4;
  size_t file_header_size = as->format.elf64 ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr);
  VEC_RESERVE(as->arena, &writer.out, 2048);
  VEC_RESERVE(as->arena, &writer.names, 256);
  buffer_fill(&writer.out, 0, file_header_size);
  buffer_add_char(&writer.names, 0);
  buffer_add_char(&writer.strings, 0);
  VEC_FOR (entry, &as->core->groups.entries) {
    Symbol *signature = symbol_find(as, entry->key);
    if (signature && signature->kind != SYMBOL_DEFERRED && signature->kind != SYMBOL_REGISTER)
      symbol_keep(as, ((Group *)entry->value)->signature = signature);
  }
  number_sections(&writer);
  write_symbols(&writer);
  VEC_FOR (entry, &as->core->groups.entries)
    write_group(&writer, entry->value);
  VEC_FOR (entry, &as->sections)
    if (!(*entry)->omitted)
      write_section(&writer, *entry);
  if (writer.large_indexes.count)
    write_large_indexes(&writer);
  write_strings(&writer, writer.symbol_table + 1, ".strtab", &writer.strings);
  write_strings(&writer, writer.symbol_table + 2, ".shstrtab", &writer.names);
  write_headers(&writer, file_header_size);
}
