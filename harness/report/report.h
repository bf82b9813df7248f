// What `difftest report` writes for a campaign.
#pragma once

#include "harness/campaign/record.h"

typedef struct Reported {
  const char *signature;
  const StoredFinding *stored;
  Finding finding;
  const char *language;
  CaseOptions options; // from the input's first line
  const char *isa;     // the CPU or the triple; "any" for neither
  Names files;         // written beside the finding
} Reported;

typedef VEC(Reported) ReportedFindings;

// `runs` is the list in campaign.json.
void report_page(Buffer *out, const char *title, const ReportedFindings *findings,
                 const json_t *runs);

void report_plots(Buffer *out, const json_t *runs);

// The shell lines that run the stock tools, and ours if it is blamed.
Str report_commands(Arena *arena, const Reported *reported);

// Markdown, for a person to review and file.
void report_issue(Buffer *out, const Reported *reported);

// A file of a test in the style of the blamed project.
typedef struct TestFile {
  const char *name;
  Str text;
} TestFile;

typedef VEC(TestFile) TestFiles;

// Where no tool is blamed, a test that LLVM does as the others do. None where the record does not
// show the right result (expectation.h).
TestFiles report_tests(Arena *arena, const Reported *reported);
