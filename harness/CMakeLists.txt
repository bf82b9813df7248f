include(tablegen/StandIns.cmake)
include(asm/generate/grammar.cmake)
difftest_library(harness LINK oracles m SOURCES ${ASM_GRAMMAR})
difftest_program(difftest SOURCES cli/main.c LINK harness)
add_subdirectory(engine/workers)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/difftest)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/share/difftest/corpus SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus DESTINATION share/difftest MESSAGE_NEVER)
