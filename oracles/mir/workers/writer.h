// Writes trees in the form of protocol.h.
#pragma once

#include <cstring>
#include <llvm/Support/raw_ostream.h>

#include "impl/mir/kinds.h"
#include "oracles/mir/protocol.h"

struct Writer {
  std::string bytes;
  uint32_t count = 0;
};

// Every node made while this one lives is its descendant.
class Node {
  Writer &writer;
  size_t start;
  uint32_t first;

public:
  Node(Writer &to, MirKind kind, uint64_t value, uint32_t flags, llvm::StringRef text = "")
      : writer(to), start(to.bytes.size()), first(to.count++) {
    MirWireNode node = {kind, flags, 1, value};
    writer.bytes.append(reinterpret_cast<const char *>(&node), sizeof node).append(text);
  }
  // Reopens the last node that was closed.
  Node(Writer &to, size_t at, uint32_t number) : writer(to), start(at), first(number) {}
  Node(Node &&other) noexcept : Node(other.writer, other.start, other.first) {}
  ~Node() {
    uint32_t size = writer.count - first;
    memcpy(&writer.bytes[start + offsetof(MirWireNode, size)], &size, sizeof size);
  }
};

// The flags of a set, given in its order.
inline uint32_t pack(std::initializer_list<bool> flags) {
  uint32_t bits = 0, position = 0;
  for (bool flag : flags)
    bits |= uint32_t{flag} << position++;
  return bits;
}

inline uint32_t implied_if(bool condition) {
  return condition ? MIR_FLAG_IMPLIED : 0;
}

template <typename Print> std::string printed(Print print) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  print(stream);
  return text;
}

template <typename Names, typename Value> std::string name_of(const Names &names, Value wanted) {
  for (const auto &[value, name] : names)
    if (value == wanted)
      return name;
  return std::to_string(wanted);
}
