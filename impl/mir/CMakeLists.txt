difftest_library(mir LINK support PkgConfig::YAML PkgConfig::JANSSON)
difftest_program(difftest-mir SOURCES main.c LINK mir)
