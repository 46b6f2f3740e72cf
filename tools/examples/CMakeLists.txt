# A project of its own, which uses an installed watc. The tests also build it as part of watc.
cmake_minimum_required(VERSION 3.22)
project(watc_examples LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(watc 0.1 REQUIRED)
elseif(NOT WATC_TESTS)
  return()
endif()

add_executable(assemble_c assemble.c)
target_link_libraries(assemble_c PRIVATE watc::c)
if(WATC_SANITIZE)
  # A sanitized library needs the sanitizers' C++ runtime, which Clang links only for C++.
  set_target_properties(assemble_c PROPERTIES LINKER_LANGUAGE CXX)
endif()

add_executable(assemble_cpp assemble.cpp)
target_link_libraries(assemble_cpp PRIVATE watc::watc)

add_executable(list_instructions list_instructions.cpp)
target_link_libraries(list_instructions PRIVATE watc::watc)
