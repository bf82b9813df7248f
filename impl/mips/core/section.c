// Sections, subsections and groups, and the directives that choose among them.
#include "impl/mips/core/state.h"

enum { WA = SHF_WRITE | SHF_ALLOC, AX = SHF_ALLOC | SHF_EXECINSTR };

typedef enum { MATCH_EXACT, MATCH_DOTTED, MATCH_PREFIX } NameMatch;

// The names that ELF and its GNU extensions give a meaning.
static const struct Convention {
  const char *name;
  NameMatch match;
  uint32_t type, flags;
} CONVENTIONS[] = {
    {".text", MATCH_DOTTED, SHT_PROGBITS, AX},
    {".data", MATCH_DOTTED, SHT_PROGBITS, WA},
    {".bss", MATCH_DOTTED, SHT_NOBITS, WA},
    {".rodata", MATCH_DOTTED, SHT_PROGBITS, SHF_ALLOC},
    {".data1", MATCH_EXACT, SHT_PROGBITS, WA},
    {".rodata1", MATCH_EXACT, SHT_PROGBITS, SHF_ALLOC},
    {".tdata", MATCH_DOTTED, SHT_PROGBITS, WA | SHF_TLS},
    {".tbss", MATCH_DOTTED, SHT_NOBITS, WA | SHF_TLS},
    {".init", MATCH_EXACT, SHT_PROGBITS, AX},
    {".fini", MATCH_EXACT, SHT_PROGBITS, AX},
    {".plt", MATCH_EXACT, SHT_PROGBITS, AX},
    {".got", MATCH_EXACT, SHT_PROGBITS, WA},
    {".init_array", MATCH_DOTTED, SHT_INIT_ARRAY, WA},
    {".fini_array", MATCH_DOTTED, SHT_FINI_ARRAY, WA},
    {".preinit_array", MATCH_DOTTED, SHT_PREINIT_ARRAY, WA},
    {".noinit", MATCH_DOTTED, SHT_NOBITS, WA},
    {".persistent.bss", MATCH_EXACT, SHT_NOBITS, WA},
    {".persistent", MATCH_DOTTED, SHT_PROGBITS, WA},
    {".gnu.linkonce.b", MATCH_DOTTED, SHT_NOBITS, WA},
    {".gnu.linkonce.n", MATCH_DOTTED, SHT_NOBITS, WA},
    {".gnu.linkonce.p", MATCH_DOTTED, SHT_PROGBITS, WA},
    {".gnu.lto_", MATCH_PREFIX, SHT_PROGBITS, SHF_EXCLUDE},
    {".note.GNU-stack", MATCH_EXACT, SHT_PROGBITS, 0},
    {".note", MATCH_PREFIX, SHT_NOTE, 0},
    {".stabstr", MATCH_EXACT, SHT_STRTAB, 0},
};

static void follow_convention(Section *section) {
  const char *name = section->name;
  for (size_t i = 0; name[0] && i < COUNT_OF(CONVENTIONS); i++) {
    const struct Convention *convention = &CONVENTIONS[i];
    if (name[1] != convention->name[1])
      continue;
    size_t length = strlen(convention->name);
    if (strncmp(name, convention->name, length) == 0 &&
        (!name[length] || convention->match == MATCH_PREFIX ||
         (convention->match == MATCH_DOTTED && name[length] == '.'))) {
      section->type = convention->type;
      section->flags = convention->flags;
      return;
    }
  }
}

static bool is_pointer_array(uint32_t type) {
  return type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY || type == SHT_PREINIT_ARRAY;
}

static void start_subsection(Assembler *as, Subsection *subsection, Section *section) {
  subsection->section = section;
  subsection->bytes.arena = as->arena;
  subsection->first_fragment = subsection->fragment = fragment_chain(as);
}

static Section *blank_section(Assembler *as, Str name) {
  Section *section = ARENA_NEW(as->arena, Section);
  section->name = str_copy(as->arena, name);
  section->type = SHT_PROGBITS;
  section->lowest = &section->first;
  start_subsection(as, &section->first, section);
  section->symbol = arena_alloc(as->arena, sizeof(Symbol));
  *section->symbol = (Symbol){.name = section->name,
                              .section = section,
                              .place = {section->first.fragment, 0},
                              .location = as->location,
                              .kind = SYMBOL_LABEL,
                              .type = STT_SECTION};
  return section;
}

