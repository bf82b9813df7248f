include(tablegen/StandIns.cmake)
difftest_library(harness LINK oracles m)
difftest_program(difftest SOURCES cli/main.c LINK harness)
add_subdirectory(engine/workers)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/difftest)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/share/difftest/corpus SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus DESTINATION share/difftest MESSAGE_NEVER)
