// From the opcode maps in the MIPS32, MIPS64 and microMIPS32 architecture manuals.
#include "harness/asm/branch.h"

#include "harness/asm/relocation.h"

static Flow plain(uint8_t size) {
  return (Flow){.size = size};
}

static Flow transfer(uint8_t size, uint8_t relocation, Slot slot) {
  return (Flow){size, relocation, true, false, slot};
}

static bool in_set(uint32_t members, unsigned value) {
  return members >> value & 1;
}

static Flow release_6_flow(uint32_t word) {
  unsigned rs = word >> 21 & 31, rt = word >> 16 & 31;
  switch (word >> 26) {
  case 0x06:
  case 0x07:
    return transfer(4, R_MIPS_PC16, rt ? SLOT_FORBIDDEN : SLOT_DELAY);
  case 0x08:
  case 0x16:
  case 0x17:
  case 0x18:
    return transfer(4, R_MIPS_PC16, SLOT_FORBIDDEN);
  case 0x32:
  case 0x3a:
    return transfer(4, RELOC_PC26_S2, SLOT_NONE);
  case 0x36:
  case 0x3e:
    return rs ? transfer(4, RELOC_PC21_S2, SLOT_FORBIDDEN) : transfer(4, 0, SLOT_NONE);
  case 0x3b:
    return (Flow){.size = 4, .relocation = rt < 24 ? RELOC_PC19_S2 : rt < 28 ? RELOC_PC18_S3 : 0};
  default:
    return plain(4);
  }
}

static Flow standard_flow(const AsmCpu *cpu, uint32_t word) {
  enum { REGIMM_BRANCHES = 0x300f000f, COP1_BRANCHES = 0xff00af00, COP2_BRANCHES = 0x2300 };
  enum { ERET = 0x42000018, ERETNC = 0x42000058, DERET = 0x4200001f, PAUSE = 0x140 };
  unsigned opcode = word >> 26, rs = word >> 21 & 31, rt = word >> 16 & 31;
  Flow branch = transfer(4, R_MIPS_PC16, SLOT_DELAY), jump = transfer(4, 0, SLOT_DELAY);
  if (word == ERET || word == ERETNC || word == DERET || word == PAUSE ||
      (word & 0xfe00003f) == 0x42000020)
    return transfer(4, 0, SLOT_NONE);
  switch (opcode) {
  case 0x00:
    return (word & 0x3e) == 8 ? jump : (Flow){.size = 4, .is_nop = !word};
  case 0x01:
    if (rt == 0x18 && cpu->release == 6)
      return transfer(4, R_MIPS_PC16, SLOT_FORBIDDEN);
    return in_set(REGIMM_BRANCHES, rt) ? branch : plain(4);
  case 0x02:
  case 0x03:
    return jump;
  case 0x04:
  case 0x05:
    return branch;
  case 0x10:
    return rs == 8 && !cpu->release ? branch : plain(4);
  case 0x11:
    return in_set(COP1_BRANCHES, rs) ? branch : plain(4);
  case 0x12:
    return in_set(COP2_BRANCHES, rs) ? branch : plain(4);
  case 0x13:
    return rs == 8 && cpu->level <= 2 ? branch : plain(4);
  }
  if (cpu->release == 6)
    return release_6_flow(word);
  bool tests_bit = (opcode & 0x33) == 0x32 && !strncmp(cpu->name, "octeon", 6);
  if (opcode == 0x06 || opcode == 0x07 || (opcode & 0x3c) == 0x14 || tests_bit)
    return branch;
  return opcode == 0x1d ? jump : plain(4);
}

static Flow micromips_short_flow(uint32_t half) {
  switch (half >> 10) {
  case 0x33:
    return transfer(2, RELOC_MICRO_PC10_S1, SLOT_DELAY);
  case 0x23:
  case 0x2b:
    return transfer(2, RELOC_MICRO_PC7_S1, SLOT_DELAY);
  }
  switch (half & 0xffe0) {
  case 0x4580:
    return transfer(2, 0, SLOT_DELAY);
  case 0x45a0:
  case 0x4700:
    return transfer(2, 0, SLOT_NONE);
  case 0x45c0:
    return transfer(2, 0, SLOT_DELAY_32);
  case 0x45e0:
    return transfer(2, 0, SLOT_DELAY_16);
  }
  return (Flow){.size = 2, .is_nop = half == 0x0c00};
}

static Flow micromips_long_flow(uint32_t word) {
  enum { DELAYED = 0x3c300055, LINKED = 0xa, LINKED_SHORT = 0xa0000, COMPACT = 0xa0 };
  unsigned minor = word >> 21 & 31;
  switch (word >> 26) {
  case 0x00:
    if ((word & 0xafff) != 0x0f3c)
      return (Flow){.size = 4, .is_nop = !word};
    return transfer(4, 0, !minor ? SLOT_DELAY : word & 0x4000 ? SLOT_DELAY_16 : SLOT_DELAY_32);
  case 0x10:
    if (!in_set(DELAYED | LINKED | LINKED_SHORT | COMPACT, minor))
      return plain(4);
    return transfer(4, RELOC_MICRO_PC16_S1,
                    in_set(DELAYED, minor)        ? SLOT_DELAY
                    : in_set(LINKED, minor)       ? SLOT_DELAY_32
                    : in_set(LINKED_SHORT, minor) ? SLOT_DELAY_16
                                                  : SLOT_NONE);
  case 0x20:
  case 0x25:
  case 0x2d:
    return transfer(4, RELOC_MICRO_PC16_S1, SLOT_DELAY);
  case 0x1d:
    return transfer(4, 0, SLOT_DELAY_16);
  case 0x35:
    return transfer(4, 0, SLOT_DELAY);
  case 0x3c:
  case 0x3d:
    return transfer(4, 0, SLOT_DELAY_32);
  default:
    return plain(4);
  }
}

// Release 6 has only compact branches.
static Flow in_release(const AsmCpu *cpu, Flow flow) {
  flow.slot = cpu->release == 6 ? SLOT_NONE : flow.slot;
  return flow;
}

Flow flow_of(const Mode *mode, bool big_endian, const uint8_t *code, size_t available) {
  if (!mode->micromips && !mode->mips16)
    return available < 4 ? plain(0) : standard_flow(mode->cpu, load_unsigned(code, 4, big_endian));
  if (available < 2)
    return plain(0);
  uint32_t half = load_unsigned(code, 2, big_endian);
  // No tool but GNU as encodes MIPS16, so its branches are never matched up.
  if (mode->mips16)
    return (Flow){.size = 2, .is_nop = half == 0x6500};
  if (in_set(0xe, half >> 10 & 7))
    return in_release(mode->cpu, micromips_short_flow(half));
  if (available < 4)
    return plain(0);
  return in_release(mode->cpu,
                    micromips_long_flow(half << 16 | load_unsigned(code + 2, 2, big_endian)));
}
