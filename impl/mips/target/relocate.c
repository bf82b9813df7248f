// Fixups after layout: each is either finished here or becomes a relocation.
#include "impl/mips/target/emit.h"
#include "impl/mips/target/pairing.h"

typedef struct Site {
  Assembler *as;
  Section *section;
  Fixup *fixup;
  const RelocationType *type;
} Site;

static bool fail(const Site *site, const char *message) {
  report(site->as, SEVERITY_ERROR, site->fixup->location, "%s", message);
  return false;
}

static uint64_t read_site(const Site *site) {
  const RelocationType *type = site->type;
  uint64_t bits = load_integer(site->section->contents + site->fixup->place.offset, type->size,
                               site->as->format.big_endian);
  if (type->size != 4)
    return bits;
  return instruction_order(site->as, (uint32_t)bits, type->flags & RELOCATION_MICROMIPS);
}

// `jalx` goes to the other encoding. In microMIPS it counts in words, unlike `jal`.
static bool is_jalx(const Site *site) {
  enum { JALX = 0x1d, MICROMIPS_JALX = 0x3c };
  return site->type->field == FIELD_JUMP &&
         read_site(site) >> 26 ==
             (site->type->flags & RELOCATION_MICROMIPS ? MICROMIPS_JALX : JALX);
}

static unsigned field_shift(const Site *site) {
  return is_jalx(site) ? 2 : site->type->shift;
}

static void add_to_field(const Site *site, int64_t value) {
  RelocationType type = *site->type;
  if (!type.bits)
    return;
  type.shift = (uint8_t)field_shift(site);
  uint64_t bits = read_site(site), mask = UINT64_MAX >> (64 - type.bits);
  bits = (bits & ~mask) | ((bits + relocation_field(&type, value)) & mask);
  if (type.size == 4)
    bits = instruction_order(site->as, (uint32_t)bits, type.flags & RELOCATION_MICROMIPS);
  store_integer(site->section->contents + site->fixup->place.offset, bits, type.size,
                site->as->format.big_endian);
}

static bool choose_data_type(const Site *site) {
  Fixup *fixup = site->fixup;
  bool relative = fixup->flags & FIXUP_PC_RELATIVE;
  switch (fixup->types[0]) {
  case FIXUP_DATA8:
    return fail(site, "no relocation fills a single byte");
  case FIXUP_DATA16:
    fixup->types[0] = R_MIPS_REL16;
    break;
  case FIXUP_DATA32:
    fixup->types[0] = relative ? R_MIPS_PC32 : R_MIPS_32;
    return true;
  case FIXUP_DATA64:
    fixup->types[0] = R_MIPS_64;
    break;
  }
  return !relative || fail(site, "only a 32-bit datum can hold the distance to another section");
}

// Whether the linker must use this very definition.
static bool is_bound_here(const Symbol *symbol) {
  return symbol && symbol->kind == SYMBOL_LABEL && symbol->binding == STB_LOCAL &&
         symbol->type != STT_GNU_IFUNC;
}

static bool is_micromips(const Symbol *symbol) {
  return symbol->other & STO_MICROMIPS;
}

// The linker can turn these into `jalx`.
static bool can_change_encoding(const Site *site) {
  enum { JAL = 0x03, MICROMIPS_JAL = 0x3d, BAL = 0x0411, MICROMIPS_BAL = 0x4060 };
  bool micromips = site->type->flags & RELOCATION_MICROMIPS;
  uint64_t bits = read_site(site);
  if (site->type->field == FIELD_JUMP)
    return bits >> 26 == (micromips ? MICROMIPS_JAL : JAL) || is_jalx(site);
  return site->as->target->options->ignore_branch_isa ||
         (site->type->bits == 16 && bits >> 16 == (micromips ? MICROMIPS_BAL : BAL));
}

