file(GLOB worker_lists CONFIGURE_DEPENDS workers/CMakeLists.txt */workers/CMakeLists.txt)
foreach(list_file IN LISTS worker_lists)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

get_property(implementations GLOBAL PROPERTY DIFFTEST_LIBRARIES)
difftest_library(oracles LINK ${implementations} PkgConfig::CAPSTONE PkgConfig::DW PkgConfig::ELF
                              PkgConfig::JANSSON)
set_source_files_properties(tools.c PROPERTIES COMPILE_DEFINITIONS
  "LINKED_LLVM_FOLDER=\"${LLVM_BINDIR}\";LIBEXEC_FOLDER=\"${DIFFTEST_LIBEXEC}\"")
