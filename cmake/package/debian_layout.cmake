# CPack runs this on the staged files, to put them where and how Debian keeps them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

# Without these two, CPack would go on to a package that depends on nothing.
foreach(tool dpkg-shlibdeps file)
  find_program(path_of_${tool} ${tool})
  if(NOT path_of_${tool})
    message(FATAL_ERROR "A .deb needs ${tool}. Install the packages dpkg-dev and file, or run cpack -G TGZ.")
  endif()
endforeach()

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(READ "${share}/doc/aerobake/LICENSE" license)
file(READ "${share}/doc/aerobake/NOTICE.md" notice)
file(WRITE "${share}/doc/${CPACK_DEBIAN_PACKAGE_NAME}/copyright" "${license}\n${notice}")
if(EXISTS "${share}/man")
  execute_process(COMMAND gzip -9 --no-name "${share}/man/man1/aerobake.1" COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
endif()
