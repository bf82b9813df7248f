// The object as a whole: its format, its flags, and the sections that describe its code.
#include "impl/mips/target/macros/macro.h"

#define F MIPS_FEATURE

// What <elf.h> lacks.
enum {
  SHT_MIPS_ABIFLAGS = 0x7000002a,
  EF_MIPS_32BITMODE = 0x100,
  EF_MIPS_ABI_O32 = 0x1000,
  EF_MIPS_ABI_O64 = 0x2000,
  EF_MIPS_ABI_EABI32 = 0x3000,
  EF_MIPS_ABI_EABI64 = 0x4000,
  EF_MIPS_MICROMIPS = 0x02000000,
  TAG_FILE = 1,
  TAG_FP_ABI = 4,
  TAG_MSA_ABI = 8,
  TAG_COMPATIBILITY = 32,
};

typedef struct Attribute {
  uint64_t tag, number;
  const char *text; // NULL unless the tag takes one
} Attribute;

static Section *note_section(Assembler *as, Str name, uint32_t type, uint64_t flags,
                             unsigned alignment, uint64_t entry_size) {
  Section *section = section_named(as, name);
  section->type = type;
  section->flags = flags;
  section->alignment = (uint8_t)alignment;
  section->entry_size = entry_size;
  return section;
}

bool target_begin(Assembler *as) {

  const MipsOptions *options = as->options->target;
  bool n64 = options->abi == MIPS_ABI_N64, new_abi = n64 || options->abi == MIPS_ABI_N32;
  as->format = (ObjectFormat){.elf64 = n64,
                              .big_endian = options->big_endian,
                              .rela = new_abi,
                              .address_size = n64 ? 8 : 4,
                              .machine = EM_MIPS,
                              .dollar_is_temporary = !new_abi,
                              .return_column = RA,
                              .stack_column = SP,
                              .data_alignment = -4};
  MipsState *state = as->target = ARENA_NEW(as->arena, MipsState);
  state->options = options;
  state->module = options->module;
  state->nan = options->nan;
  state->pic = options->pic;
  state->abicalls = options->abicalls;
  state->small_data_limit = options->small_data_limit;
  state->settings.at = DEFAULT_AT;
  state->gp = DEFAULT_GP;
  state->frame_register = SP;
  state->align_data = true;
  settings_begin(as);
  end_code(as);

  as->text->alignment = as->data->alignment = as->bss->alignment = STANDARD_ALIGNMENT;
  state->register_info = n64 ? note_section(as, STR(".MIPS.options"), SHT_MIPS_OPTIONS,
                                            SHF_ALLOC | SHF_MIPS_NOSTRIP, 3, 1)
                             : note_section(as, STR(".reginfo"), SHT_MIPS_REGINFO, SHF_ALLOC,
                                            new_abi ? 3 : 2, sizeof(Elf32_RegInfo));
  state->abi_flags = note_section(as, STR(".MIPS.abiflags"), SHT_MIPS_ABIFLAGS, SHF_ALLOC, 3,
                                  sizeof(Elf_MIPS_ABIFlags_v0));
  if (options->procedure_records)
    state->procedure_records = note_section(as, STR(".pdr"), SHT_PROGBITS, 0, 2, 0);
  return true;
}

static bool is_section_family(Str name, Str family) {
  return str_consume(&name, family) && (!name.length || name.data[0] == '.');
}

void target_new_section(Assembler *as, Section *section) {
  (void)as;
  Str name = str_of(section->name);
  bool zeros = is_section_family(name, STR(".sbss"));
  if (zeros || is_section_family(name, STR(".sdata")) || str_is(name, ".lit4") ||
      str_is(name, ".lit8")) {
    section->type = zeros ? SHT_NOBITS : SHT_PROGBITS;
    section->flags = SHF_ALLOC | SHF_WRITE | SHF_MIPS_GPREL;
  } else if (str_is(name, ".srdata")) {
    section->flags = SHF_ALLOC | SHF_MIPS_GPREL;
  } else if (str_starts_with(name, STR(".debug_")) || str_starts_with(name, STR(".zdebug_"))) {
    section->type = SHT_MIPS_DWARF;
  } else if (str_is(name, ".mdebug")) {
    section->type = SHT_MIPS_DEBUG;
  }
}

