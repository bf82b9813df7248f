// Reads the objects themselves, so that a comparison does not rest on LLVM's printer.
#include "oracles/mir/workers/walk.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/MIRFormatter.h>
#include <llvm/CodeGen/MIRYamlMapping.h>
#include <llvm/CodeGen/MachineConstantPool.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/RegisterBank.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/MC/MCDwarf.h>
#include <llvm/MC/MCSymbol.h>
#include <llvm/Target/TargetMachine.h>

#include "oracles/mir/workers/writer.h"

using namespace llvm;

const NamedValue STACK_IDS[] = {
    {TargetStackID::Default, "default"},
    {TargetStackID::SGPRSpill, "sgpr-spill"},
    {TargetStackID::ScalableVector, "scalable-vector"},
    {TargetStackID::ScalablePredicateVector, "scalable-predicate-vector"},
    {TargetStackID::WasmLocal, "wasm-local"},
    {TargetStackID::NoAlloc, "noalloc"}};

namespace {

// A directive's operands: r and R are its registers, o its offset and a its address space.
struct Directive {
  MCCFIInstruction::OpType operation;
  const char *name, *operands;
};

using Cfi = MCCFIInstruction;
const Directive DIRECTIVES[] = {{Cfi::OpSameValue, "same_value", "r"},
                                {Cfi::OpRememberState, "remember_state", ""},
                                {Cfi::OpRestoreState, "restore_state", ""},
                                {Cfi::OpOffset, "offset", "ro"},
                                {Cfi::OpLLVMDefAspaceCfa, "llvm_def_aspace_cfa", "roa"},
                                {Cfi::OpDefCfaRegister, "def_cfa_register", "r"},
                                {Cfi::OpDefCfaOffset, "def_cfa_offset", "o"},
                                {Cfi::OpDefCfa, "def_cfa", "ro"},
                                {Cfi::OpRelOffset, "rel_offset", "ro"},
                                {Cfi::OpAdjustCfaOffset, "adjust_cfa_offset", "o"},
                                {Cfi::OpEscape, "escape", ""},
                                {Cfi::OpRestore, "restore", "r"},
                                {Cfi::OpUndefined, "undefined", "r"},
                                {Cfi::OpRegister, "register", "rR"},
                                {Cfi::OpWindowSave, "window_save", ""},
                                {Cfi::OpNegateRAState, "negate_ra_sign_state", ""},
                                {Cfi::OpNegateRAStateWithPC, "negate_ra_sign_state_with_pc", ""}};

const NamedValue JUMP_TABLE_KINDS[] = {
    {MachineJumpTableInfo::EK_BlockAddress, "block-address"},
    {MachineJumpTableInfo::EK_GPRel64BlockAddress, "gp-rel64-block-address"},
    {MachineJumpTableInfo::EK_GPRel32BlockAddress, "gp-rel32-block-address"},
    {MachineJumpTableInfo::EK_LabelDifference32, "label-difference32"},
    {MachineJumpTableInfo::EK_LabelDifference64, "label-difference64"},
    {MachineJumpTableInfo::EK_Inline, "inline"},
    {MachineJumpTableInfo::EK_Custom32, "custom32"}};

const NamedValue PSEUDO_VALUES[] = {{PseudoSourceValue::Stack, "stack"},
                                    {PseudoSourceValue::GOT, "got"},
                                    {PseudoSourceValue::JumpTable, "jump-table"},
                                    {PseudoSourceValue::ConstantPool, "constant-pool"}};

// In the order of MIR_INSTRUCTION_FLAGS.
using MI = MachineInstr;
const MI::MIFlag INSTRUCTION_FLAGS[MIR_INSTRUCTION_FLAG_COUNT] = {
    MI::FrameSetup,   MI::FrameDestroy, MI::FmNoNans,   MI::FmNoInfs,  MI::FmNsz,
    MI::FmArcp,       MI::FmContract,   MI::FmAfn,      MI::FmReassoc, MI::NoUWrap,
    MI::NoSWrap,      MI::IsExact,      MI::NoFPExcept, MI::NoMerge,   MI::Unpredictable,
    MI::NoConvergent, MI::NonNeg,       MI::Disjoint,   MI::NoUSWrap,  MI::SameSign,
    MI::InBounds,     MI::BundledPred};

class Walker {
  Writer &writer;
  const ParsedFile &file;
  const ParsedFunction &parsed;
  Numbering numbering;
  ModuleSlotTracker &slots;
  const MachineFunction &function = *parsed.function;
  const MachineFrameInfo &frame = function.getFrameInfo();
  const MachineRegisterInfo &virtuals = function.getRegInfo();
  const TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  MetadataNumbers own_metadata;
  DenseMap<const void *, unsigned> first_uses;
  MapVector<Register, unsigned> used_virtuals;

