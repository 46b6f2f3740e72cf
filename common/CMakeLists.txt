file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(watc_common STATIC ${sources})
target_include_directories(watc_common PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(watc_common SYSTEM PRIVATE ${WATC_UTF8PROC_INCLUDE_DIR})
target_link_libraries(watc_common PRIVATE
  $<BUILD_INTERFACE:fmt::fmt-header-only>
  $<BUILD_INTERFACE:${WATC_UTF8PROC_LIBRARY}> $<INSTALL_INTERFACE:utf8proc>
  Threads::Threads)