// These keep their flags whatever the source says.
static void force_section_flags(Assembler *as) {
  enum { SMALL_DATA = SHF_ALLOC | SHF_WRITE | SHF_MIPS_GPREL };
  static const struct {
    const char *name;
    uint64_t flags;
  } FORCED[] = {{".sdata", SMALL_DATA},    {".lit4", SMALL_DATA},
                {".lit8", SMALL_DATA},     {".srdata", SHF_ALLOC | SHF_MIPS_GPREL},
                {".sbss", SHF_MIPS_GPREL}, {".got", SHF_MIPS_GPREL}};
  VEC_FOR (section, &as->sections)
    for (size_t i = 0; i < COUNT_OF(FORCED); i++)
      if (!strcmp((*section)->name, FORCED[i].name))
        (*section)->flags |= FORCED[i].flags;
}

Section *target_local_common_section(Assembler *as, uint64_t size) {
  return size <= as->target->small_data_limit ? section_named(as, STR(".sbss")) : as->bss;
}

static Attribute *attribute_tagged(Assembler *as, uint64_t tag, bool *is_new) {
  enum { ATTRIBUTE_LIMIT = 1000 };
  MipsState *state = as->target;
  *is_new = false;
  VEC_FOR (attribute, &state->attributes)
    if (attribute->tag == tag)
      return attribute;
  if (state->attributes.count == ATTRIBUTE_LIMIT && tag != TAG_FP_ABI) {
    error_at(as, NULL, "more than %d attributes", ATTRIBUTE_LIMIT);
    return NULL;
  }
  *is_new = true;
  VEC_PUSH(as->arena, &state->attributes, (Attribute){.tag = tag});
  return &VEC_LAST(&state->attributes);
}

// Odd tags take a string, and even ones a number.
bool directive_gnu_attribute(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  int64_t tag = cursor_accept_word(cursor, "Tag_GNU_MIPS_ABI_FP")    ? TAG_FP_ABI
                : cursor_accept_word(cursor, "Tag_GNU_MIPS_ABI_MSA") ? TAG_MSA_ABI
                                                                     : 0;
  int64_t number = 0;
  Str text = {0};
  if ((!tag && !parse_constant(as, cursor, &tag)) || !expect_char(as, cursor, ','))
    return false;
  if (!(tag & 1) && !parse_constant(as, cursor, &number))
    return false;
  if (tag == TAG_COMPATIBILITY && !expect_char(as, cursor, ','))
    return false;
  if ((tag & 1 || tag == TAG_COMPATIBILITY) && !parse_string(as, cursor, &text))
    return false;
  bool is_new;
  Attribute *attribute = attribute_tagged(as, (uint64_t)tag, &is_new);
  if (attribute)
    *attribute =
        (Attribute){(uint64_t)tag, (uint64_t)number, text.data ? str_copy(as->arena, text) : NULL};
  return attribute;
}

static unsigned implied_fp_abi(MipsFeatures features) {
  if (features & F(SoftFloat))
    return Val_GNU_MIPS_ABI_FP_SOFT;
  if (features & F(SingleFloat))
    return Val_GNU_MIPS_ABI_FP_SINGLE;
  if (features & F(Fpxx))
    return Val_GNU_MIPS_ABI_FP_XX;
  if (features & F(Fp64) && !(features & F(Gp64)))
    return features & F(NoOddSpreg) ? Val_GNU_MIPS_ABI_FP_64A : Val_GNU_MIPS_ABI_FP_64;
  return features & F(Gp64) && !(features & F(Fp64)) ? Val_GNU_MIPS_ABI_FP_ANY
                                                     : Val_GNU_MIPS_ABI_FP_DOUBLE;
}

static unsigned settle_fp_abi(Assembler *as) {
  unsigned implied = implied_fp_abi(as->target->module_features);
  bool is_new;
  Attribute *attribute = attribute_tagged(as, TAG_FP_ABI, &is_new);
  if (is_new)
    attribute->number = implied;
  // Soft-float code may still be assembled with the FPU's instructions allowed.
  if (attribute->number != implied && attribute->number != Val_GNU_MIPS_ABI_FP_ANY &&
      attribute->number != Val_GNU_MIPS_ABI_FP_SOFT)
    report(as, SEVERITY_WARNING, 0,
           "'.gnu_attribute 4' gives floating-point ABI %u, but the options mean %u",
           (unsigned)attribute->number, implied);
  return (unsigned)attribute->number;
}

