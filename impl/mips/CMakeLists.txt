set(description ${CMAKE_CURRENT_SOURCE_DIR}/description)

function(mips_table backend name)
  set(output ${DIFFTEST_GENERATED}/${name})
  add_custom_command(OUTPUT ${output}
    COMMAND difftest-tblgen --${backend} -I ${LLVM_INCLUDEDIR} -I ${description}
            ${description}/Mips.td -o ${output} -d ${output}.d
    DEPENDS difftest-tblgen
    DEPFILE ${output}.d
    COMMENT "Generating ${name}")
  set(tables ${tables} ${output} PARENT_SCOPE)
endfunction()
mips_table(gen-target-header mips_tables.h)
mips_table(gen-asm-matcher mips_matcher.c)
mips_table(gen-emitter mips_encoder.c)

difftest_library(mips LINK match support SOURCES ${tables})
difftest_program(difftest-as SOURCES main.c LINK mips)
