file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(watc_common STATIC ${sources})
target_include_directories(watc_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(watc_common PRIVATE fmt::fmt-header-only ${WATC_UTF8PROC_LIBRARY} Threads::Threads)
