// The TableGen language as of LLVM 22: text to records, and records to text.
#pragma once

#include "impl/tablegen/record.h"

typedef struct TdOptions {
  Names include_folders; // -I
  Names macros;          // -D
  bool warn_unused;      // about template arguments that nothing reads
  uint64_t step_limit;   // 0 for the default
} TdOptions;

// Reads `source`, which is one of `diagnostics->sources`; includes are read through that set, and
// everything is allocated in its arena. Returns NULL after an error. A `dump` gives a note.
const TdRecords *td_parse(Source *source, const TdOptions *options, Diagnostics *diagnostics);

// Where a printer's text goes, a piece at a time: a large target's runs to hundreds of megabytes.
typedef struct TdSink {
  void (*write)(void *context, Str text);
  void *context;
} TdSink;

// A sink that appends to `buffer`.
TdSink td_buffer_sink(Buffer *buffer);

// --print-records and --dump-json.
void td_print_records(const TdRecords *records, TdSink sink);
void td_print_json(const TdRecords *records, TdSink sink);

// One record as --print-records shows it, without the leading `class` or `def`.
void td_print_record(Buffer *out, const TdRecord *record);