static bool check_code_target(const Site *site) {
  Value target = site->fixup->value;
  bool from_micromips = site->type->flags & RELOCATION_MICROMIPS;
  if (is_bound_here(target.symbol)) {
    bool to_micromips = is_micromips(target.symbol), crosses = to_micromips != from_micromips;
    if (crosses && !can_change_encoding(site))
      return fail(site, to_micromips ? "the target is microMIPS code, and this is not"
                                     : "this is microMIPS code, and the target is not");
    if (!crosses && is_jalx(site))
      return fail(site, "'jalx' must go to code in the other encoding");
    uint64_t address = (symbol_address(site->as, target.symbol) | to_micromips) + target.addend;
    bool by_words = site->type->field == FIELD_JUMP ? crosses || !from_micromips : !to_micromips;
    if ((address & (by_words ? 3 : 1)) != to_micromips)
      return fail(site, "the target is misaligned");
  }
  return site->as->format.rela || !(target.addend & ((1 << field_shift(site)) - 1)) ||
         fail(site, "the offset from the target is misaligned");
}

// A label's alignment is known here even if its distance is left to the linker.
static bool check_data_target(const Site *site) {
  Value target = site->fixup->value;
  unsigned shift = site->type->shift;
  if (target.symbol && (target.symbol->kind != SYMBOL_LABEL || is_micromips(target.symbol) ||
                        target.symbol->section->alignment < shift))
    return true;
  uint64_t address =
      (target.symbol ? symbol_address(site->as, target.symbol) : 0) + (uint64_t)target.addend;
  return !(address & ((1U << shift) - 1)) || fail(site, "the target is misaligned");
}

// Where the distance is counted from.
static int64_t origin_of(const Site *site) {
  int64_t address = site->fixup->place.offset;
  if (site->type->field == FIELD_BRANCH)
    return address + site->type->size;
  return site->type->field == FIELD_NEARBY ? address & -(1 << site->type->shift) : address;
}

static bool put_distance(const Site *site, int64_t distance) {
  const RelocationType *type = site->type;
  if (type->field != FIELD_PART && distance & ((1 << type->shift) - 1))
    return fail(site, "the target is misaligned");
  if (type->field != FIELD_PART && !fits_signed(distance, type->bits + type->shift))
    return fail(site, "the target is out of range");
  add_to_field(site, distance);
  return true;
}

static bool is_release_6(const Assembler *as) {
  return as->target->module_features & MIPS_FEATURE(Mips32r6);
}

// GNU as leaves the distances in microMIPS and in release 6 code to the linker, which may shorten
// it. Code that is both follows LLVM, which does not.
static bool is_known_distance(const Site *site) {
  const RelocationType *type = site->type;
  const Symbol *symbol = site->fixup->value.symbol;
  bool micromips = type->flags & RELOCATION_MICROMIPS;
  if (!(type->flags & RELOCATION_PC_RELATIVE) || !is_bound_here(symbol) ||
      symbol->section != site->section)
    return false;
  if (type->field == FIELD_BRANCH && is_micromips(symbol) != micromips)
    return false;
  return type->field == FIELD_DATUM || micromips == is_release_6(site->as);
}

// Returns whether it was a constant that needs no relocation, or a bad one.
static bool finish_constant(const Site *site) {
  const Fixup *fixup = site->fixup;
  int64_t number = fixup->value.addend;
  if (fixup->types[1] || site->type->flags & RELOCATION_PC_RELATIVE)
    return false;
  if (site->type->field == FIELD_JUMP && !check_code_target(site))
    return true;
  if (site->type->field == FIELD_OFFSET || site->type->field == FIELD_WRAPPING)
    fail(site, "this relocation operator needs a symbol, not a number");
  else if (fixup->flags & FIXUP_WHOLE && !fits_signed(number, 16) && !fits_unsigned(number, 16))
    fail(site, "the value does not fit in 16 bits");
  else
    add_to_field(site, number);
  return true;
}

static bool is_low_or_high(const Fixup *fixup) {
  const RelocationType *type = &RELOCATION_TYPES[fixup->types[0]];
  return fixup->flags & FIXUP_NEEDS_LOW || (type->field == FIELD_PART && !type->shift);
}

