// difftest: --language matcher
include "../seeds/toy.td"
def : InstAlias<"x", (LOAD R0, R7, 0)>;
// => parts are given as (address ...)
