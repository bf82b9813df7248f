// A MIPS ELF object in a form that no longer shows which assembler wrote it: addends are taken out
// of their fields, local targets are places in sections, and relocations are in address order.
#pragma once

#include "harness/asm/relocation.h"
#include "impl/support/buffer.h"

// Section numbers that name no section. 0 is "undefined", as in ELF.
#define SECTION_ABSOLUTE UINT32_MAX
#define SECTION_COMMON (UINT32_MAX - 1)

typedef struct ObjectSymbol {
  Str name;
  uint64_t value, size; // the value has no ISA bit
  uint32_t section;
  uint8_t binding, type, other;
} ObjectSymbol;

typedef struct Relocation {
  uint64_t offset;
  int64_t addend;
  // A global, weak or undefined target. NULL when the target is `addend` bytes into `section`.
  const ObjectSymbol *symbol;
  uint32_t section;
  uint32_t type;       // up to three types, the first in the low byte
  uint8_t addend_bits; // how many low bits of the addend the object holds
  bool is_high_half;   // the rest of its addend is stored with another relocation
  bool unpaired;       // a high half that no low half follows
} Relocation;

typedef VEC(Relocation) Relocations;

typedef struct ObjectSection {
  Str name;
  Str group; // the signature of its section group
  uint32_t type;
  uint64_t flags, alignment, entry_size, size;
  const uint8_t *stored; // as in the file; NULL for SHT_NOBITS
  const uint8_t *bytes;  // the same, with every relocated field zeroed
  Relocations relocations;
} ObjectSection;

typedef struct Object {
  Str file;
  bool big_endian, is_64_bit;
  uint32_t flags;
  VEC(ObjectSection) sections; // by ELF section number
  VEC(ObjectSymbol) symbols;   // by ELF symbol number
} Object;

// Returns NULL, or why `file` is no relocatable MIPS object. The object points into `file`.
const char *object_read(Arena *arena, Str file, Object *object);

// False for the tables that describe other sections: symbols, strings, relocations and groups.
bool object_section_has_contents(const ObjectSection *section);
const ObjectSection *object_find_section(const Object *object, Str name);

// Whether the symbol labels microMIPS or MIPS16 code.
bool object_symbol_is_compressed(const ObjectSymbol *symbol);

// False for a hint, and for a field that would reach past the end of the section.
bool relocation_has_field(const ObjectSection *section, const Relocation *relocation);

// "GPREL16/SUB/HI16"
void relocation_describe_type(uint32_t type, Buffer *out);
// "HI16 .data+0x40"
void relocation_describe(const Object *object, const Relocation *relocation, Buffer *out);
