// Cases of one word each, and the steps towards simpler ones.
#pragma once

#include "harness/language.h"
#include "oracles/decoders/disassembler.h"

const char *disasm_generate(void *session, Arena *arena, Rng *rng, const CaseOptions *fixed,
                            size_t count, Cases *cases);
void disasm_simplify(Arena *arena, const Case *input, Simplifications *steps);

// The word on a line. It has no size if the line holds something else.
Word word_on_line(Str line, bool micromips);
