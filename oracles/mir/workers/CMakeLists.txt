difftest_worker(llvm-mir-worker SOURCES host.cpp walk.cpp LINK llvm)
