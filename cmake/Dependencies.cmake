find_package(PkgConfig REQUIRED)
pkg_check_modules(CAPSTONE REQUIRED IMPORTED_TARGET capstone)
pkg_check_modules(DW REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

if(DIFFTEST_FUZZING_ENGINE)
  find_path(LLVM_INCLUDEDIR llvm/Target/Target.td HINTS /usr/lib/llvm-22/include
            PATH_SUFFIXES llvm-22 REQUIRED)
  return()
endif()

# llvm-config, because LLVM's CMake package demands the development files of all it was built with.
find_program(LLVM_CONFIG llvm-config-22 REQUIRED)
foreach(query IN ITEMS bindir includedir libdir)
  string(TOUPPER ${query} name)
  execute_process(COMMAND ${LLVM_CONFIG} --${query} OUTPUT_VARIABLE LLVM_${name}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()
find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)
add_library(llvm INTERFACE)
target_include_directories(llvm SYSTEM INTERFACE ${LLVM_INCLUDEDIR})
target_link_libraries(llvm INTERFACE ${LLVM_LIBRARY})