// `key` is the name, followed by whatever sets this section apart from others of that name.
static Section *add_section(Assembler *as, Str name, Str key) {
  Section *section = blank_section(as, name);
  // What has used the name so far meant the section's start.
  Symbol *forward = as->symbols.count ? symbol_find(as, name) : NULL;
  if (forward && is_undefined(forward) && !(forward->flags & SYMBOL_BOUND)) {
    *forward = *section->symbol;
    section->symbol = forward;
  }
  follow_convention(section);
  section->describes_code = str_starts_with(name, STR(".debug_"));
  section->holds_frames = str_equal(name, STR(".eh_frame")) || str_equal(name, STR(".debug_frame"));
  if (is_pointer_array(section->type))
    section->entry_size = as->format.elf64 ? 8 : 4;
  key.data = key.length == name.length ? section->name : key.data;
  map_put(as->arena, &as->core->section_index, key, section);
  VEC_PUSH(as->arena, &as->sections, section);
  if (as->target)
    target_new_section(as, section);
  return section;
}

Section *section_find(Assembler *as, Str name) {
  return map_get(&as->core->section_index, name);
}

Section *section_named(Assembler *as, Str name) {
  Section *section = section_find(as, name);
  return section ? section : add_section(as, name, name);
}

void sections_begin(Assembler *as) {
  VEC_RESERVE(as->arena, &as->sections, 16);
  as->text = section_named(as, STR(".text"));
  as->data = section_named(as, STR(".data"));
  as->bss = section_named(as, STR(".bss"));
  as->current = &as->text->first;
}

static Subsection *insert_subsection(Assembler *as, Section *section, size_t rank, int32_t number) {
  if (section->by_number.count == LIMIT_SUBSECTIONS)
    fatal(as, "'%s' has more subsections than the limit of %d", section->name, LIMIT_SUBSECTIONS);
  Subsection *subsection = ARENA_NEW(as->arena, Subsection);
  start_subsection(as, subsection, section);
  subsection->number = number;
  VEC_RESERVE(as->arena, &section->by_number, 1);
  Subsection **slot = section->by_number.items + rank;
  Subsection **link = rank ? &slot[-1]->next : &section->lowest;
  memmove(slot + 1, slot, (section->by_number.count++ - rank) * sizeof(Subsection *));
  subsection->next = *link;
  return *link = *slot = subsection;
}

Subsection *section_subsection(Assembler *as, Section *section, int32_t number) {
  if (!number)
    return &section->first;
  if (!section->by_number.count)
    VEC_PUSH(as->arena, &section->by_number, &section->first);
  size_t low = 0;
  for (size_t high = section->by_number.count; low < high;) {
    size_t middle = (low + high) / 2;
    Subsection *subsection = section->by_number.items[middle];
    if (subsection->number == number)
      return subsection;
    if (subsection->number < number)
      low = middle + 1;
    else
      high = middle;
  }
  return insert_subsection(as, section, low, number);
}

Section *section_visit(Assembler *as, const char *name) {
  Section *section = section_named(as, str_of(name));
  as->current = &section->first;
  return section;
}

static void enter(Assembler *as, Subsection *subsection) {
  target_leave_section(as);
  as->current->section->code_mode = as->code_mode;
  as->core->previous = as->current;
  as->current = subsection;
  target_enter_section(as);
}

void section_switch(Assembler *as, Section *section, int32_t subsection) {
  enter(as, section_subsection(as, section, subsection));
}

static bool parse_subsection(Assembler *as, Cursor *cursor, int32_t *subsection) {
  const char *start = cursor->at;
  int64_t number = 0;
  if (cursor_peek(cursor) && !parse_constant(as, cursor, &number))
    return false;
  *subsection = (int32_t)number;
  return *subsection == number || error_at(as, start, "a subsection's number must fit in 32 bits");
}

enum { TO_TEXT, TO_DATA, TO_BSS, TO_CURRENT, TO_RODATA, TO_TDATA, TO_TBSS };

