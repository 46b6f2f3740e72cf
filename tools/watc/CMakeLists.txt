file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(watc ${sources})
set_target_properties(watc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(watc PRIVATE watc_assembler watc_lsp CLI11::CLI11 fmt::fmt-header-only)
# spdlog's own header-only target would bring in fmt's shared library.
target_include_directories(watc SYSTEM PRIVATE
  $<TARGET_PROPERTY:spdlog::spdlog,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(watc PRIVATE SPDLOG_FMT_EXTERNAL WATC_VERSION="${PROJECT_VERSION}")

if(WATC_SANITIZE)
  target_compile_definitions(watc PRIVATE WATC_SANITIZED)
else()
  target_link_options(watc PRIVATE -static -Wl,--gc-sections)
endif()
