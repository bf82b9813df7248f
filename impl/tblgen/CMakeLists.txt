difftest_program(difftest-tblgen SOURCES main.c LINK matcher spirv)
target_compile_definitions(difftest-tblgen PRIVATE VERSION="${PROJECT_VERSION}")
