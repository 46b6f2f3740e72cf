# Gives watc::watc, the C++ library, and watc::c, the C library.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/watc-targets.cmake)
