// LLVM's MachineFunctions as the tree of impl/mir/kinds.h.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>
#include <map>
#include <string>
#include <vector>

namespace llvm {
class GlobalValue;
class MachineFunction;
class MDNode;
} // namespace llvm

// The numbers that the text gave to a node.
using MetadataNumbers = llvm::DenseMap<const llvm::MDNode *, llvm::SmallVector<unsigned, 1>>;

struct ParsedFunction {
  llvm::MachineFunction *function;
  bool failed_isel, has_call_frame_size; // as the text has them
  // From LLVM's numbers to the ids that the text used. Equal constants share a number.
  llvm::DenseMap<int, unsigned> blocks, virtuals, objects, jump_tables;
  std::multimap<unsigned, unsigned> constants;
  std::vector<std::pair<unsigned, const llvm::MDNode *>> metadata;
};

struct ParsedFile {
  std::vector<ParsedFunction> functions;
  MetadataNumbers metadata;
  llvm::DenseMap<const llvm::GlobalValue *, unsigned> globals;
};

// The printer gives new ids to everything, so the last two number by position or by first use.
// It also lists the fixed stack objects backwards, which the last undoes.
enum class Numbering { AS_WRITTEN, BEFORE_PRINTING, AFTER_PRINTING };

std::string walk_file(const ParsedFile &file, Numbering numbering);

struct NamedValue {
  unsigned value;
  const char *name;
};

// By TargetStackID::Value.
extern const NamedValue STACK_IDS[6];