static bool standard_section(Assembler *as, Cursor *cursor, int which) {
  static const char *const LATER_NAMES[] = {".rodata", ".tdata", ".tbss"};
  Section *sections[] = {as->text, as->data, as->bss, as->current->section};
  int32_t subsection;
  if (!parse_subsection(as, cursor, &subsection))
    return false;
  section_switch(as,
                 which < TO_RODATA ? sections[which]
                                   : section_named(as, str_of(LATER_NAMES[which - TO_RODATA])),
                 subsection);
  return true;
}

// What a `.section` directive says. Zero stands for what it leaves out.
typedef struct Request {
  Str name, group;
  uint64_t flags;
  int64_t entry_size, unique_id, memory_kind;
  uint32_t type;
  int32_t subsection;
  bool comdat, unique;
  Symbol *linked;
} Request;

static bool parse_section_name(Assembler *as, Cursor *cursor, Str *name) {
  if (cursor_peek(cursor) == '"') {
    const char *text;
    if (!parse_lasting_string(as, cursor, &text))
      return false;
    *name = str_of(text);
    return true;
  }
  *name = (Str){cursor->at, strcspn(cursor->at, ", \t\r\f\v")};
  cursor->at += name->length;
  return name->length || error_at(as, cursor->at, "expected a name");
}

static bool parse_flags(Assembler *as, Cursor *cursor, Request *request) {
  static const char LETTERS[] = "awxMSGToeRd";
  static const uint32_t FLAGS[] = {SHF_ALLOC,   SHF_WRITE,      SHF_EXECINSTR,   SHF_MERGE,
                                   SHF_STRINGS, SHF_GROUP,      SHF_TLS,         SHF_LINK_ORDER,
                                   SHF_EXCLUDE, SHF_GNU_RETAIN, SHF_MEMORY_BOUND};
  const char *start = cursor->at;
  Str text;
  if (!parse_string(as, cursor, &text))
    return false;
  for (const char *at = text.data; *at;) {
    const char *letter = strchr(LETTERS, *at);
    const Group *group = as->current->section->group;
    if (char_is(*at, CHAR_DIGIT)) {
      Wide number;
      read_integer(&at, &number);
      request->flags |= (uint64_t)number;
      continue;
    }
    if (letter) {
      request->flags |= FLAGS[letter - LETTERS];
    } else if (*at != '?') {
      return error_at(as, start, "'%c' is not a section flag; those are %s and ?", *at, LETTERS);
    } else if (group) {
      request->group = str_of(group->name);
      request->comdat = group->comdat;
    }
    at++;
  }
  return true;
}

static bool parse_type(Assembler *as, Cursor *cursor, uint32_t *type) {
  static const struct {
    const char *name;
    uint32_t type;
  } TYPES[] = {{"progbits", SHT_PROGBITS},
               {"nobits", SHT_NOBITS},
               {"note", SHT_NOTE},
               {"init_array", SHT_INIT_ARRAY},
               {"fini_array", SHT_FINI_ARRAY},
               {"preinit_array", SHT_PREINIT_ARRAY}};
  bool quoted = *cursor->at++ == '"';
  Str word = cursor_word(cursor);
  if (char_is(*word.data, CHAR_DIGIT)) {
    Wide number;
    read_integer(&word.data, &number);
    *type = (uint32_t)number;
  }
  for (size_t i = 0; !*type && i < COUNT_OF(TYPES); i++)
    if (str_is(word, TYPES[i].name))
      *type = TYPES[i].type;
  if (!*type)
    warning_at(as, word.data, "this is not a section type, and is ignored");
  return !quoted || expect_char(as, cursor, '"');
}

// Takes a comma if what follows it starts with one of `starts`.
static bool comma_before(Cursor *cursor, const char *starts) {
  Cursor after = *cursor;
  if (!cursor_accept(&after, ',') || !cursor_peek(&after) || !strchr(starts, *after.at))
    return false;
  *cursor = after;
  return true;
}

static bool comma_and_word(Cursor *cursor, const char *word) {
  Cursor after = *cursor;
  if (!cursor_accept(&after, ',') || !cursor_accept_word(&after, word))
    return false;
  *cursor = after;
  return true;
}

