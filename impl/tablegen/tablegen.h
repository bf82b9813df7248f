// The TableGen language as of LLVM 22: text to records, and records to text.
#pragma once

#include "impl/tablegen/record.h"

// The places where we give the result that the language calls for, and LLVM 22 does not.
// reports/ has an example of each.
typedef enum {
  TD_DEPARTURE_UNCHOSEN_ARM = 1 << 0,
  TD_DEPARTURE_RECURSION = 1 << 1,
  TD_DEPARTURE_COND_TYPE = 1 << 2,
  TD_DEPARTURE_ANONYMOUS_NAME = 1 << 3,
  TD_DEPARTURE_LATE_DAG_NAME = 1 << 4,
  TD_DEPARTURE_COPIED_DUMP = 1 << 5,
  TD_DEPARTURE_DUMP_IN_DEFM = 1 << 6,
  TD_DEPARTURE_STALLED_INSTANCE = 1 << 7,
  TD_DEPARTURE_BARE_ERROR = 1 << 8,        // an operator fails outside any record
  TD_DEPARTURE_WIDE_BITS = 1 << 9,         // bits that no int holds are an operand
  TD_DEPARTURE_OPERATOR_CAPTURE = 1 << 10, // an iterator meets another variable of its name
  TD_DEPARTURE_LOOP_CAPTURE = 1 << 11,
  TD_DEPARTURE_EARLY_REMOVAL = 1 << 12, // an operator must wait for a part of an operand
  TD_DEPARTURE_EARLY_SUBST = 1 << 13,
  TD_DEPARTURE_EARLY_DAG_TYPE = 1 << 14,
  TD_DEPARTURE_EARLY_DAG_MAP = 1 << 15,
  TD_DEPARTURE_COMPOUND_REMOVAL = 1 << 16,
  TD_DEPARTURE_WIDE_ARM = 1 << 17,   // !if gives an int that its bits cannot hold
  TD_DEPARTURE_WIDE_RANGE = 1 << 18, // a bound needs more than 32 bits
  TD_DEPARTURE_RANGE_OVERFLOW = 1 << 19,
  TD_DEPARTURE_EMPTY_LIST = 1 << 20,
  TD_DEPARTURE_FORM_FEED = 1 << 21,
  TD_DEPARTURE_WIDE_TYPE = 1 << 22, // the width of bits is no 32-bit count
  TD_DEPARTURE_LIMIT = 1 << 23,     // no fault of LLVM's: it has no limits on size and work
} TdDeparture;

typedef struct TdOptions {
  Names include_folders; // -I
  Names macros;          // -D
  bool warn_unused;      // about template arguments that nothing reads
  uint64_t step_limit;   // 0 for the default
  unsigned *departures;  // if not NULL, gains each TdDeparture that the input meets
} TdOptions;

// Reads `source`, which is one of `diagnostics->sources`; includes are read through that set, and
// everything is allocated in its arena. Returns NULL after an error. A `dump` gives a note.
// `diagnostics` and its sources must outlive the records.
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

// Bytes that are not UTF-8 become U+FFFD.
void td_print_json_string(Buffer *out, Str text);

// One record as --print-records shows it, without the leading `class` or `def`.
void td_print_record(Buffer *out, const TdRecord *record);
// Roughly how long that is.
uint64_t td_record_weight(const TdRecord *record);
