# These build alone with the runtime, for scripts/check_threads.sh. The main build only compiles them, for the linters.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET aerobake::runtime)
  project(aerobake_threads LANGUAGES CXX)
  add_subdirectory(../../runtime runtime EXCLUDE_FROM_ALL)
endif()

find_package(Threads REQUIRED)
foreach(program shared_queries stepped_air)
  add_executable(aerobake_${program} ${program}.cpp)
  aerobake_compile_options(aerobake_${program})
  target_link_libraries(aerobake_${program} PRIVATE aerobake::runtime Threads::Threads)
endforeach()
