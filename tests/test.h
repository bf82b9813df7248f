// cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "impl/support/str.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

static inline void assert_str(Str actual, const char *expected) {
  if (!str_is(actual, expected))
    fail_msg("expected \"%s\", got \"%.*s\"", expected, STR_ARG(actual));
}
