difftest_worker(capstone-worker SOURCES capstone.c LINK PkgConfig::CAPSTONE)
