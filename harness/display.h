// Findings as people read them, with the tools' output side by side.
#pragma once

#include "harness/finding.h"
#include "impl/support/buffer.h"

typedef struct Display {
  Buffer *out;
  bool colour;
  size_t width;
} Display;

// For standard output: its width, and colour on a terminal unless NO_COLOR is set.
Display display_for_output(Buffer *out);

// Panes with the same text become one, with all their titles.
Panes panes_merge(Arena *arena, const Panes *panes);

// "wrong-code, blames llvm"
void display_verdict(const Display *display, Verdict verdict, const Names *blame);
void display_panes(const Display *display, const Panes *panes);
void display_finding(const Display *display, const char *input, const Finding *finding);

// Each cause once, then the verdict and what was not compared. Only `verbose` shows the findings
// that are no mismatch. `accepted` is how many a baseline took out.
void display_judgement(const Display *display, const char *input, const Judgement *judgement,
                       size_t accepted, bool verbose);
