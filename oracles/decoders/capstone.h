// The requests that workers/capstone.c serves. The answer is the instruction's text.
#pragma once

#include <stdint.h>

typedef struct CapstoneRequest {
  uint32_t mode; // cs_mode
  uint32_t address, size;
  uint8_t bytes[4];
} CapstoneRequest;
