# CPack runs this on the staged files. Under /usr, Debian's zsh reads only vendor-completions, and
# its policy has manual pages compressed.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  execute_process(COMMAND gzip -9n ${share}/man/man1/watc.1 COMMAND_ERROR_IS_FATAL ANY)
endif()
