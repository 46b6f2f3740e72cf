# What users link: watc::watc for C++, and watc::c, a shared library, for everything else.

# Users write <watc/...>, and never have the project's own folders on their include path.
set(include_dir ${PROJECT_BINARY_DIR}/include)
set(publish ${PROJECT_SOURCE_DIR}/tools/cmake/publish_headers.cmake)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/assembler/*.h ${PROJECT_SOURCE_DIR}/assembler/*.def
  ${PROJECT_SOURCE_DIR}/common/*.h)
# These hold the code that needs other libraries' headers.
list(FILTER headers EXCLUDE REGEX "-inl\\.h$")
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE header_paths)
set(folders -Dfrom=${PROJECT_SOURCE_DIR} -Dto=${include_dir})
# Once now as well, for editors and linters that look before anything is built.
execute_process(COMMAND ${CMAKE_COMMAND} "-Dheaders=${headers}" ${folders} -P ${publish}
  COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(OUTPUT headers.stamp
  COMMAND ${CMAKE_COMMAND} "-Dheaders=${headers}" ${folders} -P ${publish}
  COMMAND ${CMAKE_COMMAND} -E touch headers.stamp
  DEPENDS ${header_paths} ${publish}
  COMMENT "Publishing the headers as <watc/...>"
  VERBATIM)
add_custom_target(watc_headers ALL DEPENDS headers.stamp)

add_library(watc_cxx INTERFACE)
target_compile_features(watc_cxx INTERFACE cxx_std_20)
target_link_libraries(watc_cxx INTERFACE $<LINK_ONLY:watc_assembler>)

add_library(watc_c SHARED c_api.cpp)
target_compile_definitions(watc_c PRIVATE WATC_VERSION="${PROJECT_VERSION}")
target_link_libraries(watc_c PRIVATE watc_assembler)
target_link_options(watc_c PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c_api.map LINKER:--gc-sections)
if(NOT WATC_SANITIZE)
  # It then loads into any host, whichever C++ runtime that has.
  target_link_options(watc_c PRIVATE -static-libstdc++ LINKER:--no-undefined)
endif()
set_target_properties(watc_c PROPERTIES
  VERSION ${PROJECT_VERSION}
  # Before 1.0, a minor version may change the structures.
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/c_api.map)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT WATC_INSTALL)
  set_target_properties(watc_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

foreach(target watc_cxx watc_c)
  add_dependencies(${target} watc_headers)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${include_dir}>)
endforeach()
set_target_properties(watc_cxx PROPERTIES EXPORT_NAME watc)
set_target_properties(watc_c PROPERTIES EXPORT_NAME c)
add_library(watc::watc ALIAS watc_cxx)
add_library(watc::c ALIAS watc_c)
