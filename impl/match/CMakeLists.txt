difftest_library(match LINK support)
