# What a game that was saved with an earlier release relies on.
add_executable(aerobake_saved_game saved_game.cpp)
aerobake_compile_options(aerobake_saved_game)
target_link_libraries(aerobake_saved_game PRIVATE aerobake_test_support)
foreach(format 2 3)
  add_test(NAME Frozen.AGameSavedWithFormat${format}GoesOn
    COMMAND aerobake_saved_game check "${CMAKE_CURRENT_SOURCE_DIR}/format-${format}")
endforeach()
