// What the generators write. See target.h for how errors are reported.
#pragma once

#include "impl/matcher/matcher.h"

// C that defines NAME_match_tables, and the data that the description exports.
void emit_match_tables(const Matcher *matcher, Buffer *out);

// C that defines NAME_encoder_tables.
void emit_encoder_tables(const Target *target, Buffer *out);

// A header that declares both, with names for the numbers in them.
void emit_target_header(const Matcher *matcher, Buffer *out);

// A line of JSON for each entry, in order.
void emit_match_table_json(const Matcher *matcher, Buffer *out);
