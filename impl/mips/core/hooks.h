// What the core asks of the target, in the order of an assembly.
#pragma once

#include "impl/mips/core/core.h"

// Sets `as->target` and `as->format`. .text, .data and .bss exist, and .text is current. Returns
// false after reporting options that cannot work.
bool target_begin(Assembler *as);

// Searched before the general directives. Ends with a NULL name.
extern const Directive TARGET_DIRECTIVES[];

// Assembles one instruction, to the end of the statement. `mnemonic` is its first word, as written;
// the cursor stands right after it.
void target_instruction(Assembler *as, Str mnemonic, Cursor *cursor);

// A label was just defined at the current place.
void target_label(Assembler *as, Symbol *label);

// `symbol` was assigned a value that is an offset from `source`, and has taken its size and type.
// Called again once `source` is defined, if it was not yet and the offset is 0.
void target_copy_symbol(Assembler *as, Symbol *symbol, const Symbol *source);

// `.` was read in an expression, other than a datum's, making `label`.
void target_dot(Assembler *as, Symbol *label);

// A general directive is about to add data or padding to the current section.
void target_before_data(Assembler *as);

// Around each change of section or subsection by a directive.
void target_leave_section(Assembler *as);
void target_enter_section(Assembler *as);

// A section was made, with the type and flags that ELF gives its name; adjust them for the
// target's own names. A `.section` directive's flags are added afterwards.
void target_new_section(Assembler *as, Section *section);

// The section for a local common block of `size` bytes.
Section *target_local_common_section(Assembler *as, uint64_t size);

// If `name`, with its `$`, is a register, a number that tells it from the others; else 0.
unsigned target_register_key(Assembler *as, Str name);

// Reads a register for a `.cfi_` directive and gives its DWARF number, or -1 without moving the
// cursor or reporting anything.
int target_dwarf_register(Assembler *as, Cursor *cursor);

// The type that `.reloc` means by a name such as R_MIPS_32 or BFD_RELOC_32, or -1.
int target_relocation_named(Assembler *as, Str name);

// The input has ended: flush what is pending and write the target's own sections.
void target_end(Assembler *as);

// Which form a variant at `address` takes. Called on each pass of layout, with the addresses of
// the pass before, until nothing moves; in the first pass, `first` is set and addresses mean
// nothing. After many passes a variant may only move to later forms, so that layout ends.
unsigned target_choose_form(Assembler *as, const Section *section, const Variant *variant,
                            uint64_t address, bool first);

// Fills padding in a code section. `code_mode` is as it was at the directive.
void target_pad_code(Assembler *as, uint8_t *bytes, size_t size, uint8_t code_mode);

// Applies `section->fixups` to `section->contents`, and leaves there the relocations, in their
// final order and with their final symbols (a section's own is `section->symbol`) and addends.
// Each value is resolved: its symbol is NULL, a label, undefined, common, or a constant that was
// defined after its use. Data whose value is a local constant are done, and are not in the list.
void target_relocate(Assembler *as, Section *section);

// Last changes to a symbol's entry in the object, such as the ISA bit or a small-common index.
void target_finish_symbol(Assembler *as, const Symbol *symbol, Elf64_Sym *entry);