static bool may_name_section(const Site *site) {
  const Fixup *fixup = site->fixup;
  const Symbol *symbol = fixup->value.symbol;
  if (!is_bound_here(symbol))
    return false;
  const Section *home = symbol->section;
  bool in_place = !site->as->format.rela;
  // The linker finds merged data by the symbol's address, which the addend must not blur.
  if (home->flags & SHF_TLS ||
      (home->flags & SHF_MERGE && (fixup->value.addend || (in_place && is_low_or_high(fixup)))))
    return false;
  // The linker may keep another object's copy of such a section, in which only the name still
  // holds.
  if (home != site->section && !(symbol->flags & SYMBOL_TEMPORARY) &&
      (home->group || !strncmp(home->name, ".gnu.linkonce", strlen(".gnu.linkonce"))))
    return false;
  switch (site->type->field) {
  case FIELD_BRANCH:
  case FIELD_NEARBY:
    return !in_place && !is_release_6(site->as) && !is_micromips(symbol);
  case FIELD_JUMP:
    return !is_micromips(symbol);
  case FIELD_NONE:
    return !in_place;
  case FIELD_PART:
    return in_place || !(site->type->flags & RELOCATION_PC_RELATIVE && is_release_6(site->as));
  default:
    return true;
  }
}

static bool make_thread_local(const Site *site) {
  Symbol *symbol = site->fixup->value.symbol;
  if (!symbol)
    return fail(site, "a thread-local relocation needs a symbol, not a number");
  if (symbol->type == STT_FUNC || (symbol->kind == SYMBOL_COMMON && symbol->type != STT_TLS) ||
      (symbol->kind == SYMBOL_LABEL && !(symbol->section->flags & SHF_TLS)))
    return fail(site, "the relocation is for thread-local data, and the symbol is not that");
  symbol->type = STT_TLS;
  return true;
}

// Outside PIC code, a `b` or `bal` that cannot reach becomes `j` or `jal`.
static bool turn_into_jump(Site *site, int64_t distance) {
  enum {
    BEQ_ZERO = 0x10000000,
    BGEZ_ZERO = 0x04010000,
    BAL = 0x04110000,
    J = 0x08000000,
    JAL = 0x0c000000
  };
  uint64_t bits = read_site(site);
  if (site->fixup->types[0] != R_MIPS_PC16 || fits_signed(distance, 18) ||
      site->fixup->flags & FIXUP_IN_PIC || (bits != BEQ_ZERO && bits != BGEZ_ZERO && bits != BAL))
    return false;
  store_integer(site->section->contents + site->fixup->place.offset, bits == BAL ? JAL : J, 4,
                site->as->format.big_endian);
  site->fixup->types[0] = R_MIPS_26;
  site->type = &RELOCATION_TYPES[R_MIPS_26];
  return true;
}

static bool check_room(const Site *site) {
  const RelocationType *type = &RELOCATION_TYPES[site->fixup->types[0]];
  return !type->bits || site->fixup->place.offset + type->size <= site->section->size ||
         fail(site, "this relocation reaches past the end of the section");
}

