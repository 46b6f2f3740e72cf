file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(watc_assembler STATIC ${sources})
target_include_directories(watc_assembler SYSTEM PRIVATE ${WATC_HIGHWAY_INCLUDE_DIR})
target_link_libraries(watc_assembler PUBLIC watc_common PRIVATE FastFloat::fast_float)
