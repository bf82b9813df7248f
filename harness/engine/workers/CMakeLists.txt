# The engines' programs. They need the sanitized build, which Clang instruments for coverage.
add_executable(mutator mutator.c)
target_link_libraries(mutator PRIVATE harness worker_protocol)

add_library(afl-mutator MODULE afl_mutator.c ${PROJECT_SOURCE_DIR}/oracles/process.c
                               ${PROJECT_SOURCE_DIR}/oracles/worker.c)
target_link_libraries(afl-mutator PRIVATE worker_side)
set(folder ${PROJECT_BINARY_DIR}/${DIFFTEST_LIBEXEC})
set_target_properties(mutator afl-mutator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder}
                                                     LIBRARY_OUTPUT_DIRECTORY ${folder})
install(TARGETS mutator afl-mutator DESTINATION ${DIFFTEST_LIBEXEC})

add_library(fuzz_target OBJECT target.c)
target_link_libraries(fuzz_target PUBLIC harness)

if(DIFFTEST_FUZZING_ENGINE)
  # Clang loses the whole program's counters if it instruments a file that names their section.
  target_compile_options(fuzz_target PRIVATE -fno-sanitize=fuzzer-no-link)
  difftest_program(difftest-libfuzzer LINK fuzz_target ${DIFFTEST_FUZZING_ENGINE})
  set_target_properties(difftest-libfuzzer PROPERTIES LINKER_LANGUAGE CXX)
elseif(DIFFTEST_COVERAGE)
  difftest_program(difftest-libfuzzer LINK fuzz_target -fsanitize=fuzzer)
  find_library(AFL_DRIVER AFLDriver PATH_SUFFIXES afl)
  find_file(AFL_RUNTIME afl-compiler-rt.o PATHS /usr/lib/afl /usr/local/lib/afl)
  if(AFL_DRIVER AND AFL_RUNTIME)
    difftest_program(difftest-afl LINK fuzz_target ${AFL_DRIVER} ${AFL_RUNTIME})
  endif()
endif()
