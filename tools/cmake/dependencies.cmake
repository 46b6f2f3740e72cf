# Every library is used through its headers or linked statically: loading shared ones would take
# longer than assembling a small file.
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(WATC_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(WATC_UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(WATC_UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
if(WATC_TOOLS)
  find_package(CLI11 REQUIRED)
  find_package(spdlog REQUIRED)
endif()
