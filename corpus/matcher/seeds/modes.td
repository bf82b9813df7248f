// difftest: --language matcher
// Register classes that depend on a mode, and every operator on sets.
include "toy.td"

def Narrow : HwMode<[HasWide]>;
def Sized : RegisterClass<"Toy", [i32], 32, (add Gpr)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Narrow], [RegInfo<32, 64, 32>, RegInfo<16, 16, 16>]>;
}
def Either : RegClassByHwMode<[DefaultMode, Narrow], [Gpr, Low]>;
def Mixed : RegisterClass<"Toy", [i32], 64, (interleave (shl Gpr, 6), (rotr Low, 1), [R5])>;
def Shared : RegisterClass<"Toy", [i64], 32, (and Even, (sequence "R%01x", 6, 2, 2))>;
def USE : Toy16<(outs), (ins Either:$s, Mixed:$t, Shared:$d), "use $s, $t, $d">;
def : InstAlias<"use $s", (USE Either:$s, R0, R2)>;

def IsOld : Predicate<"old">, AssemblerPredicate<(any_of Old, (not Wide))>;
def IsNew : Predicate<"new">, AssemblerPredicate<(not Old)>;
def HasOld : Predicate<"old">, AssemblerPredicate<(all_of Old)>;
def Always : Predicate<"">;
def OLD : Toy16<(outs), (ins Gpr:$s), "same $s">, Requires<[HasOld, Always]>;
def NEW : Toy16<(outs), (ins Gpr:$s), "same $s">, Requires<[IsNew]>;
def ANY : Toy16<(outs), (ins Gpr:$s), "same $s">, Requires<[IsOld, HasOld]>;
