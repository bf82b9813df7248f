difftest_embed_text(SPIRV_TABLES_TEXT ${CMAKE_CURRENT_SOURCE_DIR}/tables.h spirv_tables_text.h)
difftest_library(spirv LINK matcher)

# The tables of the installed MLIR, for the decoder's fuzz target and tests. MLIR is optional.
set(tables ${DIFFTEST_GENERATED}/spirv_tables.c)
file(GLOB description CONFIGURE_DEPENDS ${LLVM_INCLUDEDIR}/mlir/Dialect/SPIRV/IR/SPIRVOps.td)
if(description)
  add_custom_command(OUTPUT ${tables}
                     COMMAND difftest-tblgen --gen-spirv -I ${LLVM_INCLUDEDIR} ${description}
                             -o ${tables} -d ${tables}.d
                     DEPENDS difftest-tblgen
                     DEPFILE ${tables}.d)
else()
  set(tables ${DIFFTEST_GENERATED}/spirv_no_tables.c)
  file(CONFIGURE OUTPUT ${tables}
       CONTENT "#include \"impl/spirv/tables.h\"\nconst SpirvTables spirv_tables = {0};\n")
endif()
add_library(spirv_tables STATIC ${tables})
set_property(GLOBAL APPEND PROPERTY DIFFTEST_LIBRARIES spirv_tables)
