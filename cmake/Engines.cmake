# The libFuzzer and AFL++ targets come from a second, instrumented build. That takes as long as the
# first, so it is made only for the target `engines` and for an installation.
if(DIFFTEST_COVERAGE OR DIFFTEST_FUZZING_ENGINE)
  return() # this is such a build
endif()

set(instrumented ${PROJECT_BINARY_DIR}/engines)
set(programs difftest-libfuzzer difftest-afl)
list(TRANSFORM programs PREPEND ${instrumented}/bin/ OUTPUT_VARIABLE paths)
add_custom_target(engines
  COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${instrumented} -G ${CMAKE_GENERATOR}
          -DDIFFTEST_SANITIZE=ON -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22
          -DDIFFTEST_WERROR=${DIFFTEST_WERROR} -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
  COMMAND ${CMAKE_COMMAND} --build ${instrumented} --target ${programs}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${paths} ${PROJECT_BINARY_DIR}/bin
  USES_TERMINAL)

configure_file(${CMAKE_CURRENT_LIST_DIR}/InstallEngines.cmake.in InstallEngines.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/InstallEngines.cmake COMPONENT engines)
