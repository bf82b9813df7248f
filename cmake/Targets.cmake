# The three kinds of target. The build folder has the layout of an installation, so programs find
# their workers and data the same way in both.
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
set(DIFFTEST_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(DIFFTEST_LIBEXEC libexec/difftest)
file(MAKE_DIRECTORY ${DIFFTEST_GENERATED})

include_directories(${PROJECT_SOURCE_DIR} ${DIFFTEST_GENERATED})
add_compile_definitions(_GNU_SOURCE DIFFTEST_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${DIFFTEST_WERROR}>:-Werror>)
add_link_options(LINKER:--as-needed)

add_library(sanitizers INTERFACE)
if(DIFFTEST_SANITIZE)
  set(flags -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(sanitizers INTERFACE ${flags} -O1 -g1 -fno-omit-frame-pointer)
  target_link_options(sanitizers INTERFACE ${flags})
  string(COMPARE EQUAL ${CMAKE_C_COMPILER_ID} Clang DIFFTEST_COVERAGE)
endif()

# difftest_add_folders(LIST_FILE...): the folder of each CMakeLists.txt.
function(difftest_add_folders)
  foreach(list_file IN LISTS ARGN)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# difftest_library(NAME [LINK library...] [SOURCES extra...]): every .c file in and below the
# current folder, except main.c and the folders of workers.
function(difftest_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;SOURCES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(FILTER sources EXCLUDE REGEX "(^|/)(main\\.c$|workers/)")
  add_library(${name} STATIC ${sources} ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC sanitizers ${arg_LINK})
  if(DIFFTEST_COVERAGE AND CMAKE_CURRENT_SOURCE_DIR MATCHES "/impl/[^/]*$")
    # Tracing comparisons would halve the speed, and the dictionary has the words.
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link
                                           -fno-sanitize-coverage=trace-cmp)
  endif()
  set_property(GLOBAL APPEND PROPERTY DIFFTEST_LIBRARIES ${name})
endfunction()

# difftest_program(NAME SOURCES file... LINK library...): a program that users call.
function(difftest_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;SOURCES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  install(TARGETS ${name} DESTINATION bin)
endfunction()

# difftest_worker(NAME SOURCES file... LINK library...): a process that hosts an outside tool.
# Never sanitized: LLVM's inline allocators poison memory that its uninstrumented library then
# uses, and ASan cannot start under a memory limit.
function(difftest_worker name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;SOURCES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE worker_side ${arg_LINK})
  set_target_properties(${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${DIFFTEST_LIBEXEC})
  install(TARGETS ${name} DESTINATION ${DIFFTEST_LIBEXEC})
endfunction()
