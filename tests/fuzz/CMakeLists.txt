option(AEROBAKE_BUILD_FUZZER "Build aerobake_fuzz, which needs Clang, and add coverage counters to the libraries" OFF)
if(NOT AEROBAKE_BUILD_FUZZER)
  return()
endif()

foreach(library aerobake_runtime aerobake_pipeline aerobake_tools)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

# One program holds every target, since compiling and linking cost more than a short run.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(aerobake_fuzz ${sources})
aerobake_compile_options(aerobake_fuzz)
target_include_directories(aerobake_fuzz PRIVATE ..)
target_link_libraries(aerobake_fuzz PRIVATE aerobake_tools)
target_link_options(aerobake_fuzz PRIVATE -fsanitize=fuzzer)
