file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(watc_lsp STATIC ${sources})
target_link_libraries(watc_lsp
  PUBLIC watc_assembler
  PRIVATE nlohmann_json::nlohmann_json fmt::fmt-header-only)
# spdlog's own header-only target would bring in the shared fmt.
target_include_directories(watc_lsp SYSTEM PRIVATE
  $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(watc_lsp PRIVATE SPDLOG_FMT_EXTERNAL WATC_VERSION="${PROJECT_VERSION}")