static int compare_attributes(const void *left, const void *right) {
  const Attribute *a = left, *b = right;
  return (a->tag > b->tag) - (a->tag < b->tag);
}

static void write_attributes(Assembler *as) {
  static const char VENDOR[] = "gnu";
  MipsState *state = as->target;
  VEC_SORT(&state->attributes, compare_attributes);
  Buffer *bytes = NULL;
  size_t vendor_start = 0, file_start = 0;
  VEC_FOR (attribute, &state->attributes) {
    if (!attribute->number && !(attribute->text && *attribute->text))
      continue;
    if (!bytes) {
      Section *section = note_section(as, STR(".gnu.attributes"), SHT_GNU_ATTRIBUTES, 0, 0, 0);
      as->current = section_subsection(as, section, 0);
      bytes = &as->current->bytes;
      emit_integer(as, 'A', 1);
      vendor_start = bytes->count;
      emit_integer(as, 0, 4);
      buffer_add_bytes(bytes, VENDOR, sizeof VENDOR);
      file_start = bytes->count;
      emit_integer(as, TAG_FILE, 1);
      emit_integer(as, 0, 4);
    }
    emit_uleb128(as, attribute->tag);
    if (!(attribute->tag & 1))
      emit_uleb128(as, attribute->number);
    if (attribute->text)
      buffer_add_bytes(bytes, attribute->text, strlen(attribute->text) + 1);
  }
  if (!bytes)
    return;
  uint8_t *data = (uint8_t *)bytes->items;
  store_integer(data + vendor_start, bytes->count - vendor_start, 4, as->format.big_endian);
  store_integer(data + file_start + 1, bytes->count - file_start, 4, as->format.big_endian);
}

static void write_register_info(Assembler *as) {
  const MipsState *state = as->target;
  enum { OPTION_SIZE = 40 };
  bool wide = as->format.elf64;
  as->current = section_subsection(as, state->register_info, 0);
  if (wide) {
    emit_integer(as, ODK_REGINFO, 1);
    emit_integer(as, OPTION_SIZE, 1);
    emit_integer(as, 0, 6);
  }
  emit_integer(as, state->gprs_used, 4);
  emit_integer(as, 0, wide ? 8 : 4); // padding, and coprocessor 0
  emit_integer(as, state->fprs_used, 4);
  emit_integer(as, 0, 8);            // coprocessors 2 and 3
  emit_integer(as, 0, wide ? 8 : 4); // the value of $gp
}

typedef struct Architecture {
  MipsFeatures feature;
  uint8_t level, revision, extension;
  uint32_t flags;
} Architecture;

static const Architecture *architecture_of(MipsFeatures features) {
  // Each comes before those that it includes.
  static const Architecture ARCHITECTURES[] = {
      {F(Octeon3), 64, 5, 19, 0x808e0000},
      {F(Octeon2), 64, 2, MIPS_AFL_EXT_OCTEON2, 0x808d0000},
      {F(OcteonPlus), 64, 2, MIPS_AFL_EXT_OCTEONP, 0x808b0000},
      {F(Octeon), 64, 2, MIPS_AFL_EXT_OCTEON, 0x808b0000},
      {F(Mips64r6), 64, 6, 0, 0xa0000000},
      {F(Mips32r6), 32, 6, 0, 0x90000000},
      {F(Mips64r5), 64, 5, 0, EF_MIPS_ARCH_64R2},
      {F(Mips32r5), 32, 5, 0, EF_MIPS_ARCH_32R2},
      {F(Mips64r3), 64, 3, 0, EF_MIPS_ARCH_64R2},
      {F(Mips32r3), 32, 3, 0, EF_MIPS_ARCH_32R2},
      {F(Mips64r2), 64, 2, 0, EF_MIPS_ARCH_64R2},
      {F(Mips32r2), 32, 2, 0, EF_MIPS_ARCH_32R2},
      {F(Mips64), 64, 1, 0, EF_MIPS_ARCH_64},
      {F(Mips32), 32, 1, 0, EF_MIPS_ARCH_32},
      {F(Mips5), 5, 0, 0, EF_MIPS_ARCH_5},
      {F(Mips4), 4, 0, 0, EF_MIPS_ARCH_4},
      {F(Mips3), 3, 0, 0, EF_MIPS_ARCH_3},
      {F(Mips2), 2, 0, 0, EF_MIPS_ARCH_2},
      {F(Mips1), 1, 0, 0, EF_MIPS_ARCH_1},
  };
  const Architecture *architecture = ARCHITECTURES;
  while (!(features & architecture->feature))
    architecture++;
  return architecture;
}

