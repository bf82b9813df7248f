// An index of the embedded IR module: enough to resolve MIR's references, and no check of the IR.
#pragma once

#include "impl/support/buffer.h"
#include "impl/support/map.h"

// IR_VALUE may be a pointer; IR_NON_POINTER certainly is not.
typedef enum { IR_NOTHING, IR_BLOCK, IR_ALLOCA, IR_VALUE, IR_NON_POINTER } IrLocal;

typedef struct IrGlobal {
  bool is_function;
  const char *parameters; // of a definition whose locals are still to be indexed
  const char *end;
  Map names; // to IrLocal
  IntMap slots;
} IrGlobal;

typedef struct IrModule {
  Arena *arena;
  bool exists;
  const char *end;
  Map names; // to IrGlobal
  IntMap slots;
  IntMap metadata; // to the text after `=`
} IrModule;

// `text` must outlive the module, and end in a newline or be followed by a NUL.
void ir_index(IrModule *module, Str text);
// What stands in for a function in a file that has no module: one block, named `entry`.
IrGlobal *ir_add_stand_in(IrModule *module, Str name);

IrLocal ir_named_local(IrModule *module, IrGlobal *function, Str name);
IrLocal ir_numbered_local(IrModule *module, IrGlobal *function, uint32_t slot);
// Says whether !number exists. `kind` is "DILocation" or the like, and empty for a tuple.
bool ir_metadata(const IrModule *module, uint32_t number, Str *kind);
