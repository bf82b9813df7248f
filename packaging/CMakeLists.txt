# What an installation holds besides programs and seeds, and the Debian package.
set(programs difftest difftest-as difftest-mir difftest-tblgen)
set(summary_difftest "find where MIPS assemblers, TableGen and MIR parsers disagree")
set(summary_difftest-as "assemble MIPS source into an ELF object")
set(summary_difftest-mir "check and print LLVM Machine IR")
set(summary_difftest-tblgen "read TableGen, and write records or match tables")
set(documents share/doc/difftest)

install(FILES ../README.md ../LICENSE DESTINATION ${documents})
install(FILES ../LICENSE DESTINATION ${documents} RENAME copyright)
install(DIRECTORY ../docs ../reports DESTINATION ${documents} OPTIONAL MESSAGE_NEVER)

# The manual pages and the completion both come from what --help prints.
find_program(HELP2MAN help2man)
if(NOT HELP2MAN)
  install(CODE [[message(WARNING "Installing without manual pages: they need help2man.")]])
endif()
foreach(program IN LISTS programs)
  install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME ${program})
  if(NOT HELP2MAN)
    continue()
  endif()
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz)
  set(prose ${CMAKE_CURRENT_SOURCE_DIR}/programs.h2m)
  set(help --help)
  if(program STREQUAL difftest)
    set(prose ${CMAKE_CURRENT_SOURCE_DIR}/difftest.h2m)
    set(help "help all")
  endif()
  add_custom_command(OUTPUT ${page} DEPENDS ${program} ${prose} VERBATIM
    COMMAND ${HELP2MAN} --no-info --name=${summary_${program}} --include=${prose}
            --help-option=${help} --output=${program}.1 $<TARGET_FILE:${program}>
    COMMAND gzip -9nf ${program}.1)
  add_custom_target(${program}-page ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION share/man/man1)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The difftest project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${summary_difftest}")
set(CPACK_PACKAGE_DESCRIPTION
"difftest compares GNU as, LLVM and Capstone with its own MIPS assembler,
TableGen and MIR parser, says which tool is wrong, and hands over a minimal
reproducer. Where two expansions differ, it runs both under QEMU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# llvm-22-dev has Target.td, which every matcher input includes.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "afl++, binutils-mips-linux-gnu, cpp-mips-linux-gnu, llvm-22, llvm-22-dev, qemu-user")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libmlir-22-dev, mlir-22-tools, spirv-headers, spirv-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, llvm-22-tools")
include(CPack)
