# The toy target's tables, as a user would generate and link them.
set(toy ${PROJECT_SOURCE_DIR}/corpus/matcher/seeds/toy.td)
set(generated)
foreach(pair IN ITEMS asm-matcher:toy_matcher.c emitter:toy_encoder.c target-header:toy_tables.h)
  string(REPLACE ":" ";" pair ${pair})
  list(GET pair 0 backend)
  list(GET pair 1 file)
  list(APPEND generated ${DIFFTEST_GENERATED}/${file})
  add_custom_command(OUTPUT ${DIFFTEST_GENERATED}/${file}
                     COMMAND difftest-tblgen --gen-${backend} -I ${LLVM_INCLUDEDIR}
                             ${toy} -o ${DIFFTEST_GENERATED}/${file}
                     DEPENDS difftest-tblgen ${toy})
endforeach()
add_library(toy_tables STATIC ${generated})
set_property(GLOBAL APPEND PROPERTY DIFFTEST_LIBRARIES toy_tables)
