# Generated files begin with a copy of tables.h.
set(layout ${PROJECT_SOURCE_DIR}/impl/match/tables.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${layout})
file(READ ${layout} bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(CONFIGURE OUTPUT ${DIFFTEST_GENERATED}/match_tables_text.h
     CONTENT "static const char MATCH_TABLES_TEXT[] = {${bytes}0};\n")

difftest_library(matcher LINK match tablegen PkgConfig::JANSSON)