  bool as_written() const {
    return numbering == Numbering::AS_WRITTEN;
  }
  unsigned first_use(const void *object) {
    return first_uses.try_emplace(object, first_uses.size()).first->second;
  }
  Node add(MirKind kind, uint64_t value = 0, uint32_t flags = 0) {
    return {writer, kind, value, flags};
  }
  Node add_text(MirKind kind, StringRef text, uint32_t flags = 0) {
    return {writer, kind, text.size(), flags, text};
  }
  void add_nonzero(MirKind kind, uint64_t value) {
    if (value)
      add(kind, value);
  }
  void add_sorted(MirKind kind, std::vector<std::string> names) {
    sort(names);
    for (const std::string &name : names)
      add_text(kind, name);
  }
  std::string register_name(Register reg) const {
    return reg ? StringRef(registers.getName(reg)).lower() : "noreg";
  }

  unsigned id(const DenseMap<int, unsigned> &ids, int number) const {
    return as_written() ? ids.lookup(number) : number;
  }
  unsigned id(const MachineBasicBlock &block) const {
    return id(parsed.blocks, block.getNumber());
  }

  void add_register_name(Register reg) {
    if (StringRef name = virtuals.getVRegName(reg); !name.empty())
      add_text(MIR_NAME, name);
  }

  Node add_register(Register reg, uint32_t flags = 0) {
    if (!reg.isVirtual())
      return add_text(MIR_PHYSICAL, register_name(reg), flags);
    unsigned order = used_virtuals.try_emplace(reg, used_virtuals.size()).first->second;
    Node node =
        add(MIR_VIRTUAL, as_written() ? id(parsed.virtuals, reg.virtRegIndex()) : order, flags);
    add_register_name(reg);
    return node;
  }

  Node add_value(MirKind kind, const Value &value) {
    if (value.hasName())
      return add_text(kind, value.getName());
    const auto *global = dyn_cast<GlobalValue>(&value);
    const auto *block = dyn_cast<BasicBlock>(&value);
    if (!global)
      slots.incorporateFunction(block ? *block->getParent() : function.getFunction());
    int64_t number = !global        ? slots.getLocalSlot(&value)
                     : as_written() ? file.globals.lookup(global)
                                    : first_use(global);
    return add_text(kind, std::to_string(number), MIR_FLAG_NUMBERED);
  }

  void add_constant(const Value &value) {
    add_text(MIR_IR_CONSTANT, printed([&](auto &out) { value.printAsOperand(out, true, slots); }));
  }

  // Fixed objects have negative indices, from -1 down.
  unsigned object_id(int index) const {
    if (as_written() || index >= 0)
      return id(parsed.objects, index);
    return numbering == Numbering::AFTER_PRINTING ? index - frame.getObjectIndexBegin()
                                                  : -1 - index;
  }
  Node add_frame_index(int index) {
    return add(index < 0 ? MIR_FIXED_STACK_OBJECT : MIR_STACK_OBJECT, object_id(index));
  }

  void add_metadata(const MDNode *node, MirKind kind = MIR_METADATA) {
    if (!node)
      return;
    SmallVector<unsigned, 1> numbers = file.metadata.lookup(node);
    numbers.append(own_metadata.lookup(node));
    Node parent = add(kind, !as_written()     ? first_use(node)
                            : numbers.empty() ? MIR_NO_NUMBER
                                              : numbers[0]);
    for (size_t i = 1; as_written() && i < numbers.size(); i++)
      add(MIR_NUMBER, numbers[i]);
    if (const auto *expression = dyn_cast<DIExpression>(node)) {
      Node elements = add(MIR_EXPRESSION);
      for (uint64_t element : expression->getElements())
        add(MIR_ELEMENT, element);
    } else if (const auto *place = dyn_cast<DILocation>(node); place && !place->isDistinct()) {
      Node fields = add(MIR_LOCATION, 0, pack({place->isImplicitCode()}));
      add(MIR_NUMBER, place->getLine());
      add(MIR_NUMBER, place->getColumn());
      add_metadata(dyn_cast<MDNode>(place->getRawScope()));
      add_metadata(dyn_cast_or_null<MDNode>(place->getRawInlinedAt()));
      add_nonzero(MIR_ATOM_GROUP, place->getAtomGroup());
      add_nonzero(MIR_ATOM_RANK, place->getAtomRank());
    }
  }

  void add_attached(MirKind kind, const MDNode *node) {
    if (!node)
      return;
    Node parent = add(kind);
    add_metadata(node);
  }

  void add_directive(const MCCFIInstruction &cfi) {
    for (const Directive &directive : DIRECTIVES) {
      if (directive.operation != cfi.getOperation())
        continue;
      Node parent = add_text(MIR_CFI, directive.name);
      for (char operand : StringRef(directive.operands))
        if (operand == 'r' || operand == 'R')
          add(MIR_DWARF_REGISTER, operand == 'r' ? cfi.getRegister() : cfi.getRegister2());
        else
          add(MIR_NUMBER, operand == 'o' ? cfi.getOffset() : cfi.getAddressSpace());
      if (directive.operation == Cfi::OpEscape)
        for (uint8_t byte : cfi.getValues().bytes())
          add(MIR_NUMBER, byte);
    }
  }

