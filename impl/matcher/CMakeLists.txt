# difftest_embed_text(NAME FILE HEADER): a generated header with the file's text in the array NAME.
function(difftest_embed_text name file header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
  file(CONFIGURE OUTPUT ${DIFFTEST_GENERATED}/${header}
       CONTENT "static const char ${name}[] = {${bytes}0};\n")
endfunction()

difftest_embed_text(MATCH_TABLES_TEXT ${PROJECT_SOURCE_DIR}/impl/match/tables.h match_tables_text.h)
difftest_library(matcher LINK match tablegen)
