difftest_library(tablegen LINK support PkgConfig::JANSSON PkgConfig::PCRE2)
