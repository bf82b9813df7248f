// defs: def A4294967296 {
// llvm: differs, cuts the bounds of a range to 32 bits
foreach i = 4294967296...4294967297 in def A # i;
