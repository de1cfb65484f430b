# scripts/check_package.sh builds these games against a package. This target only puts them before the linters.
add_custom_command(OUTPUT save_generated.h
  COMMAND "${AEROBAKE_FLATC}" --cpp "${CMAKE_CURRENT_SOURCE_DIR}/game/save.fbs" DEPENDS game/save.fbs VERBATIM)
add_library(aerobake_package_games OBJECT game/editor.cpp game/game.cpp game_in_c/game.c save_generated.h)
aerobake_compile_options(aerobake_package_games)
set_target_properties(aerobake_package_games PROPERTIES UNITY_BUILD OFF)
target_include_directories(aerobake_package_games SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${AEROBAKE_FLATBUFFERS_INCLUDE}")
target_link_libraries(aerobake_package_games PRIVATE aerobake::pipeline)