// Returns whether the fixup stays, as a relocation.
static bool resolve(Site *site) {
  Fixup *fixup = site->fixup;
  Value *value = &fixup->value;
  if (fixup->flags & FIXUP_EXPLICIT)
    return check_room(site);
  if (!choose_data_type(site))
    return false;
  const RelocationType *type = site->type = &RELOCATION_TYPES[fixup->types[0]];
  // Only in place is there no room for a branch's target itself.
  const Symbol *named = value->symbol;
  if (named && named->kind == SYMBOL_CONSTANT && named->binding == STB_LOCAL &&
      (type->field != FIELD_BRANCH || site->as->format.rela))
    *value = (Value){NULL, (int64_t)((uint64_t)named->number + (uint64_t)value->addend)};
  if (type->flags & RELOCATION_TLS && !make_thread_local(site))
    return false;
  if (!value->symbol && finish_constant(site))
    return false;
  if ((type->field == FIELD_BRANCH || type->field == FIELD_JUMP) && !check_code_target(site))
    return false;
  if (type->field == FIELD_NEARBY && !check_data_target(site))
    return false;
  if (is_known_distance(site)) {
    uint64_t target = symbol_address(site->as, value->symbol) + (uint64_t)value->addend;
    if (type->flags & RELOCATION_MICROMIPS && value->symbol->target_flags & LABEL_ODD)
      target--;
    int64_t distance = (int64_t)(target - (uint64_t)origin_of(site));
    if (!turn_into_jump(site, distance)) {
      put_distance(site, distance);
      return false;
    }
    type = site->type;
  }
  if (may_name_section(site))
    *value = (Value){value->symbol->section->symbol,
                     (int64_t)(symbol_address(site->as, value->symbol) + (uint64_t)value->addend)};
  if (type->field == FIELD_BRANCH)
    value->addend = (int64_t)((uint64_t)value->addend - type->size);
  if (fixup->flags & FIXUP_NEEDS_LOW && type->field == FIELD_OFFSET &&
      !(value->symbol && symbol_is_local_to_got(site->as, value->symbol)))
    fixup->flags &= ~FIXUP_NEEDS_LOW;
  return true;
}

// A local symbol's GOT16 is the high part of a page's address.
static bool is_page_entry(const Site *site) {
  const Fixup *fixup = site->fixup;
  if (fixup->types[0] != R_MIPS_GOT16 && fixup->types[0] != R_MICROMIPS_GOT16)
    return false;
  Symbol *symbol = fixup->value.symbol;
  return fixup->flags & FIXUP_EXPLICIT ? !symbol || symbol_is_local_to_got(site->as, symbol)
                                       : fixup->flags & FIXUP_NEEDS_LOW;
}

// Without RELA, the field holds the addend.
static void store_addend(Site *site) {
  Fixup *fixup = site->fixup;
  int64_t addend = fixup->value.addend;
  site->type = &RELOCATION_TYPES[fixup->types[0]];
  if (!addend)
    return;
  if (is_page_entry(site))
    site->type = &RELOCATION_TYPES[site->type->flags ? R_MICROMIPS_HI16 : R_MIPS_HI16];
  if (fixup->types[0] == R_MIPS_64 && !site->as->format.rela && fits_unsigned(addend, 32))
    addend = (int32_t)(uint32_t)addend;
  const RelocationType *type = site->type;
  bool limited =
      type->field == FIELD_OFFSET || type->field == FIELD_BRANCH || type->field == FIELD_NEARBY;
  if (limited && !fits_signed(addend, type->bits + type->shift))
    fail(site, "the offset from the symbol does not fit in the instruction");
  else if (type->field == FIELD_NEARBY)
    put_distance(site, addend);
  else
    add_to_field(site, addend);
}

void target_relocate(Assembler *as, Section *section) {
  Fixups *fixups = &section->fixups;
  size_t kept = 0;
  VEC_FOR (fixup, fixups)
    if (resolve(&(Site){.as = as, .section = section, .fixup = fixup}))
      fixups->items[kept++] = *fixup;
  fixups->count = kept;
  bool rela = as->format.rela;
  if (!rela)
    pair_high_with_low(as->arena, fixups);
  VEC_FOR (fixup, fixups) {
    uint8_t type = fixup->types[0];
    // GNU as fills these two even with RELA, where the linker ignores the field.
    if (!rela || type == R_MIPS_PC32 || (type == R_MIPS_GPREL32 && !as->format.elf64))
      store_addend(&(Site){.as = as, .section = section, .fixup = fixup});
    // Without RELA, this one has its addend in place of its offset.
    if (!rela && type == R_MIPS_GNU_VTENTRY)
      fixup->place.offset = (uint32_t)fixup->value.addend;
    if (!rela && type == R_MIPS_REL16 && !(fixup->flags & FIXUP_EXPLICIT))
      fixup->types[0] = R_MIPS_16;
  }
}
