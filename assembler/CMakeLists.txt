file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/api/c_api.cpp)
add_library(watc_assembler STATIC ${sources})
target_include_directories(watc_assembler SYSTEM PRIVATE
  ${WATC_HIGHWAY_INCLUDE_DIR} ${WATC_UTF8PROC_INCLUDE_DIR})
target_link_libraries(watc_assembler
  PUBLIC watc_common
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# In the loop over instructions, a processor predicts comparisons better than it does a jump table.
set_source_files_properties(batches.cpp text/code_parser.cpp validate/code_validator.cpp
  PROPERTIES COMPILE_OPTIONS -fno-jump-tables)

add_subdirectory(api)
