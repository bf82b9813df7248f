difftest_worker(llvm-mc-worker SOURCES llvm_mc.cpp LINK llvm)
