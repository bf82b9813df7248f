#include "harness/language.h"

#include "harness/asm/asm.h"
#include "harness/disasm/disasm.h"
#include "harness/matcher/matcher.h"
#include "harness/mir/mir.h"
#include "harness/spirv/spirv.h"
#include "harness/tablegen/tablegen.h"

const Language *const LANGUAGES[] = {
    &ASM_LANGUAGE,     &DISASM_LANGUAGE, &MIR_LANGUAGE, &TABLEGEN_LANGUAGE,
    &MATCHER_LANGUAGE, &SPIRV_LANGUAGE,  NULL};

const char FOR_OURS_ALONE[] = "for ours alone";

const Language *language_named(const char *name) {
  const Language *const *language = LANGUAGES;
  while (*language && strcmp((*language)->name, name) != 0)
    language++;
  return *language;
}

bool language_takes(const Language *language, const char *path) {
  for (size_t i = 0; i < COUNT_OF(language->endings) && language->endings[i]; i++)
    if (str_ends_with(str_of(path), str_of(language->endings[i])))
      return true;
  return false;
}

const Language *language_of(const Case *input) {
  if (input->options->language)
    return language_named(input->options->language);
  const Language *const *language = LANGUAGES;
  while (*language && !language_takes(*language, input->name))
    language++;
  return *language;
}
