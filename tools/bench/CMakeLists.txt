option(WATC_BENCHMARKS "Build the benchmarks of the stages, which need Google Benchmark" OFF)
if(NOT WATC_BENCHMARKS)
  return()
endif()

find_package(benchmark REQUIRED)
add_executable(watc_stages stages.cpp)
target_link_libraries(watc_stages PRIVATE watc_assembler benchmark::benchmark)
