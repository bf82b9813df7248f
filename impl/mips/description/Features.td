// ISA levels, extensions and modes; the CPUs that have them; the conditions that instructions need.

class Feature<string name, list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, "Has" # NAME, "true", name, implies>;

def Mips1 : Feature<"mips1">;
def Mips2 : Feature<"mips2", [Mips1]>;
def Mips3 : Feature<"mips3", [Mips2]>;
def Mips4 : Feature<"mips4", [Mips3]>;
def Mips5 : Feature<"mips5", [Mips4]>;
def Mips32 : Feature<"mips32", [Mips2]>;
def Mips32r2 : Feature<"mips32r2", [Mips32]>;
def Mips32r3 : Feature<"mips32r3", [Mips32r2]>;
def Mips32r5 : Feature<"mips32r5", [Mips32r3]>;
def Mips32r6 : Feature<"mips32r6", [Mips32r5]>;
def Mips64 : Feature<"mips64", [Mips5, Mips32]>;
def Mips64r2 : Feature<"mips64r2", [Mips64, Mips32r2]>;
def Mips64r3 : Feature<"mips64r3", [Mips64r2, Mips32r3]>;
def Mips64r5 : Feature<"mips64r5", [Mips64r3, Mips32r5]>;
def Mips64r6 : Feature<"mips64r6", [Mips64r5, Mips32r6]>;

def Octeon : Feature<"octeon", [Mips64r2]>;
def OcteonPlus : Feature<"octeon+", [Octeon]>;
def Octeon2 : Feature<"octeon2", [OcteonPlus]>;
def Octeon3 : Feature<"octeon3", [Octeon2, Mips64r5]>;

def Crc : Feature<"crc">;
def Dsp : Feature<"dsp">;
def Dspr2 : Feature<"dspr2", [Dsp]>;
def Dspr3 : Feature<"dspr3", [Dspr2]>;
def Eva : Feature<"eva">;
def Ginv : Feature<"ginv">;
def Mcu : Feature<"mcu">;
def MicroMips : Feature<"micromips">;
def Mips3d : Feature<"mips3d">;
def Msa : Feature<"msa">;
def Mt : Feature<"mt">;
def SmartMips : Feature<"smartmips">;
def Virt : Feature<"virt">;
def Xpa : Feature<"xpa">;

def Insn32 : Feature<"insn32">;
def Gp64 : Feature<"gp64">;
def Fp64 : Feature<"fp64">;
def Fpxx : Feature<"fpxx">;
def SoftFloat : Feature<"soft-float">;
def SingleFloat : Feature<"single-float">;
def NoOddSpreg : Feature<"no-odd-spreg">;

multiclass Cpus<list<string> names, list<SubtargetFeature> features> {
  foreach name = names in
    def "Cpu_" # name : Processor<name, NoItineraries, features>;
}

foreach level = [Mips1, Mips2, Mips3, Mips4, Mips5, Mips32, Mips32r2, Mips32r3, Mips32r5, Mips32r6,
                 Mips64, Mips64r2, Mips64r3, Mips64r5, Mips64r6, Octeon, OcteonPlus, Octeon2] in
  defm "" : Cpus<[level.Name], [level]>;

