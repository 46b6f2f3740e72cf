find_package(GTest REQUIRED)

file(GLOB_RECURSE support CONFIGURE_DEPENDS support/*.cpp)
add_library(watc_test_support STATIC ${support})
target_link_libraries(watc_test_support PUBLIC watc_assembler GTest::gmock_main)
target_compile_definitions(watc_test_support PUBLIC WATC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(watc_tests ${sources})
target_link_libraries(watc_tests PRIVATE watc_test_support)
add_test(NAME unit COMMAND watc_tests --gtest_brief=1)

# The tests that start threads, by themselves, so that ThreadSanitizer needs only a small build.
list(FILTER sources INCLUDE REGEX "threads_test\\.cpp$")
add_executable(watc_thread_tests EXCLUDE_FROM_ALL ${sources})
set_target_properties(watc_thread_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(watc_thread_tests PRIVATE watc_test_support)
