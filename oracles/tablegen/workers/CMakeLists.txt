find_library(LLVM_TABLEGEN_LIBRARY LLVMTableGen PATHS ${LLVM_LIBDIR} NO_DEFAULT_PATH REQUIRED)
difftest_worker(llvm-tblgen-worker SOURCES llvm_tblgen.cpp LINK ${LLVM_TABLEGEN_LIBRARY} llvm)
target_link_options(llvm-tblgen-worker PRIVATE LINKER:--wrap=exit)
