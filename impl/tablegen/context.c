// Errors, with the chain of instantiations that led to them.
#include "impl/tablegen/context.h"

#include <inttypes.h>

enum { SHOWN_INNER_FRAMES = 6, SHOWN_OUTER_FRAMES = 3 };

const char *td_show(TdContext *cx, const TdValue *value) {
  return td_value_brief(cx->arena, value);
}

const char *td_show_type(TdContext *cx, const TdType *type) {
  return type == cx->any_record_type ? "record" : td_type_text(cx->arena, type);
}

const char *td_show_typed(TdContext *cx, const TdValue *value) {
  if (!value->type)
    return "'?'";
  return str_format(cx->arena, "'%s' of type %s", td_show(cx, value),
                    td_show_type(cx, value->type));
}

static void note_defms(Diagnostics *diagnostics, const TdOrigin *origin, size_t room) {
  if (!origin || !origin->inner || !room)
    return;
  note_defms(diagnostics, origin->inner, room - 1);
  diagnose(diagnostics, SEVERITY_NOTE, origin->location, "instantiated by this defm");
}

void td_diagnose(Diagnostics *diagnostics, Severity severity, const TdRecord *record,
                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vdiagnose(diagnostics, severity, record->location, format, arguments);
  va_end(arguments);
  note_defms(diagnostics, record->origin, TD_ERROR_LIMIT);
}

static Location frame_location(const TdFrame *frame) {
  return frame->location ? frame->location : frame->record->location;
}

static const char *describe_frame(TdContext *cx, const TdFrame *frame) {
  if (!frame->record)
    return "in this statement";
  const TdValue *name = frame->record->name_value;
  const char *text = name->kind == TD_STRING ? td_text(name).data : td_show(cx, name);
  if (!frame->field)
    return str_format(cx->arena, "in '%s'", text);
  return str_format(cx->arena, "in field '%s' of '%s'", td_text(frame->field->name).data, text);
}

static void note_frames(TdContext *cx, bool innermost_shown) {
  size_t count = 0, index = 0;
  for (const TdFrame *frame = cx->frame; frame; frame = frame->outer)
    count++;
  for (const TdFrame *frame = cx->frame; frame; frame = frame->outer, index++) {
    if (index >= SHOWN_INNER_FRAMES && index + SHOWN_OUTER_FRAMES < count) {
      if (index == SHOWN_INNER_FRAMES)
        diagnose(cx->diagnostics, SEVERITY_NOTE, 0, "%zu more instantiations are not shown",
                 count - SHOWN_INNER_FRAMES - SHOWN_OUTER_FRAMES);
      continue;
    }
    if (index || !innermost_shown)
      diagnose(cx->diagnostics, SEVERITY_NOTE, frame_location(frame), "%s",
               describe_frame(cx, frame));
    if (frame->record)
      note_defms(cx->diagnostics, frame->record->origin, TD_ERROR_LIMIT);
  }
}

static _Noreturn void retry_lazily(TdContext *cx, TdDeparture departure) {
  td_depart(cx, departure);
  cx->retry_lazily = true;
  arena_abandon(cx->arena);
}

PRINTF_LIKE(3, 0)
static void report(TdContext *cx, Location location, const char *format, va_list arguments) {
  if (cx->rejected_arms)
    retry_lazily(cx, TD_DEPARTURE_UNCHOSEN_ARM);
  const char *message = str_vformat(cx->arena, format, arguments);
  const TdFrame *frame = location ? NULL : cx->frame;
  if (!location && !(frame ? frame->record != NULL : cx->here_in_record))
    td_depart(cx, TD_DEPARTURE_BARE_ERROR);
  if (!location)
    location = frame ? frame_location(frame) : cx->here;
  if (frame && frame->record)
    message = str_format(cx->arena, "%s, %s", message, describe_frame(cx, frame));
  diagnose(cx->diagnostics, SEVERITY_ERROR, location, "%s", message);
  if (frame && frame->field)
    diagnose(cx->diagnostics, SEVERITY_NOTE, frame->field->location, "the field is declared here");
  note_frames(cx, frame != NULL);
}

void td_fail(TdContext *cx, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(cx, location, format, arguments);
  va_end(arguments);
  arena_abandon(cx->arena);
}

void td_error(TdContext *cx, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(cx, location, format, arguments);
  va_end(arguments);
  if (cx->diagnostics->errors - cx->earlier_errors >= TD_ERROR_LIMIT)
    arena_abandon(cx->arena);
}

void td_fail_recursion(TdContext *cx) {
  if ((cx->undecided_arms || cx->rejected_arms) && !cx->lazy)
    retry_lazily(cx, TD_DEPARTURE_RECURSION);
  td_fail(cx, 0, "recursion passes the limit of %d nested instantiations or %d MiB of stack",
          TD_INSTANCE_LIMIT, TD_STACK_LIMIT >> 20);
}

void td_fail_steps(TdContext *cx) {
  uint64_t limit = cx->options->step_limit ? cx->options->step_limit : TD_STEP_LIMIT;
  td_fail_limit(cx, 0, "evaluation passes the limit of %" PRIu64 " steps", limit);
}

void td_charge(const TdRecords *records, uint64_t steps) {
  td_spend(records->context, steps);
}
