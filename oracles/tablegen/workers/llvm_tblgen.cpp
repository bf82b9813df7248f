// LLVM's TableGen parser in a worker: a request is a file's text, and the reply is what
// `llvm-tblgen -print-records` writes for it.
#include <csetjmp>
#include <string>

#include <sys/resource.h>
#include <unistd.h>

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Parser.h>
#include <llvm/TableGen/Record.h>

#include "oracles/workers/serve.h"

namespace {

std::jmp_buf fatal_error;

// LLVM writes its messages to standard error, which here is a file.
std::string take_messages() {
  off_t size = lseek(STDERR_FILENO, 0, SEEK_CUR);
  std::string messages(size > 0 ? size : 0, '\0');
  if (size > 0 && pread(STDERR_FILENO, messages.data(), messages.size(), 0) == size &&
      ftruncate(STDERR_FILENO, 0) == 0)
    lseek(STDERR_FILENO, 0, SEEK_SET);
  return messages;
}

// One write for a message, where LLVM makes one for each character of the source line.
void print_message(const llvm::SMDiagnostic &message, void *) {
  if (message.getKind() == llvm::SourceMgr::DK_Warning)
    return;
  std::string text;
  llvm::raw_string_ostream stream(text);
  message.print(nullptr, stream);
  llvm::errs() << text;
}

bool parse(llvm::SourceMgr &sources, llvm::RecordKeeper &records) {
  llvm::ErrorsPrinted = 0;
  if (setjmp(fatal_error))
    return false;
  return !llvm::TableGenParseFile(sources, records) && !llvm::ErrorsPrinted;
}

void handle(void *, const char *request, size_t size, WorkerChannel *channel) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer({request, size}, "<stdin>"), {});
  sources.setDiagHandler(print_message);
  llvm::RecordKeeper records;
  std::string text;
  bool accepted = parse(sources, records);
  if (accepted)
    llvm::raw_string_ostream(text) << records;
  std::string messages = take_messages();
  worker_reply(channel, accepted, text.data(), text.size(), messages.data(), messages.size());
}

} // namespace

// The parser ends the process on many errors; the linker sends those calls here. What the jump
// leaks is reclaimed when the worker retires.
extern "C" [[noreturn]] void __wrap_exit(int) { // NOLINT(bugprone-reserved-identifier)
  std::longjmp(fatal_error, 1);
}

// Generated cases are shallow, so endless recursion can end sixteen times as soon.
int main() {
  const rlimit small_stack = {512 << 10, 512 << 10};
  setrlimit(RLIMIT_STACK, &small_stack);
  return worker_serve(handle, nullptr);
}