static void write_abi_flags(Assembler *as, MipsFeatures features, unsigned fp_abi) {
  const Architecture *architecture = architecture_of(features);
  unsigned fpr_size = features & F(SoftFloat) ? MIPS_AFL_REG_NONE
                      : features & F(Msa)     ? MIPS_AFL_REG_128
                      : features & F(Fp64)    ? MIPS_AFL_REG_64
                                              : MIPS_AFL_REG_32;
  bool odd_singles = !(features & F(NoOddSpreg)) && features & (F(Mips32) | F(Fp64));
  as->current = section_subsection(as, as->target->abi_flags, 0);
  emit_integer(as, 0, 2); // version
  emit_integer(as, architecture->level, 1);
  emit_integer(as, architecture->revision, 1);
  emit_integer(as, features & F(Gp64) ? MIPS_AFL_REG_64 : MIPS_AFL_REG_32, 1);
  emit_integer(as, fpr_size, 1);
  emit_integer(as, MIPS_AFL_REG_NONE, 1);
  emit_integer(as, fp_abi, 1);
  emit_integer(as, architecture->extension, 4);
  emit_integer(as, ases_abi_flags(features), 4);
  emit_integer(as, odd_singles ? MIPS_AFL_FLAGS1_ODDSPREG : 0, 4);
  emit_integer(as, 0, 4);
}

static uint32_t header_flags(const MipsState *state, MipsFeatures features, unsigned fp_abi) {
  static const uint32_t ABI_FLAGS[] = {[MIPS_ABI_O32] = EF_MIPS_ABI_O32,
                                       [MIPS_ABI_N32] = EF_MIPS_ABI2,
                                       [MIPS_ABI_O64] = EF_MIPS_ABI_O64,
                                       [MIPS_ABI_EABI] = EF_MIPS_ABI_EABI32};
  MipsAbi abi = state->options->abi;
  uint32_t flags = architecture_of(features)->flags;
  flags |= abi == MIPS_ABI_EABI && features & F(Gp64) ? EF_MIPS_ABI_EABI64 : ABI_FLAGS[abi];
  if (state->used_noreorder)
    flags |= EF_MIPS_NOREORDER;
  if (state->pic)
    flags |= EF_MIPS_PIC;
  if (state->abicalls)
    flags |= EF_MIPS_CPIC;
  if (features & F(MicroMips))
    flags |= EF_MIPS_MICROMIPS;
  if (abi == MIPS_ABI_O32 && features & F(Mips3))
    flags |= EF_MIPS_32BITMODE;
  if (state->nan == MIPS_NAN_2008 || features & F(Mips32r6))
    flags |= EF_MIPS_NAN2008;
  if (fp_abi == Val_GNU_MIPS_ABI_FP_OLD_64)
    flags |= EF_MIPS_FP64;
  return flags;
}

void target_end(Assembler *as) {
  MipsState *state = as->target;
  settle_module(as);
  end_code(as);
  place_label_after_slot(as);
  if (state->procedure.symbol)
    report(as, SEVERITY_WARNING, 0, "'.ent %s' has no '.end'", state->procedure.symbol->name);

  MipsFeatures features =
      features_changed(state->module_features,
                       (FeatureChange){F(MicroMips), state->used_micromips ? F(MicroMips) : 0});
  unsigned fp_abi = settle_fp_abi(as);
  as->format.flags = header_flags(state, features, fp_abi);
  force_section_flags(as);
  Subsection *last = as->current;
  write_register_info(as);
  write_abi_flags(as, features, fp_abi);
  write_attributes(as);
  as->current = last;
}