  void add_mask(MirKind kind, const uint32_t *mask) {
    ArrayRef<const uint32_t *> named = registers.getRegMasks();
    if (const auto *found = find(named, mask); found != named.end()) {
      add_text(MIR_REGISTER_MASK,
               StringRef(registers.getRegMaskNames()[found - named.begin()]).lower());
      return;
    }
    Node parent = add(kind);
    std::vector<std::string> names;
    for (unsigned reg = 0; reg < registers.getNumRegs(); reg++)
      if (mask[reg / 32] >> reg % 32 & 1)
        names.push_back(register_name(reg));
    add_sorted(MIR_PHYSICAL, names);
  }

  void add_register_operand(const MachineOperand &operand) {
    Register reg = operand.getReg();
    // isRenamable() also asks the opcode, and the printer asks it only of physical registers.
    bool unsure = !reg.isPhysical() ||
                  operand.getParent()->hasExtraSrcRegAllocReq(MI::IgnoreBundle) ||
                  operand.getParent()->hasExtraDefRegAllocReq(MI::IgnoreBundle);
    Node parent = add_register(
        reg, pack({operand.isImplicit(), operand.isDef(), operand.isInternalRead(),
                   operand.isDead(), operand.isKill(), operand.isUndef(), operand.isEarlyClobber(),
                   reg.isPhysical() && operand.isRenamable(), operand.isDebug()}) |
                 implied_if(unsure));
    if (operand.getSubReg())
      add_text(MIR_SUBREGISTER, registers.getSubRegIndexName(operand.getSubReg()));
    if (operand.isTied() && operand.isUse())
      add(MIR_TIED_DEF, operand.getParent()->findTiedOperandIdx(operand.getOperandNo()));
  }

  void add_immediate(const MachineOperand &operand) {
    Node parent = add(MIR_IMMEDIATE, operand.getImm());
    std::string text = printed([&](auto &out) {
      instructions.getMIRFormatter()->printImm(out, *operand.getParent(), operand.getOperandNo(),
                                               operand.getImm());
    });
    if (StringRef spelling = text; spelling.consume_front("."))
      add_text(MIR_SPELLING, spelling);
  }

  void add_float(const ConstantFP &constant) {
    APInt bits = constant.getValueAPF().bitcastToAPInt();
    std::string digits = toString(bits, 16, false);
    digits.insert(0, bits.getBitWidth() / 4 - digits.size(), '0');
    add_text(MIR_FLOAT, printed([&](auto &out) { out << *constant.getType() << ' ' << digits; }));
  }

  void add_numbers(MirKind kind, ArrayRef<int64_t> numbers) {
    Node parent = add(kind);
    for (int64_t number : numbers)
      add(MIR_NUMBER, number);
  }

  // The operands that can have an offset.
  Node add_address(const MachineOperand &operand) {
    if (operand.isGlobal())
      return add_value(MIR_GLOBAL, *operand.getGlobal());
    if (operand.isCPI()) {
      auto [first, end] = parsed.constants.equal_range(operand.getIndex());
      if (!as_written() || first == end)
        return add(MIR_CONSTANT_INDEX, as_written() ? MIR_NO_NUMBER : operand.getIndex());
      Node node = add(MIR_CONSTANT_INDEX, first->second);
      while (++first != end)
        add(MIR_NUMBER, first->second);
      return node;
    }
    if (operand.isTargetIndex())
      return add_text(MIR_TARGET_INDEX,
                      name_of(instructions.getSerializableTargetIndices(), operand.getIndex()));
    if (operand.isSymbol())
      return add_text(MIR_EXTERNAL_SYMBOL, operand.getSymbolName());
    if (operand.isMCSymbol())
      return add_text(MIR_MC_SYMBOL, operand.getMCSymbol()->getName());
    return add(MIR_BLOCK_ADDRESS);
  }