// The operand that a flag calls for. Without it the flag is dropped.
static bool has_operand(Assembler *as, Cursor *cursor, Request *request, uint64_t flag,
                        const char *what) {
  if (!(request->flags & flag))
    return false;
  if (cursor_accept(cursor, ','))
    return true;
  warning_at(as, cursor->at, "%s is missing, so its flag is ignored", what);
  request->flags &= ~flag;
  return false;
}

static bool parse_attributes(Assembler *as, Cursor *cursor, Request *request) {
  if (!parse_flags(as, cursor, request) ||
      (comma_before(cursor, "@%\"") && !parse_type(as, cursor, &request->type)))
    return false;
  if (has_operand(as, cursor, request, SHF_MERGE, "the size of an entry") &&
      !parse_constant(as, cursor, &request->entry_size))
    return false;
  if (request->entry_size < 0 || request->entry_size > UINT32_MAX)
    return error_at(as, NULL, "the size of an entry is out of range");
  if (request->flags & SHF_LINK_ORDER && cursor_accept(cursor, ',') &&
      !cursor_accept_word(cursor, "0") && !(request->linked = parse_symbol(as, cursor)))
    return false;
  if (has_operand(as, cursor, request, SHF_GROUP, "the name of the group")) {
    if (!parse_section_name(as, cursor, &request->group))
      return false;
    request->comdat =
        comma_and_word(cursor, "comdat") || str_starts_with(request->name, STR(".gnu.linkonce"));
  }
  if (request->flags & SHF_MEMORY_BOUND && comma_before(cursor, "0123456789") &&
      !parse_constant(as, cursor, &request->memory_kind))
    return false;
  if ((uint64_t)request->memory_kind >= UINT32_MAX)
    return error_at(as, NULL, "the kind of memory is out of range");
  if (request->flags & SHF_MEMORY_BOUND && !(request->flags & SHF_ALLOC))
    return error_at(as, NULL, "a section with the flag 'd' needs the flag 'a'");
  request->unique = comma_and_word(cursor, "unique");
  if (request->unique &&
      !(expect_char(as, cursor, ',') && parse_constant(as, cursor, &request->unique_id)))
    return false;
  return (uint64_t)request->unique_id <= UINT32_MAX ||
         error_at(as, NULL, "the section's unique number is out of range");
}

static void join_group(Assembler *as, Section *section, Str name, bool comdat) {
  Group *group = map_get(&as->core->groups, name);
  if (!group) {
    group = ARENA_NEW(as->arena, Group);
    group->name = str_copy(as->arena, name);
    map_put(as->arena, &as->core->groups, str_of(group->name), group);
  }
  group->comdat |= comdat;
  section->group = group;
  section->flags |= SHF_GROUP;
  VEC_PUSH(as->arena, &group->members, section);
}

static void apply_request(Assembler *as, Section *section, const Request *request) {
  // Compilers say @progbits for sections whose names give them a more exact type.
  if (request->type && !is_pointer_array(section->type) &&
      (request->type != SHT_PROGBITS || section->type < SHT_LOPROC))
    section->type = request->type;
  // Flags add to those of the name, unless they go beyond what such a section could have.
  bool in_family = section->name[0] && strchr(section->name + 1, '.');
  uint64_t harmless =
      SHF_LINK_ORDER | SHF_MASKOS | SHF_MASKPROC | (in_family ? SHF_MERGE | SHF_STRINGS : 0);
  if (request->flags & ~(section->flags | harmless))
    section->flags = 0;
  section->flags |= request->flags;
  if (request->flags & SHF_MERGE)
    section->entry_size = (uint64_t)request->entry_size;
  section->linked = request->linked;
  section->info = (uint32_t)request->memory_kind;
  if (request->group.length)
    join_group(as, section, request->group, request->comdat);
}

static void reopen(Assembler *as, Section *section, const Request *request) {
  section->flags |= request->flags & (SHF_MASKOS | SHF_MASKPROC);
  const uint64_t compared = WA | AX | SHF_MERGE | SHF_STRINGS | SHF_TLS;
  Section conventional = {.name = section->name};
  follow_convention(&conventional);
  bool retyped = request->type && request->type != section->type && section->type < SHT_LOPROC &&
                 !is_pointer_array(section->type);
  bool resized = request->flags & SHF_MERGE && (uint64_t)request->entry_size != section->entry_size;
  if (!retyped && !resized && (!request->flags || !((request->flags ^ section->flags) & compared)))
    return;
  bool tolerated = !resized && (conventional.type || section->flags & SHF_MASKPROC);
  report(as, tolerated ? SEVERITY_WARNING : SEVERITY_ERROR, as->location,
         "'%s' already has another type or other flags, and keeps them", section->name);
}

