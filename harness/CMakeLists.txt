difftest_library(harness LINK oracles m)
