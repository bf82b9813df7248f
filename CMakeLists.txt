cmake_minimum_required(VERSION 3.25)
project(difftest VERSION 0.1.0 LANGUAGES C CXX)

option(DIFFTEST_SANITIZE "Build under ASan and UBSan" OFF)
set(DIFFTEST_FUZZING_ENGINE "" CACHE STRING
    "Link the fuzz target with this, as OSS-Fuzz asks, and build nothing that needs an oracle")
option(DIFFTEST_WERROR "Treat warnings as errors" OFF)
option(DIFFTEST_TESTS "Build the tests" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME base)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

file(GLOB implementations CONFIGURE_DEPENDS impl/*/CMakeLists.txt)
file(GLOB tools CONFIGURE_DEPENDS oracles/CMakeLists.txt harness/CMakeLists.txt)
difftest_add_folders(${implementations} ${tools})
include(cmake/Engines.cmake)
add_subdirectory(packaging)

if(DIFFTEST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