static Section *requested_section(Assembler *as, const Request *request) {
  Str key = request->name;
  bool retained = request->flags & SHF_GNU_RETAIN;
  if (request->group.length || request->unique || request->linked || retained ||
      request->memory_kind) {
    Buffer text = {.arena = as->arena};
    buffer_format(&text, "%.*s%c%.*s%c%s%c%d %d %lld %lld", STR_ARG(key), 0,
                  STR_ARG(request->group), 0, request->linked ? request->linked->name : "", 0,
                  retained, request->unique, (long long)request->unique_id,
                  (long long)request->memory_kind);
    key = buffer_str(&text);
  }
  Section *section = section_find(as, key);
  if (section)
    reopen(as, section, request);
  else
    apply_request(as, section = add_section(as, request->name, key), request);
  return section;
}

static bool named_section(Assembler *as, Cursor *cursor, int push) {
  Request request = {0};
  if (!parse_section_name(as, cursor, &request.name))
    return false;
  if (push && comma_before(cursor, "0123456789") &&
      !parse_subsection(as, cursor, &request.subsection))
    return false;
  if (cursor_accept(cursor, ',') && !parse_attributes(as, cursor, &request))
    return false;
  if (push)
    VEC_PUSH(as->arena, &as->core->section_stack, (SectionPair){as->current, as->core->previous});
  section_switch(as, requested_section(as, &request), request.subsection);
  return true;
}

static bool earlier_section(Assembler *as, Cursor *cursor, int pop) {
  (void)cursor;
  Core *core = as->core;
  if (pop ? !core->section_stack.count : !core->previous) {
    warning_at(as, NULL, "there is no section to go back to");
  } else if (pop) {
    SectionPair pair = core->section_stack.items[--core->section_stack.count];
    enter(as, pair.current);
    core->previous = pair.previous;
  } else {
    enter(as, core->previous);
  }
  return true;
}

static bool attach_to_group(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  Str name;
  if (!parse_section_name(as, cursor, &name))
    return false;
  if (as->current->section->group)
    warning_at(as, NULL, "this section is already in a group, and stays there");
  else if (!as->current->section->absolute)
    join_group(as, as->current->section, name, false);
  return true;
}

static bool link_once(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  cursor_word(cursor);
  warning_at(as, NULL, "'.linkonce' has no effect in ELF; put the section in a comdat group");
  return true;
}

// Labels count on from an offset and become constants; nothing is output.
static bool absolute_section(Assembler *as, Cursor *cursor, int unused) {
  (void)unused;
  int64_t offset = 0;
  if (cursor_peek(cursor) && !parse_constant(as, cursor, &offset))
    return false;
  Section *section = blank_section(as, STR("*ABS*"));
  section->type = SHT_NOBITS;
  section->absolute = true;
  section->first.known_alignment = 63;
  fragment_at(as, section->first.fragment)->address = (uint64_t)offset;
  section_switch(as, section, 0);
  return true;
}

const Directive SECTION_DIRECTIVES[] = {
    {"section", named_section, false},
    {"sect", named_section, false},
    {"section.s", named_section, false},
    {"sect.s", named_section, false},
    {"pushsection", named_section, true},
    {"text", standard_section, TO_TEXT},
    {"data", standard_section, TO_DATA},
    {"bss", standard_section, TO_BSS},
    {"rodata", standard_section, TO_RODATA},
    {"tdata", standard_section, TO_TDATA},
    {"tbss", standard_section, TO_TBSS},
    {"subsection", standard_section, TO_CURRENT},
    {"previous", earlier_section, false},
    {"popsection", earlier_section, true},
    {"attach_to_group", attach_to_group, 0},
    {"struct", absolute_section, 0},
    {"offset", absolute_section, 0},
    {"linkonce", link_once, 0},
    {NULL, NULL, 0},
};
