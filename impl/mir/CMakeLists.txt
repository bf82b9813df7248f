difftest_library(mir LINK support PkgConfig::YAML PkgConfig::JANSSON)
