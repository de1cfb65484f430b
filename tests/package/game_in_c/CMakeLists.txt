# A game that has no C++ compiler.
cmake_minimum_required(VERSION 3.16)
project(game_in_c LANGUAGES C)
find_package(aerobake 1.0 REQUIRED)

foreach(library runtime shared)
  add_executable(game_${library} game.c)
  target_link_libraries(game_${library} PRIVATE aerobake::${library})
endforeach()
