# The runner, for each kind of machine in ../runner.c and each byte order.
find_program(MIPS_AS mips-linux-gnu-as)
find_program(MIPS_LD mips-linux-gnu-ld)
if(NOT MIPS_AS OR NOT MIPS_LD)
  message(WARNING "Without binutils-mips-linux-gnu, this build cannot run code.")
  return()
endif()

function(add_runner name wide r6 fprs)
  foreach(big IN ITEMS 0 1)
    set(order l)
    set(order_flag -EL)
    if(big)
      set(order b)
      set(order_flag -EB)
    endif()
    set(bits 32)
    if(wide)
      set(bits 64)
    endif()
    set(runner runner-${name}-e${order})
    set(output ${PROJECT_BINARY_DIR}/${DIFFTEST_LIBEXEC}/${runner})
    add_custom_command(OUTPUT ${output} DEPENDS runner.S ../frame.h
      COMMAND ${CMAKE_C_COMPILER} -E -P -I${PROJECT_SOURCE_DIR} -DWIDE=${wide} -DR6=${r6}
              -DFPRS=${fprs} -DBIG=${big} ${CMAKE_CURRENT_SOURCE_DIR}/runner.S -o ${runner}.s
      COMMAND ${MIPS_AS} ${order_flag} -${bits} -msym32 -non_shared -G0 ${ARGN} ${runner}.s
              -o ${runner}.o
      COMMAND ${MIPS_LD} -m elf${bits}${order}tsmip -Ttext-segment=0x400000 ${runner}.o -o ${output})
    add_custom_target(${runner} ALL DEPENDS ${output})
    install(PROGRAMS ${output} DESTINATION ${DIFFTEST_LIBEXEC})
  endforeach()
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${DIFFTEST_LIBEXEC})
add_runner(mips32 0 0 16 -mips32r2 -mfp32)
add_runner(mips32-fp64 0 0 32 -mips32r2 -mfp64)
add_runner(mips32-soft 0 0 0 -mips32r2 -msoft-float)
add_runner(mips32r6 0 1 32 -mips32r6)
add_runner(mips64 1 0 32 -mips64r2)
add_runner(mips64-soft 1 0 0 -mips64r2 -msoft-float)
add_runner(mips64r6 1 1 32 -mips64r6)
