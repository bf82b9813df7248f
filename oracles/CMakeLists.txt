add_subdirectory(workers)
if(NOT DIFFTEST_FUZZING_ENGINE)
  file(GLOB worker_lists CONFIGURE_DEPENDS */workers/CMakeLists.txt)
  difftest_add_folders(${worker_lists})
endif()

get_property(implementations GLOBAL PROPERTY DIFFTEST_LIBRARIES)
difftest_library(oracles LINK ${implementations} PkgConfig::CAPSTONE PkgConfig::DW PkgConfig::ELF
                              PkgConfig::JANSSON)
set_source_files_properties(tools.c PROPERTIES COMPILE_DEFINITIONS
  "LINKED_LLVM_FOLDER=\"${LLVM_BINDIR}\";LIBEXEC_FOLDER=\"${DIFFTEST_LIBEXEC}\"")
