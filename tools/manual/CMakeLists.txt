add_executable(aerobake_manual bash.cpp fish.cpp main.cpp man_page.cpp syntax.cpp zsh.cpp)
aerobake_compile_options(aerobake_manual)
set_target_properties(aerobake_manual PROPERTIES UNITY_BUILD ON)
target_link_libraries(aerobake_manual PRIVATE aerobake_tools)

set(page "${CMAKE_CURRENT_BINARY_DIR}/aerobake")
set(pages "${page}.1" "${page}.bash" "${page}.zsh" "${page}.fish")
add_custom_command(OUTPUT ${pages} COMMAND aerobake_manual DEPENDS aerobake_manual
  COMMENT "Writing the manual page and the completions" VERBATIM)
add_custom_target(aerobake_manual_pages ALL DEPENDS ${pages})

install(FILES "${page}.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${page}.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME aerobake)
install(FILES "${page}.zsh" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" RENAME _aerobake)
install(FILES "${page}.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
