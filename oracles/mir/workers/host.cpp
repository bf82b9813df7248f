// Hosts LLVM's MIR parser, verifier and printer for one target, set up as in `llc -run-pass=none`.
#include <dlfcn.h>
#include <execinfo.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/CodeGen/MIRFormatter.h>
#include <llvm/CodeGen/MIRParser/MIParser.h>
#include <llvm/CodeGen/MIRParser/MIRParser.h>
#include <llvm/CodeGen/MIRPrinter.h>
#include <llvm/CodeGen/MIRYamlMapping.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/RegisterBank.h>
#include <llvm/CodeGen/RegisterBankInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <malloc.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "oracles/mir/protocol.h"
#include "oracles/mir/workers/walk.h"
#include "oracles/workers/serve.h"

using namespace llvm;

namespace {

TargetMachine *machine;
const char *stage = "";

// One text, parsed. It has a context of its own, so texts cannot affect each other.
struct Reading {
  std::string errors, complaints;
  bool module_failed = false, is_yaml_error = false, accepted = false;
  LLVMContext context;
  std::unique_ptr<Module> module;
  MachineModuleInfo info{machine};
  ParsedFile file;

  explicit Reading(StringRef text);
  void verify();
  std::string print() const;
};

Reading *current;

// The parser shows its tables of numbers to one virtual function only, just before it would hand
// the function to the verifier, which aborts. So the target machine gets a copy of its virtual
// table in which that function is ours.
using ParseInfo = bool(const TargetMachine *, const yaml::MachineFunctionInfo &,
                       PerFunctionMIParsingState &, SMDiagnostic &, SMRange &);
using MakeInfo = yaml::MachineFunctionInfo *(const TargetMachine *);
ParseInfo *target_parse_info;
MakeInfo *target_make_info;

// The parser spends most of a small text's time hashing the target's names. They are kept in the
// member after its IR slots, from where they are taken and lent to each later parser.
using NameTables = std::unique_ptr<PerTargetMIParsingState>;
NameTables name_tables;
char *parser_state;
ptrdiff_t name_tables_offset;

void swap_name_tables() {
  if (name_tables_offset)
    name_tables.swap(*reinterpret_cast<NameTables *>(parser_state + name_tables_offset));
}

void note_module_numbers(const SlotMapping &slots, ParsedFile &file) {
  for (const auto &[number, node] : slots.MetadataNodes)
    file.metadata[node.get()].push_back(number);
  enum { MOST_NUMBERED_GLOBALS = 1 << 24 };
  for (unsigned i = 0; i < slots.GlobalValues.getNext() && i < MOST_NUMBERED_GLOBALS; i++)
    if (const GlobalValue *global = slots.GlobalValues.get(i))
      file.globals[global] = i;
}

void note_function(const PerFunctionMIParsingState &state, ParsedFunction &parsed) {
  parsed.function = &state.MF;
  parsed.failed_isel = state.MF.getProperties().hasFailedISel();
  parsed.has_call_frame_size = state.MF.getFrameInfo().isMaxCallFrameSizeComputed();
  for (const auto &[id, block] : state.MBBSlots)
    parsed.blocks[block->getNumber()] = id;
  for (const auto &[id, reg] : state.VRegInfos)
    parsed.virtuals[reg->VReg.virtRegIndex()] = id;
  for (const auto *objects : {&state.FixedStackObjectSlots, &state.StackObjectSlots})
    for (const auto &[id, index] : *objects)
      parsed.objects[index] = id;
  for (const auto &[id, index] : state.JumpTableSlots)
    parsed.jump_tables[index] = id;
  for (const auto &[id, index] : state.ConstantPoolSlots)
    parsed.constants.emplace(index, id);
  for (const auto &[id, node] : state.MachineMetadataNodes)
    parsed.metadata.emplace_back(id, node.get());
}

bool parse_info(const TargetMachine *self, const yaml::MachineFunctionInfo &info,
                PerFunctionMIParsingState &state, SMDiagnostic &error, SMRange &range) {
  const auto *tables = reinterpret_cast<const NameTables *>(&state.IRSlots + 1);
  if (tables->get() == &state.Target)
    name_tables_offset = reinterpret_cast<const char *>(tables) - parser_state;
  ParsedFile &file = current->file;
  if (file.functions.empty())
    note_module_numbers(state.IRSlots, file);
  note_function(state, file.functions.emplace_back());
  state.MF.getProperties().setFailedISel(); // the verifier leaves such a function alone
  return target_parse_info(self, info, state, error, range);
}

// Without an object, parse_info() would not be called.
yaml::MachineFunctionInfo *make_info(const TargetMachine *self) {
  yaml::MachineFunctionInfo *info = target_make_info(self);
  return info ? info : new yaml::MachineFunctionInfo;
}

// In the Itanium ABI, a pointer to a virtual member holds its offset in the table. The low bit is
// a tag, on the targets that do not keep that in the second word.
template <typename Member, typename Function>
Function *replace_virtual(void **table, Member member, Function *replacement) {
  size_t offset;
  memcpy(&offset, &member, sizeof offset);
  return reinterpret_cast<Function *>(
      std::exchange(table[offset / sizeof(void *)], reinterpret_cast<void *>(replacement)));
}

void hook_target_machine() {
  enum { TYPE_WORDS = 2, MOST_VIRTUALS = 126 };
  static void *copy[TYPE_WORDS + MOST_VIRTUALS];
  void **&table = *reinterpret_cast<void ***>(machine);
  std::copy_n(table - TYPE_WORDS, std::size(copy), copy);
  table = copy + TYPE_WORDS;
  target_parse_info = replace_virtual(table, &TargetMachine::parseMachineFunctionInfo, parse_info);
  target_make_info = replace_virtual(table, &TargetMachine::createDefaultFuncInfoYAML, make_info);
}

void collect_error(const DiagnosticInfo *diagnostic, void *context) {
  auto *reading = static_cast<Reading *>(context);
  const auto *parser_error = dyn_cast<DiagnosticInfoMIRParser>(diagnostic);
  if (!parser_error || diagnostic->getSeverity() != DS_Error)
    return;
  const SMDiagnostic &error = parser_error->getDiagnostic();
  reading->is_yaml_error = error.getFilename() == "YAML";
  raw_string_ostream(reading->errors)
      << "error: input:" << error.getLineNo() << ':' << error.getColumnNo() + 1 << ": "
      << error.getMessage() << '\n';
}

Reading::Reading(StringRef text) {
  current = this;
  context.setDiagnosticHandlerCallBack(collect_error, this);
  auto parser = createMIRParser(MemoryBuffer::getMemBuffer(text, "input"), context);
  const char *outer_stage = std::exchange(stage, MIR_STAGE_MODULE);
  module = parser->parseIRModule(
      [](StringRef, StringRef) { return machine->createDataLayout().getStringRepresentation(); });
  if (module)
    module->setTargetTriple(machine->getTargetTriple());
  raw_string_ostream stream(errors);
  if (!module || verifyModule(*module, &stream)) {
    module_failed = !is_yaml_error;
    return;
  }
  stage = outer_stage;
  parser_state = *reinterpret_cast<char **>(parser.get());
  swap_name_tables();
  accepted = !parser->parseMachineFunctions(*module, info);
  swap_name_tables();
  if (!accepted && errors.empty())
    errors = "error: no reason is given\n";
  for (const ParsedFunction &parsed : file.functions)
    if (!parsed.failed_isel)
      parsed.function->getProperties().resetFailedISel();
}

void Reading::verify() {
  raw_string_ostream stream(complaints);
  for (const ParsedFunction &parsed : file.functions)
    if (!parsed.function->verify(nullptr, nullptr, &stream, false))
      break;
}

// llc prints functions in the module's order. The text's order keeps the two trees in step.
std::string Reading::print() const {
  std::string text;
  raw_string_ostream stream(text);
  printMIR(stream, *module);
  for (const ParsedFunction &parsed : file.functions)
    printMIR(stream, info, *parsed.function);
  return text;
}

using Parts = std::array<std::string, MIR_PART_COUNT>;

void round_trip(Reading &reading, Parts &parts) {
  stage = MIR_STAGE_VERIFIER;
  reading.verify();
  parts[MIR_PART_COMPLAINTS] = reading.complaints;
  if (!reading.complaints.empty())
    return;
  stage = MIR_STAGE_PRINTER;
  parts[MIR_PART_PRINTED] = reading.print();
  stage = MIR_STAGE_REREADING;
  Reading again(parts[MIR_PART_PRINTED]);
  parts[MIR_PART_ERROR_IN_PRINTED] = again.errors;
  if (!again.accepted)
    return;
  stage = MIR_STAGE_WALK;
  std::string before = walk_file(reading.file, Numbering::BEFORE_PRINTING);
  std::string after = walk_file(again.file, Numbering::AFTER_PRINTING);
  if (before != after) {
    parts[MIR_PART_BEFORE] = std::move(before);
    parts[MIR_PART_AFTER] = std::move(after);
  }
}

std::string answer(char task, StringRef text) {
  stage = MIR_STAGE_PARSER;
  Reading reading(text);
  Parts parts;
  parts[reading.module_failed ? MIR_PART_MODULE_ERROR : MIR_PART_ERROR] = reading.errors;
  if (reading.accepted) {
    stage = MIR_STAGE_WALK;
    parts[MIR_PART_TREE] = walk_file(reading.file, Numbering::AS_WRITTEN);
    if (task == MIR_TASK_ROUND_TRIP)
      round_trip(reading, parts);
    stage = MIR_STAGE_PRINTER;
    if (task == MIR_TASK_PRINT)
      parts[MIR_PART_PRINTED] = reading.print();
  }
  stage = MIR_STAGE_PARSER; // what it built is destroyed next
  std::string reply;
  for (const std::string &part : parts) {
    uint32_t length = part.size();
    reply.append(reinterpret_cast<const char *>(&length), sizeof length).append(part);
  }
  return reply;
}

// Notes each key that a mapping would read.
struct KeyLister : yaml::Output {
  raw_ostream &out;
  explicit KeyLister(raw_ostream &stream) : yaml::Output(nulls()), out(stream) {}
  bool outputting() const override {
    return false;
  }
  bool canElideEmptySequence() override {
    return false;
  }
  bool preflightKey(StringRef key, bool, bool, bool &use_default, void *&) override {
    out << "function-info " << key << '\n';
    return use_default = false;
  }
};

void list_opcode(raw_ostream &out, MachineFunction &function, unsigned opcode) {
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  const TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  const MCInstrDesc &description = instructions.get(opcode);
  MachineInstr *sample = function.CreateMachineInstr(description, DebugLoc(), true);
  SmallString<64> immediate;
  raw_svector_ostream stream(immediate);
  instructions.getMIRFormatter()->printImm(stream, *sample, 0, 1);
  out << "opcode " << instructions.getName(opcode) << (description.isCall() ? " call" : "")
      << (description.isVariadic() ? " variadic" : "") << (sample->isDebugInstr() ? " debug" : "")
      << (sample->isInlineAsm() ? " inline-asm" : "") << (immediate[0] == '.' ? " mnemonic" : "")
      << " operands=" << description.getNumOperands() << " outputs=" << description.getNumDefs();
  function.deleteMachineInstr(sample);
  const char *separator = " defs=";
  for (MCPhysReg reg : description.implicit_defs())
    out << std::exchange(separator, ",") << StringRef(registers.getName(reg)).lower();
  separator = " uses=";
  for (MCPhysReg reg : description.implicit_uses())
    out << std::exchange(separator, ",") << StringRef(registers.getName(reg)).lower();
  separator = " ties=";
  for (unsigned i = 0; i < description.getNumOperands(); i++)
    if (int def = description.getOperandConstraint(i, MCOI::TIED_TO); def >= 0)
      out << std::exchange(separator, ",") << i << ':' << def;
  separator = " early-clobber=";
  for (unsigned i = 0; i < description.getNumOperands(); i++)
    if (description.getOperandConstraint(i, MCOI::EARLY_CLOBBER) >= 0)
      out << std::exchange(separator, ",") << i;
  // For the generator: each operand is a register, a generic one, a predicate, or none of these.
  separator = " shape=";
  for (const MCOperandInfo &operand : description.operands())
    out << std::exchange(separator, "")
        << (operand.RegClass >= 0     ? 'r'
            : operand.isGenericType() ? 'g'
            : operand.isPredicate()   ? 'p'
                                      : 'i');
  out << '\n';
}

void list_registers(raw_ostream &out, const TargetSubtargetInfo &subtarget) {
  const TargetRegisterInfo &registers = *subtarget.getRegisterInfo();
  out << "register noreg\n";
  for (unsigned reg = 1; reg < registers.getNumRegs(); reg++) {
    out << "register " << StringRef(registers.getName(reg)).lower();
    if (int dwarf = registers.getDwarfRegNum(reg, true); dwarf >= 0)
      out << " dwarf=" << dwarf;
    out << '\n';
  }
  for (const TargetRegisterClass *set : registers.regclasses())
    out << "class " << StringRef(registers.getRegClassName(set)).lower()
        << (set->isAllocatable() ? "\n" : " unallocatable\n");
  const RegisterBankInfo *banks = subtarget.getRegBankInfo();
  for (unsigned i = 0; banks && i < banks->getNumRegBanks(); i++)
    out << "bank " << StringRef(banks->getRegBank(i).getName()).lower() << '\n';
  for (const char *name : registers.getRegMaskNames())
    out << "mask " << StringRef(name).lower() << '\n';
  for (unsigned i = 1; i < registers.getNumSubRegIndices(); i++)
    out << "subregister " << registers.getSubRegIndexName(i) << ' ' << i << '\n';
  // LLVM can look these two kinds up, but not list them.
  if (registers.getVRegFlagValue("WWM_REG"))
    out << "register-flag WWM_REG\n";
  if (subtarget.getTargetTriple().isAMDGCN())
    out << "custom-pseudo GWSResource\n";
}

constexpr StringLiteral SAMPLE = "name: f\nfailedISel: true\nbody: |\n  bb.0:\n    KILL $noreg\n";

std::string vocabulary() {
  Reading reading(SAMPLE);
  MachineFunction &function = *reading.file.functions[0].function;
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  std::string text;
  raw_string_ostream out(text);
  out << "difftest-mir-vocabulary 1 " << machine->getTargetTriple().str() << '\n';
  auto list = [&](const char *kind, const auto &names) {
    for (const auto &[value, name] : names)
      out << kind << ' ' << name << '\n';
  };
  list("direct-flag", instructions.getSerializableDirectMachineOperandTargetFlags());
  list("bitmask-flag", instructions.getSerializableBitmaskMachineOperandTargetFlags());
  list("memory-flag", instructions.getSerializableMachineMemOperandTargetFlags());
  list("target-index", instructions.getSerializableTargetIndices());
  for (const auto &[id, name] : STACK_IDS)
    if (function.getSubtarget().getFrameLowering()->isSupportedStackID(TargetStackID::Value(id)))
      out << "stack-id " << name << '\n';
  for (unsigned opcode = 0; opcode < instructions.getNumOpcodes(); opcode++)
    list_opcode(out, function, opcode);
  list_registers(out, function.getSubtarget());
  enum { ADDRESS_SPACES = 1024 };
  for (unsigned space = 0; space < ADDRESS_SPACES; space++)
    if (unsigned bits = machine->getPointerSizeInBits(space);
        !space || bits != machine->getPointerSizeInBits(0))
      out << "pointer " << space << ' ' << bits << '\n';
  for (Intrinsic::ID id = 1; id < Intrinsic::num_intrinsics; id++)
    out << "intrinsic " << Intrinsic::getBaseName(id)
        << (Intrinsic::isOverloaded(id) ? " overloaded\n" : "\n");
  enum { DWARF_CODES = 0x2000 };
  for (unsigned code = 0; code < DWARF_CODES; code++)
    for (StringRef name :
         {dwarf::OperationEncodingString(code), dwarf::AttributeEncodingString(code)})
      if (!name.empty())
        out << "dwarf " << name << ' ' << code << '\n';
  KeyLister keys(out);
  std::unique_ptr<yaml::MachineFunctionInfo>(make_info(machine))->mappingImpl(keys);
  return text;
}

void handle(void *, const char *request, size_t size, WorkerChannel *channel) {
  enum { SECOND = 1000000 };
  auto allowed = static_cast<long>(SECOND * mir_pace_seconds(MirPace(request[1]), size));
  itimerval limit = {{}, {allowed / SECOND, allowed % SECOND}};
  setitimer(ITIMER_VIRTUAL, &limit, nullptr);
  std::string reply = request[0] == MIR_TASK_VOCABULARY
                          ? vocabulary()
                          : answer(request[0], StringRef(request + 2, size - 2));
  worker_reply(channel, true, reply.data(), reply.size(), "", 0);
}

// Only exported functions have names, which is enough to tell most crashes apart. The heap may be
// damaged, so the name stays mangled.
void report_crash(int number) {
  enum { DEEPEST = 24 };
  void *frames[DEEPEST];
  const char *name = number == SIGVTALRM ? MIR_HUNG : "";
  for (int i = 0, count = backtrace(frames, DEEPEST); i < count && !*name; i++)
    if (Dl_info place; dladdr(frames[i], &place) && place.dli_sname &&
                       strstr(place.dli_fname, "LLVM") && strstr(place.dli_sname, "4llvm"))
      name = place.dli_sname;
  dprintf(STDERR_FILENO, MIR_CRASH_MARK "%s %s\n", stage, name);
  raise(number);
}

void catch_crashes() {
  static char own_stack[1 << 16];
  stack_t stack = {own_stack, 0, sizeof own_stack};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_handler = report_crash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGVTALRM})
    sigaction(number, &action, nullptr);
  void *frame;
  backtrace(&frame, 1); // loads the unwinder
}

} // namespace

int main(int argc, char **argv) {
  // Handing each text's memory back to the system would cost page faults for the next.
  enum { KEPT_BYTES = 32 << 20 };
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  std::string problem;
  Triple triple(Triple::normalize(argc > 1 ? argv[1] : ""));
  const Target *target = TargetRegistry::lookupTarget(triple, problem);
  if (!target || !target->hasTargetMachine()) {
    errs() << MIR_UNKNOWN_TARGET;
    return 2;
  }
  TargetOptions options;
  options.EmitCallSiteInfo = true;
  machine = target->createTargetMachine(triple, "", "", options, std::nullopt);
  hook_target_machine();
  // Before the server is forked, so that a crash does not cost the set-up again.
  answer(MIR_TASK_ROUND_TRIP, SAMPLE);
  catch_crashes();
  return worker_serve(handle, nullptr);
}
