difftest_library(mir LINK support PkgConfig::YAML PkgConfig::JANSSON)
difftest_program(difftest-mir SOURCES main.c LINK mir)
# Two loops look at nearly every byte of a file, and GCC's -O2 would leave them scalar.
target_compile_options(mir PRIVATE -ftree-vectorize)
