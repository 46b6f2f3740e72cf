find_package(GTest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp support/*.cpp)
add_executable(watc_tests ${sources})
target_link_libraries(watc_tests PRIVATE watc_assembler GTest::gmock_main)
target_compile_definitions(watc_tests PRIVATE WATC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME unit COMMAND watc_tests --gtest_brief=1)
