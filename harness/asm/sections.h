// Which sections the objects have, and which of them an assembler fills in by itself.
#pragma once

#include "harness/asm/comparison.h"

// Of every tool's sections, each once.
StrVec section_identities(const Comparison *comparison);

// The name without what makes it unique: ".text" for ".text.main".
const char *section_family(Str name);

// Whether the bytes that no statement owns here are the assembler's own tables or literals, which
// each lays out in its own way. They are compared by their meaning, or listed as not compared.
bool section_is_tools_own(const Program *program, const ObjectSection *section);

// The tools that failed on a statement of this kind.
ToolSet tools_failing(const Comparison *comparison, StatementKind kind);
// The tools that failed on a directive that starts with one of the NULL-terminated `prefixes`.
ToolSet tools_failing_on(const Comparison *comparison, const char *const *prefixes);