  void add_bare_operand(const MachineOperand &operand) {
    switch (operand.getType()) {
    case MachineOperand::MO_Register:
      return add_register_operand(operand);
    case MachineOperand::MO_Immediate:
      return add_immediate(operand);
    case MachineOperand::MO_CImmediate: {
      const APInt &value = operand.getCImm()->getValue();
      add_text(MIR_INTEGER, "i" + utostr(value.getBitWidth()) + " " + toString(value, 10, true));
      return;
    }
    case MachineOperand::MO_FPImmediate:
      return add_float(*operand.getFPImm());
    case MachineOperand::MO_MachineBasicBlock:
      add(MIR_BLOCK_REFERENCE, id(*operand.getMBB()));
      return;
    case MachineOperand::MO_FrameIndex:
      add_frame_index(operand.getIndex());
      return;
    case MachineOperand::MO_JumpTableIndex:
      add(MIR_JUMP_TABLE_INDEX, id(parsed.jump_tables, operand.getIndex()));
      return;
    case MachineOperand::MO_RegisterMask:
      return add_mask(MIR_CUSTOM_MASK, operand.getRegMask());
    case MachineOperand::MO_RegisterLiveOut:
      return add_mask(MIR_LIVE_OUT, operand.getRegLiveOut());
    case MachineOperand::MO_Metadata:
      return add_metadata(operand.getMetadata());
    case MachineOperand::MO_CFIIndex:
      return add_directive(function.getFrameInstructions()[operand.getCFIIndex()]);
    case MachineOperand::MO_IntrinsicID:
      add_text(MIR_INTRINSIC, Intrinsic::getBaseName(operand.getIntrinsicID()));
      return;
    case MachineOperand::MO_Predicate: {
      auto predicate = CmpInst::Predicate(operand.getPredicate());
      add_text(CmpInst::isIntPredicate(predicate) ? MIR_INT_PREDICATE : MIR_FLOAT_PREDICATE,
               CmpInst::getPredicateName(predicate));
      return;
    }
    case MachineOperand::MO_ShuffleMask:
      return add_numbers(MIR_SHUFFLE_MASK, to_vector_of<int64_t>(operand.getShuffleMask()));
    case MachineOperand::MO_DbgInstrRef:
      return add_numbers(MIR_INSTRUCTION_REFERENCE,
                         {operand.getInstrRefInstrIndex(), operand.getInstrRefOpIndex()});
    case MachineOperand::MO_LaneMask:
      add(MIR_LANE_MASK, operand.getLaneMask().getAsInteger());
      return;
    case MachineOperand::MO_GlobalAddress:
    case MachineOperand::MO_ConstantPoolIndex:
    case MachineOperand::MO_TargetIndex:
    case MachineOperand::MO_ExternalSymbol:
    case MachineOperand::MO_MCSymbol:
    case MachineOperand::MO_BlockAddress:
      Node parent = add_address(operand);
      if (operand.isBlockAddress()) {
        add_value(MIR_GLOBAL, *operand.getBlockAddress()->getFunction());
        add_value(MIR_IR_BLOCK, *operand.getBlockAddress()->getBasicBlock());
      }
      add_nonzero(MIR_OFFSET, operand.getOffset());
    }
  }

  void add_operand(const MachineOperand &operand) {
    size_t start = writer.bytes.size();
    uint32_t first = writer.count;
    add_bare_operand(operand);
    if (!operand.getTargetFlags())
      return;
    Node reopened(writer, start, first);
    auto [direct, bits] =
        instructions.decomposeMachineOperandsTargetFlags(operand.getTargetFlags());
    if (direct)
      add_text(MIR_TARGET_FLAG,
               name_of(instructions.getSerializableDirectMachineOperandTargetFlags(), direct));
    std::vector<std::string> names;
    for (const auto &[mask, name] : instructions.getSerializableBitmaskMachineOperandTargetFlags())
      if ((bits & mask) == mask) {
        names.emplace_back(name);
        bits &= ~mask;
      }
    if (bits)
      names.push_back(std::to_string(bits));
    add_sorted(MIR_TARGET_FLAG, names);
  }

  void add_pseudo_value(const PseudoSourceValue &value) {
    if (const auto *slot = dyn_cast<FixedStackPseudoSourceValue>(&value)) {
      add_frame_index(slot->getFrameIndex());
    } else if (const auto *global = dyn_cast<GlobalValuePseudoSourceValue>(&value)) {
      Node entry = add(MIR_CALL_ENTRY);
      add_value(MIR_GLOBAL, *global->getValue());
    } else if (const auto *symbol = dyn_cast<ExternalSymbolPseudoSourceValue>(&value)) {
      Node entry = add(MIR_CALL_ENTRY);
      add_text(MIR_EXTERNAL_SYMBOL, symbol->getSymbol());
    } else if (value.getTargetCustom()) {
      add_text(MIR_CUSTOM_PSEUDO, printed([&](auto &out) { out << &value; }));
    } else {
      add_text(MIR_PSEUDO, name_of(PSEUDO_VALUES, value.kind()));
    }
  }

  // Returns the address space that the pointer implies.
  unsigned add_pointer(const MachineMemOperand &memory) {
    if (const PseudoSourceValue *pseudo = memory.getPseudoValue()) {
      add_pseudo_value(*pseudo);
      return pseudo->getAddressSpace();
    }
    const Value *value = memory.getValue();
    if (!value)
      return 0;
    if (isa<Constant>(value) && !isa<GlobalValue>(value))
      add_constant(*value);
    else
      add_value(isa<GlobalValue>(value) ? MIR_GLOBAL : MIR_IR_VALUE, *value);
    return value->getType()->getPointerAddressSpace();
  }

