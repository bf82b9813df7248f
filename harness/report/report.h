// What `difftest report` writes for a campaign.
#pragma once

#include "harness/campaign/record.h"

typedef struct Reported {
  const char *signature;
  const StoredFinding *stored;
  Finding finding;
  const char *language;
  const char *isa; // the CPU or the triple; "any" for neither
} Reported;

typedef VEC(Reported) ReportedFindings;

// `runs` is the list in campaign.json.
void report_page(Buffer *out, const char *title, const ReportedFindings *findings,
                 const json_t *runs);

// Markdown, for a person to review and file.
void report_issue(Buffer *out, const Reported *reported);

// A file of a test in the style of the blamed project.
typedef struct TestFile {
  const char *name;
  Str text;
} TestFile;

typedef VEC(TestFile) TestFiles;

// None where no tool's output can serve as the right one.
TestFiles report_tests(Arena *arena, const Reported *reported);
