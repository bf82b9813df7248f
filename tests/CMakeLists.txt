# A test is tests/AREA/NAME_test.c (cmocka) or tests/AREA/NAME_test.sh (see lib.sh). Every other
# .c file in an area is a helper, linked into that area's tests. An area's own CMakeLists.txt can
# build more.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB area_lists CONFIGURE_DEPENDS */CMakeLists.txt)
difftest_add_folders(${area_lists})
get_property(libraries GLOBAL PROPERTY DIFFTEST_LIBRARIES)

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c */*_test.sh)
foreach(file IN LISTS tests)
  cmake_path(GET file PARENT_PATH area)
  string(REGEX REPLACE "_test\\.(c|sh)$" "" test ${file})
  if(file MATCHES "\\.sh$")
    add_test(NAME ${test} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  else()
    string(REPLACE "/" "_" program ${test}_test)
    file(GLOB helpers CONFIGURE_DEPENDS ${area}/*.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    if(helpers AND NOT TARGET ${area}_helpers)
      add_library(${area}_helpers STATIC ${helpers})
      target_link_libraries(${area}_helpers PUBLIC ${libraries} PkgConfig::CMOCKA)
    endif()
    add_executable(${program} ${file})
    target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:${area}_helpers> ${libraries}
                                             worker_protocol PkgConfig::CMOCKA)
    add_test(NAME ${test} COMMAND ${program})
  endif()
  set_tests_properties(${test} PROPERTIES
    TIMEOUT 300
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${area}
    ENVIRONMENT "LLVM_INCLUDEDIR=${LLVM_INCLUDEDIR};ASAN_OPTIONS=exitcode=99;UBSAN_OPTIONS=exitcode=99"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin)
endforeach()