  void add_memory(const MachineMemOperand &memory) {
    LLT type = memory.getMemoryType();
    Node parent = add_text(
        MIR_MEMORY, type.isValid() ? printed([&](auto &out) { out << type; }) : "unknown-size",
        pack({memory.isVolatile(), memory.isNonTemporal(), memory.isDereferenceable(),
              memory.isInvariant(), memory.isLoad(), memory.isStore()}));
    std::vector<std::string> names;
    for (const auto &[flag, name] : instructions.getSerializableMachineMemOperandTargetFlags())
      if (memory.getFlags() & flag)
        names.emplace_back(name);
    add_sorted(MIR_TARGET_FLAG, names);
    if (SyncScope::ID scope = memory.getSyncScopeID(); scope != SyncScope::System)
      add_text(MIR_SYNC_SCOPE,
               function.getFunction().getContext().getSyncScopeName(scope).value_or(""));
    for (AtomicOrdering ordering : {memory.getSuccessOrdering(), memory.getFailureOrdering()})
      if (ordering != AtomicOrdering::NotAtomic)
        add_text(MIR_ORDERING, toIRString(ordering));
    unsigned space = add_pointer(memory);
    add_nonzero(MIR_OFFSET, memory.getOffset());
    uint64_t natural = type.isValid() ? PowerOf2Ceil(type.getSizeInBytes().getKnownMinValue()) : 1;
    uint64_t alignment = memory.getBaseAlign().value();
    add(MIR_ALIGNMENT, alignment, implied_if(alignment == natural || !natural));
    add(MIR_ADDRESS_SPACE, memory.getAddrSpace(), implied_if(memory.getAddrSpace() == space));
    AAMDNodes aliases = memory.getAAInfo();
    add_metadata(aliases.TBAA, MIR_TBAA);
    add_metadata(aliases.Scope, MIR_ALIAS_SCOPE);
    add_metadata(aliases.NoAlias, MIR_NO_ALIAS);
    add_metadata(aliases.NoAliasAddrSpace, MIR_NO_ALIAS_ADDRESS_SPACE);
    add_metadata(memory.getRanges(), MIR_RANGE);
  }

  void add_instruction(const MachineInstr &instruction) {
    // After an empty bundle, LLVM marks only the earlier of the two.
    const MachineInstr *before = instruction.getPrevNode();
    uint32_t flags = before && before->isBundledWithSucc() ? MIR_FLAG_BUNDLED : 0;
    for (auto [bit, flag] : enumerate(INSTRUCTION_FLAGS))
      flags |= uint32_t{instruction.getFlag(flag)} << bit;
    Node parent = add_text(MIR_INSTRUCTION, instructions.getName(instruction.getOpcode()), flags);
    for (const MachineOperand &operand : instruction.operands())
      add_operand(operand);
    if (const MCSymbol *symbol = instruction.getPreInstrSymbol())
      add_text(MIR_PRE_SYMBOL, symbol->getName());
    if (const MCSymbol *symbol = instruction.getPostInstrSymbol())
      add_text(MIR_POST_SYMBOL, symbol->getName());
    add_attached(MIR_HEAP_ALLOC_MARKER, instruction.getHeapAllocMarker());
    add_attached(MIR_PC_SECTIONS, instruction.getPCSections());
    add_attached(MIR_MMRA, instruction.getMMRAMetadata());
    add_nonzero(MIR_CFI_TYPE, instruction.getCFIType());
    if (const Value *symbol = instruction.getDeactivationSymbol())
      add_value(MIR_DEACTIVATION_SYMBOL, *symbol);
    add_nonzero(MIR_INSTRUCTION_NUMBER, instruction.peekDebugInstrNum());
    add_attached(MIR_DEBUG_LOCATION, instruction.getDebugLoc().getAsMDNode());
    for (const MachineMemOperand *memory : instruction.memoperands())
      add_memory(*memory);
  }

  void add_successors(const MachineBasicBlock &block) {
    Node parent = add(MIR_SUCCESSORS, 0, MIR_FLAG_IMPLIED);
    for (auto next = block.succ_begin(); next != block.succ_end(); ++next) {
      Node successor = add(MIR_SUCCESSOR, id(**next));
      add(MIR_PROBABILITY, block.getSuccProbability(next).getNumerator());
    }
  }

  void add_block(const MachineBasicBlock &block) {
    Node parent = add(MIR_BLOCK, id(block),
                      pack({block.isMachineBlockAddressTaken(), block.isEHPad(),
                            block.isInlineAsmBrIndirectTarget(), block.isEHFuncletEntry(),
                            block.isEHScopeEntry()}));
    if (block.getBasicBlock())
      add_value(MIR_IR_BLOCK, *block.getBasicBlock());
    if (block.isIRBlockAddressTaken())
      add_value(MIR_ADDRESS_TAKEN, *block.getAddressTakenIRBlock());
    if (block.getAlignment() > 1)
      add(MIR_ALIGNMENT, block.getAlignment().value());
    if (MBBSectionID section = block.getSectionID(); section != MBBSectionID(0))
      add_text(MIR_SECTION, section == MBBSectionID::ColdSectionID        ? "Cold"
                            : section == MBBSectionID::ExceptionSectionID ? "Exception"
                                                                          : utostr(section.Number));
    if (std::optional<UniqueBBID> unique = block.getBBID()) {
      Node base = add(MIR_BLOCK_ID, unique->BaseID);
      add_nonzero(MIR_NUMBER, unique->CloneID);
    }
    add_nonzero(MIR_CALL_FRAME_SIZE, block.getCallFrameSize());
    add_successors(block);
    for (const MachineBasicBlock::RegisterMaskPair &live : block.liveins_dbg()) {
      Node reg = add_text(MIR_LIVE_IN, register_name(live.PhysReg));
      if (!live.LaneMask.all())
        add(MIR_LANE_MASK, live.LaneMask.getAsInteger());
    }
    for (const MachineInstr &instruction : block.instrs())
      add_instruction(instruction);
  }

