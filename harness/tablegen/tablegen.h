// TableGen files, judged by the records that they define.
#pragma once

#include "harness/language.h"

extern const Language TABLEGEN_LANGUAGE;
