// Hosts Capstone's MIPS disassembler.
#include "oracles/decoders/capstone.h"

#include <capstone/capstone.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oracles/workers/serve.h"

typedef struct Engine {
  csh handle; // 0 until the first request
  uint32_t mode;
} Engine;

static void set_mode(Engine *engine, uint32_t mode) {
  if (engine->handle && engine->mode == mode)
    return;
  if (engine->handle)
    cs_close(&engine->handle);
  cs_err error = cs_open(CS_ARCH_MIPS, (cs_mode)mode, &engine->handle);
  if (error) {
    (void)fprintf(stderr, "%s\n", cs_strerror(error));
    exit(EXIT_FAILURE);
  }
  engine->mode = mode;
}

static void serve(void *context, const char *bytes, size_t size, WorkerChannel *channel) {
  CapstoneRequest request = {0};
  memcpy(&request, bytes, size < sizeof request ? size : sizeof request);
  Engine *engine = context;
  set_mode(engine, request.mode);
  // A 16-bit instruction is followed by zeros: some versions read nothing from fewer than 4 bytes.
  cs_insn *instruction = NULL;
  size_t count = cs_disasm(engine->handle, request.bytes, sizeof request.bytes, request.address, 1,
                           &instruction);
  char text[sizeof instruction->mnemonic + sizeof instruction->op_str] = "";
  if (count && instruction->size == request.size)
    (void)snprintf(text, sizeof text, "%s %s", instruction->mnemonic, instruction->op_str);
  if (count)
    cs_free(instruction, count);
  worker_reply(channel, *text, text, strlen(text), "", 0);
}

int main(void) {
  Engine engine = {0};
  return worker_serve(serve, &engine);
}