  void add_points(MirKind kind, const SaveRestorePoints &points) {
    for (const MachineBasicBlock &block : function) {
      auto point = points.find(&block);
      if (point == points.end())
        continue;
      Node parent = add(kind, id(block));
      std::vector<std::string> names;
      for (const CalleeSavedInfo &saved : point->second)
        names.push_back(register_name(saved.getReg()));
      if (!as_written())
        sort(names); // the printer orders them
      for (const std::string &name : names)
        add_text(MIR_PHYSICAL, name);
    }
  }

  void add_frame_slot(MirKind kind, int index) {
    Node parent = add(kind);
    add_frame_index(index);
  }

  void add_frame() {
    Node parent = add(
        MIR_FRAME, 0,
        pack({frame.isFrameAddressTaken(), frame.isReturnAddressTaken(), frame.hasStackMap(),
              frame.hasPatchPoint(), frame.adjustsStack(), frame.hasCalls(),
              frame.hasOpaqueSPAdjustment(), frame.hasVAStart(), frame.hasMustTailInVarArgFunc(),
              frame.hasTailCall(), frame.isCalleeSavedInfoValid()}) |
            implied_if(!frame.getCalleeSavedInfo().empty()));
    add_nonzero(MIR_STACK_SIZE, frame.getStackSize());
    add_nonzero(MIR_OFFSET_ADJUSTMENT, frame.getOffsetAdjustment());
    bool implied = frame.getMaxAlign() == 1;
    for (int index = frame.getObjectIndexBegin(); index < frame.getObjectIndexEnd(); index++)
      implied |= frame.getObjectAlign(index) == frame.getMaxAlign();
    add(MIR_MAX_ALIGNMENT, frame.getMaxAlign().value(), implied_if(implied));
    if (frame.hasStackProtectorIndex())
      add_frame_slot(MIR_STACK_PROTECTOR, frame.getStackProtectorIndex());
    if (frame.hasFunctionContextIndex())
      add_frame_slot(MIR_FUNCTION_CONTEXT, frame.getFunctionContextIndex());
    if (frame.isMaxCallFrameSizeComputed())
      add(MIR_MAX_CALL_FRAME_SIZE, frame.getMaxCallFrameSize(),
          implied_if(!parsed.has_call_frame_size));
    add_nonzero(MIR_CV_BYTES, frame.getCVBytesOfCalleeSavedRegisters());
    add_nonzero(MIR_LOCAL_FRAME_SIZE, frame.getLocalFrameSize());
    add_points(MIR_SAVE_POINT, frame.getSavePoints());
    add_points(MIR_RESTORE_POINT, frame.getRestorePoints());
  }

  void add_variable(const MachineFunction::VariableDbgInfo &variable) {
    Node parent = add(MIR_DEBUG_INFO);
    add_metadata(variable.Var);
    add_metadata(variable.Expr);
    add_metadata(variable.Loc);
  }

  // What LLVM keeps about a stack object in lists of their own.
  struct ObjectNotes {
    const CalleeSavedInfo *saved = nullptr;
    std::optional<int64_t> local_offset;
    const MachineFunction::VariableDbgInfo *variable = nullptr;
  };

  void add_object(int index, const ObjectNotes &notes) {
    bool fixed = index < 0;
    Node parent = add(fixed ? MIR_FIXED_STACK : MIR_STACK, object_id(index),
                      pack({fixed && frame.isImmutableObjectIndex(index),
                            fixed && frame.isAliasedObjectIndex(index),
                            notes.saved && !notes.saved->isRestored()}));
    if (const AllocaInst *variable = frame.getObjectAllocation(index))
      add_text(MIR_NAME, variable->getName());
    if (frame.isSpillSlotObjectIndex(index))
      add_text(MIR_OBJECT_TYPE, "spill-slot");
    else if (!fixed && frame.isVariableSizedObjectIndex(index))
      add_text(MIR_OBJECT_TYPE, "variable-sized");
    add_nonzero(MIR_OFFSET, frame.getObjectOffset(index));
    add_nonzero(MIR_SIZE, frame.getObjectSize(index));
    Align alignment = frame.getObjectAlign(index);
    add(MIR_ALIGNMENT, alignment.value(), implied_if(alignment == 1));
    if (unsigned stack = frame.getStackID(index))
      add_text(MIR_STACK_ID, name_of(STACK_IDS, stack));
    if (notes.saved)
      add_text(MIR_CALLEE_SAVED_REGISTER, register_name(notes.saved->getReg()));
    if (notes.local_offset)
      add(MIR_LOCAL_OFFSET, *notes.local_offset);
    if (notes.variable)
      add_variable(*notes.variable);
  }

