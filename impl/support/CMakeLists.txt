difftest_library(support)