defm "" : Cpus<["octeon3"], [Octeon3, Virt]>;
defm "" : Cpus<["r2000", "r3000"], [Mips1]>;
defm "" : Cpus<["r6000"], [Mips2]>;
defm "" : Cpus<["r4000", "r4300", "vr4300", "r4400", "r4600", "orion"], [Mips3]>;
defm "" : Cpus<["r5000", "vr5000", "r8000", "r10000", "r12000", "r14000", "r16000"], [Mips4]>;
defm "" : Cpus<["rm5200", "rm5230", "rm5231", "rm5261", "rm5721"], [Mips4]>;
defm "" : Cpus<["4kc", "4km", "4kp"], [Mips32]>;
defm "" : Cpus<["4ksc"], [Mips32, SmartMips]>;
defm "" : Cpus<["4kec", "4kem", "4kep", "m4k", "m4kp"], [Mips32r2]>;
defm "" : Cpus<["4ksd"], [Mips32r2, SmartMips]>;
defm "" : Cpus<["m14k", "m14kc"], [Mips32r2, Mcu]>;
defm "" : Cpus<["m14ke", "m14kec"], [Mips32r2, Mcu, Dspr2]>;
foreach fpu = ["c", "f", "f2_1", "f1_1", "fx", "x"] in {
  defm "" : Cpus<["24k" # fpu], [Mips32r2]>;
  defm "" : Cpus<["24ke" # fpu], [Mips32r2, Dsp]>;
  defm "" : Cpus<["34k" # fpu, "1004k" # fpu], [Mips32r2, Dsp, Mt]>;
  defm "" : Cpus<["74k" # fpu], [Mips32r2, Dspr2]>;
}
defm "" : Cpus<["34kn"], [Mips32r2, Mt]>;
defm "" : Cpus<["74kf3_2"], [Mips32r2, Dspr2]>;
defm "" : Cpus<["interaptiv"], [Mips32r2, Dsp, Mt]>;
defm "" : Cpus<["m5100", "m5101"], [Mips32r5, Mcu]>;
defm "" : Cpus<["p5600"], [Mips32r5, Eva, Virt, Xpa]>;
defm "" : Cpus<["5kc", "5kf"], [Mips64]>;
defm "" : Cpus<["20kc", "25kf"], [Mips64, Mips3d]>;
defm "" : Cpus<["i6400", "p6600"], [Mips64r6, Msa, Virt]>;
defm "" : Cpus<["i6500"], [Mips64r6, Crc, Ginv, Msa, Virt]>;

// `needed` completes "this instruction needs ...".
class When<dag condition, string needed> : Predicate<NAME>, AssemblerPredicate<condition, needed>;

def Has2 : When<(all_of Mips2), "MIPS II or later">;
def Has3 : When<(all_of Mips3), "a 64-bit ISA">;
def Has3Or32 : When<(any_of Mips3, Mips32), "MIPS III, MIPS32 or later">;
def Has4Or32 : When<(any_of Mips4, Mips32), "MIPS IV, MIPS32 or later">;
def Has3OrR2 : When<(any_of Mips3, Mips32r2), "MIPS III, MIPS32r2 or later">;
def Has4OrR2 : When<(any_of Mips4, Mips32r2), "MIPS IV, MIPS32r2 or later">;
def Has5OrR2 : When<(any_of Mips5, Mips32r2), "MIPS V, MIPS32r2 or later">;
def Has32 : When<(all_of Mips32), "MIPS32 or later">;
def Has64 : When<(all_of Mips64), "MIPS64 or later">;
def HasR2 : When<(all_of Mips32r2), "release 2 or later">;
def HasR5 : When<(all_of Mips32r5), "release 5 or later">;
def HasR6 : When<(all_of Mips32r6), "release 6">;
def Before2 : When<(all_of (not Mips2)), "MIPS I">;
def Before3 : When<(all_of (not Mips3)), "a 32-bit ISA">;
def Before4 : When<(all_of (not Mips4)), "an ISA before MIPS IV">;
def Before32 : When<(all_of (not Mips32)), "an ISA before MIPS32">;
def BeforeR2 : When<(all_of (not Mips32r2)), "an ISA before release 2">;
def BeforeR6 : When<(all_of (not Mips32r6)), "an ISA before release 6">;

foreach feature = [Crc, Dsp, Dspr2, Dspr3, Eva, Ginv, Mcu, Mips3d, Msa, Mt, SmartMips, Virt, Xpa] in
  def Has # feature : When<(all_of feature), "the " # feature.Name # " extension">;
foreach cpu = [Octeon, OcteonPlus, Octeon2, Octeon3] in
  def Has # cpu : When<(all_of cpu), "an " # cpu.Name # " CPU">;
def NotOcteon : When<(all_of (not Octeon)), "a CPU other than Octeon">;
def HasRotate : When<(any_of Mips32r2, SmartMips), "release 2 or later">;
def HasLsa : When<(any_of Mips32r6, Msa), "release 6 or the msa extension">;
def HasIndexedLoads : When<(any_of Dsp, Octeon2), "the dsp extension">;
def HasTlbinv : When<(any_of Mips32r6, Eva), "release 6 or the eva extension">;
def HasHighCop0 : When<(any_of Xpa, (all_of MicroMips, Mips32r6)), "the xpa extension">;
def HasHighGuest : When<(any_of Xpa, Mips32r5), "release 5 or the xpa extension">;

def InStandard : When<(all_of (not MicroMips)), "the standard encoding, not microMIPS">;
def InMicro : When<(all_of MicroMips), "microMIPS">;
def Forbids16 : When<(all_of Insn32), "insn32">;
def Allows16 : When<(all_of (not Insn32)), "16-bit instructions, which insn32 forbids">;
// A 16 in the mnemonic makes this hold. Release 6 takes few 16-bit forms unasked, as LLVM does.
def Shortens : When<(all_of (not Mips32r6)), "a 16 after its name">;
def HasGp64 : When<(all_of Gp64), "64-bit general registers">;
def HasSingle : When<(all_of (not SoftFloat)), "hardware floating point">;
def HasDouble : When<(all_of (not SoftFloat), (not SingleFloat)),
                     "double-precision hardware floating point">;