  void add_objects() {
    DenseMap<int, ObjectNotes> notes;
    for (const CalleeSavedInfo &saved : frame.getCalleeSavedInfo())
      notes[saved.getFrameIdx()].saved = &saved;
    for (int i = 0; i < frame.getLocalFrameObjectCount(); i++)
      notes[frame.getLocalFrameObjectMap(i).first].local_offset =
          frame.getLocalFrameObjectMap(i).second;
    for (const auto &variable : function.getInStackSlotVariableDbgInfo())
      notes[variable.getStackSlot()].variable = &variable;
    for (int i = 0, first = frame.getObjectIndexBegin(); first + i < frame.getObjectIndexEnd();
         i++) {
      int index = first + i < 0 && numbering != Numbering::AFTER_PRINTING ? -1 - i : first + i;
      add_object(index, notes.lookup(index));
    }
    for (const auto &variable : function.getEntryValueVariableDbgInfo()) {
      Node parent = add_text(MIR_ENTRY_VALUE, register_name(variable.getEntryValueRegister()));
      add_variable(variable);
    }
  }

  // Calls `visit` inside a node for the position of each instruction that `wanted` chooses.
  void add_calls(MirKind kind, function_ref<bool(const MachineInstr *)> wanted,
                 function_ref<void(const MachineInstr *)> visit) {
    for (const MachineBasicBlock &block : function)
      for (auto [offset, instruction] : enumerate(block.instrs()))
        if (wanted(&instruction)) {
          Node parent = add(kind, block.getNumber());
          add_nonzero(MIR_OFFSET, offset);
          visit(&instruction);
        }
  }

  void add_call_sites() {
    const auto &sites = function.getCallSitesInfo();
    add_calls(
        MIR_CALL_SITE, [&](auto *call) { return sites.contains(call); },
        [&](auto *call) {
          const MachineFunction::CallSiteInfo &site = sites.at(call);
          for (const MachineFunction::ArgRegPair &argument : site.ArgRegPairs) {
            Node parent = add(MIR_ARGUMENT, argument.ArgNo);
            add_register(argument.Reg);
          }
          for (const ConstantInt *type : site.CalleeTypeIds)
            add(MIR_CALLEE_TYPE_ID, type->getZExtValue());
        });
  }

  void add_called_globals() {
    add_calls(
        MIR_CALLED_GLOBAL, [&](auto *call) { return function.tryGetCalledGlobal(call).Callee; },
        [&](auto *call) {
          add_value(MIR_GLOBAL, *function.tryGetCalledGlobal(call).Callee);
          add(MIR_NUMBER, function.tryGetCalledGlobal(call).TargetFlags);
        });
  }

  void add_constants() {
    std::optional<unsigned> last;
    for (const auto &[index, written] : parsed.constants) {
      if (!as_written() && std::exchange(last, index) == index)
        continue;
      const MachineConstantPoolEntry &entry = function.getConstantPool()->getConstants()[index];
      Node parent = add(MIR_CONSTANT, as_written() ? written : index);
      add_constant(*entry.Val.ConstVal);
      Align natural = function.getDataLayout().getPrefTypeAlign(entry.Val.ConstVal->getType());
      add(MIR_ALIGNMENT, entry.getAlign().value(),
          implied_if(entry.getAlign() == natural || parsed.constants.count(index) > 1));
    }
  }

  // Its fields are private to the target, so this is the one part that the printer supplies.
  void add_function_info() {
    std::unique_ptr<yaml::MachineFunctionInfo> info(
        function.getTarget().convertFuncInfoToYAML(function));
    if (!info)
      return;
    Node parent = add(MIR_FUNCTION_INFO);
    add_text(MIR_YAML_SCALAR, printed([&](auto &out) {
               yaml::Output stream(out);
               stream << info;
             }));
  }

  void add_jump_tables() {
    const MachineJumpTableInfo *tables = function.getJumpTableInfo();
    if (!tables)
      return;
    Node parent =
        add_text(MIR_JUMP_TABLE, name_of(JUMP_TABLE_KINDS, unsigned{tables->getEntryKind()}));
    for (auto [number, table] : enumerate(tables->getJumpTables())) {
      Node entry = add(MIR_JUMP_TABLE_ENTRY, id(parsed.jump_tables, number));
      for (const MachineBasicBlock *block : table.MBBs)
        add(MIR_BLOCK_REFERENCE, id(*block));
    }
  }

