find_library(LLVM_TABLEGEN_LIBRARY LLVMTableGen PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)
difftest_worker(llvm-tblgen-worker SOURCES llvm_tblgen.cpp LINK ${LLVM_TABLEGEN_LIBRARY} llvm)
target_link_options(llvm-tblgen-worker PRIVATE LINKER:--wrap=exit)

add_library(tblgen-forker MODULE forker.c ${PROJECT_SOURCE_DIR}/oracles/workers/serve.c)
target_link_libraries(tblgen-forker PRIVATE worker_side)
set_target_properties(tblgen-forker PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${DIFFTEST_LIBEXEC})
install(TARGETS tblgen-forker DESTINATION ${DIFFTEST_LIBEXEC})
