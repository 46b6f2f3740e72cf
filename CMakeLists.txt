cmake_minimum_required(VERSION 3.22)
project(watc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "An assembler from WebAssembly text to binary")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(WATC_TOOLS "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(WATC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(WATC_TESTS "Build the tests, which need GoogleTest" OFF)
option(WATC_WERROR "Treat compiler warnings as errors" OFF)
set(WATC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(tools/cmake/compiler.cmake)
include(tools/cmake/dependencies.cmake)

add_subdirectory(common)
add_subdirectory(assembler)
if(WATC_TOOLS)
  add_subdirectory(tools)
endif()

if(WATC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(WATC_INSTALL)
  include(tools/cmake/install.cmake)
  if(WATC_TOOLS AND PROJECT_IS_TOP_LEVEL)
    include(tools/cmake/packages.cmake)
  endif()
endif()
