# What `cpack` makes: a .deb and a tarball of all that is installed.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "watc" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION
  "It checks and encodes all of WebAssembly 3.0, and reports every mistake in one
run. With it come a formatter, a language server, and libraries for C and C++.")
string(TOLOWER watc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
  CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)

# The program is static, so the package depends on nothing. Linking the C++ library needs utf8proc.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libutf8proc-dev)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

include(CPack)