  void add_machine_metadata() {
    for (const auto &[number, node] : parsed.metadata) {
      Node parent = add(MIR_MACHINE_METADATA, number, pack({node->isDistinct()}));
      for (const MDOperand &operand : node->operands())
        if (const auto *text = dyn_cast<MDString>(operand))
          add_text(MIR_STRING, text->getString());
        else
          add_metadata(dyn_cast<MDNode>(operand));
    }
  }

  void add_virtual(Register reg, unsigned number) {
    Node parent = add(MIR_REGISTER, id(parsed.virtuals, number));
    add_register_name(reg);
    if (const TargetRegisterClass *set = virtuals.getRegClassOrNull(reg))
      add_text(MIR_CLASS, StringRef(registers.getRegClassName(set)).lower());
    else if (const RegisterBank *bank = virtuals.getRegBankOrNull(reg))
      add_text(MIR_BANK, StringRef(bank->getName()).lower());
    if (LLT type = virtuals.getType(reg); type.isValid())
      add_text(MIR_TYPE, printed([&](auto &out) { out << type; }));
    if (Register hint = virtuals.getSimpleHint(reg)) {
      Node preferred = add(MIR_PREFERRED_REGISTER);
      add_register(hint);
    }
    for (StringRef flag : registers.getVRegFlagsOfReg(reg, function))
      add_text(MIR_REGISTER_FLAG, flag);
  }

  void add_properties() {
    const MachineFunctionProperties &properties = function.getProperties();
    add(MIR_ALIGNMENT, function.getAlignment().value(), implied_if(function.getAlignment() == 1));
    add(MIR_NO_PHIS, properties.hasNoPHIs(), MIR_FLAG_IMPLIED);
    add(MIR_IS_SSA, properties.hasIsSSA(), MIR_FLAG_IMPLIED);
    add(MIR_NO_VREGS, properties.hasNoVRegs(), MIR_FLAG_IMPLIED);
    add(MIR_HAS_FAKE_USES, function.hasFakeUses(), MIR_FLAG_IMPLIED);
    for (const auto &[physical, copy] : virtuals.liveins()) {
      Node parent = add_text(MIR_LIVE_IN, register_name(physical));
      if (copy)
        add_register(copy);
    }
    if (virtuals.isUpdatedCSRsInitialized()) {
      Node parent = add(MIR_CALLEE_SAVED_REGISTERS);
      for (const MCPhysReg *reg = virtuals.getCalleeSavedRegs(); *reg; reg++)
        add_register(*reg);
    }
  }

public:
  Walker(Writer &to, const ParsedFile &whole, const ParsedFunction &part, Numbering how,
         ModuleSlotTracker &tracker)
      : writer(to), file(whole), parsed(part), numbering(how), slots(tracker) {
    for (const auto &[number, node] : parsed.metadata)
      own_metadata[node].push_back(number);
  }

  void add_function() {
    const MachineFunctionProperties &is = function.getProperties();
    Node parent =
        add_text(MIR_FUNCTION, function.getName(),
                 pack({function.exposesReturnsTwice(), is.hasLegalized(), is.hasRegBankSelected(),
                       is.hasSelected(), is.hasFailedISel(), is.hasTracksLiveness(),
                       function.hasWinCFI(), function.callsEHReturn(), function.callsUnwindInit(),
                       function.hasEHContTarget(), function.hasEHScopes(), function.hasEHFunclets(),
                       function.isOutlined(), function.useDebugInstrRef(),
                       is.hasFailsVerification(), is.hasTracksDebugUserValues()}));
    add_properties();
    add_frame();
    // With a tail call, LLVM would answer that no object is immutable.
    MachineFrameInfo &changing = parsed.function->getFrameInfo();
    bool has_tail_call = frame.hasTailCall();
    changing.setHasTailCall(false);
    add_objects();
    changing.setHasTailCall(has_tail_call);
    add_call_sites();
    for (const MachineFunction::DebugSubstitution &change : function.DebugValueSubstitutions)
      add_numbers(MIR_SUBSTITUTION, {change.Src.first, change.Src.second, change.Dest.first,
                                     change.Dest.second, change.Subreg});
    add_constants();
    add_function_info();
    add_jump_tables();
    if (as_written())
      add_machine_metadata();
    add_called_globals();
    for (const MachineBasicBlock &block : function)
      add_block(block);
    // A preferred register may be a first use, so the list can grow meanwhile.
    for (unsigned i = 0; i < (as_written() ? virtuals.getNumVirtRegs() : used_virtuals.size()); i++)
      add_virtual(as_written() ? Register::index2VirtReg(i) : used_virtuals.begin()[i].first, i);
  }
};

} // namespace

std::string walk_file(const ParsedFile &file, Numbering numbering) {
  Writer writer;
  {
    Node root(writer, MIR_FILE, 0, 0);
    ModuleSlotTracker slots(
        file.functions.empty() ? nullptr : file.functions[0].function->getFunction().getParent(),
        false);
    for (const ParsedFunction &parsed : file.functions)
      Walker(writer, file, parsed, numbering, slots).add_function();
  }
  return std::move(writer.bytes);
}
