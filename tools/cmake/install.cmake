# What `cmake --install` copies. Nothing in it names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS watc_cxx watc_c watc_assembler watc_common EXPORT watc
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/watc TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/watc)
write_basic_package_version_file(watc-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT watc NAMESPACE watc:: FILE watc-targets.cmake DESTINATION ${package_dir})
install(FILES tools/cmake/watc-config.cmake ${PROJECT_BINARY_DIR}/watc-config-version.cmake
  DESTINATION ${package_dir})

function(install_pkg_config name description libraries)
  file(RELATIVE_PATH include_dir
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(tools/cmake/watc.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
install_pkg_config(watc "the C++20 library" "-lwatc_assembler -lwatc_common -lutf8proc -pthread")
install_pkg_config(watc-c "the C library" "-lwatc_c")

if(WATC_TOOLS)
  set(share tools/watc/share)
  install(TARGETS watc)
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
  install(FILES ${share}/watc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${share}/watc.bash RENAME watc
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${share}/_watc DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${share}/watc.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
