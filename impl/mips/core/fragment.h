// A subsection is a chain of fragments: each is some fixed bytes, then a tail whose size is only
// known at layout.
#pragma once

#include "impl/mips/core/core.h"

typedef enum {
  TAIL_NONE,
  TAIL_ALIGN,
  TAIL_FILL, // `value` copies of the pattern
  TAIL_ORG,  // the pattern, up to the address `value`
  TAIL_ULEB,
  TAIL_SLEB,
  TAIL_ADVANCE, // a DW_CFA_advance_loc of any size
  TAIL_VARIANT,
  TAIL_OFFSET, // in no chain: stands for a place plus a constant, as after `x = label + 4`
} TailKind;

// Up to eight bytes to repeat. A size of 0 means the section's own padding.
typedef struct Pattern {
  uint8_t bytes[8];
  uint8_t size;
} Pattern;

typedef struct Tail {
  Value value; // for TAIL_ALIGN, the addend is the most that may be skipped, or 0 for any amount
  Location location;
  Pattern pattern;
  uint8_t power, code_mode;
} Tail;

typedef struct Fragment {
  uint64_t address; // until layout, counted from the start of the run
  uint64_t tail_size;
  uint32_t start, end; // of the fixed bytes in the subsection; a variant's forms follow them
  uint32_t next;       // 0 at the end of the chain
  uint32_t run;        // fragments of one run are a fixed distance apart
  uint8_t kind;        // TailKind
  union {
    Tail tail;
    Variant variant;
    struct {
      Place base;
      int64_t addend;
    } offset;
  };
} Fragment;

// Starts a chain, and returns its first fragment.
uint32_t fragment_chain(Assembler *as);
// Ends the current fragment with a tail.
void emit_tail(Assembler *as, TailKind kind, Tail tail);
void emit_fill(Assembler *as, Value count, Pattern pattern);
void emit_padding(Assembler *as, unsigned power, Pattern pattern, uint64_t most);
void emit_sleb128(Assembler *as, int64_t number);
void emit_text(Assembler *as, Str text);
// With a NUL after it.
void emit_string(Assembler *as, const char *text);
void pattern_write(Pattern pattern, uint8_t *bytes, uint64_t size);

// Wide enough for any literal that a LEB128 directive takes.
__extension__ typedef unsigned __int128 Wide;
enum { LEB128_LONGEST = 19 };
// Writes at least `least` bytes, and returns how many.
size_t leb128_encode(uint8_t *bytes, Wide number, bool is_signed, size_t least);
void emit_leb128(Assembler *as, Wide number, bool is_signed);

enum { ADVANCE_LONGEST = 5 };
// Returns the size, which is 0 for no distance.
size_t advance_encode(uint8_t *bytes, uint64_t distance, bool big_endian);

// Where the chosen form starts among a variant's bytes.
static inline uint32_t variant_skipped(const Variant *variant) {
  uint32_t skipped = 0;
  for (unsigned form = 0; form < variant->form; form++)
    skipped += variant->sizes[form];
  return skipped;
}

Place place_plus(Assembler *as, Place place, int64_t addend);
uint64_t place_address(const Assembler *as, Place place);
bool places_in_one_run(const Assembler *as, Place a, Place b);
