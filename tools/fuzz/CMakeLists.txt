option(WATC_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
if(NOT WATC_FUZZ)
  return()
endif()

# Only the library's coverage should steer the fuzzer. Tracing comparisons would halve the speed, to
# find keywords that the dictionary already has.
foreach(library watc_common watc_assembler)
  target_compile_options(${library} PRIVATE
    -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endforeach()
target_link_options(watc_common INTERFACE -fsanitize=fuzzer-no-link)

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE watc_assembler nlohmann_json::nlohmann_json)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
