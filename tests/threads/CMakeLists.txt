# Builds alone with the runtime, for scripts/check_threads.sh. The main build only compiles it, for the linters.
cmake_minimum_required(VERSION 3.22)
if(NOT TARGET aerobake::runtime)
  project(aerobake_threads LANGUAGES CXX)
  add_subdirectory(../../runtime runtime EXCLUDE_FROM_ALL)
endif()

find_package(Threads REQUIRED)
add_executable(aerobake_threads shared_queries.cpp)
aerobake_compile_options(aerobake_threads)
target_link_libraries(aerobake_threads PRIVATE aerobake::runtime Threads::Threads)
