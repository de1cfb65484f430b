# The npm package's modules: the C API, and the calls back into JavaScript. Configure with cmake/wasm_toolchain.cmake.
cmake_minimum_required(VERSION 3.22)
project(aerobake_wasm LANGUAGES C CXX)
set(root "${CMAKE_CURRENT_SOURCE_DIR}/../../..")
add_subdirectory("${root}/runtime" runtime EXCLUDE_FROM_ALL)

# The default module links these in the place of the runtime's own. They lack gyroscopes, and are built for size.
set(kernels "${root}/runtime/src/isa/baseline.cpp")
set(stepping "${root}/runtime/src/air/stepping.cpp")
add_library(aerobake_small OBJECT "${kernels}" "${stepping}")
add_dependencies(aerobake_small aerobake_schema)
target_link_libraries(aerobake_small PRIVATE aerobake_format)
target_compile_definitions(aerobake_small PRIVATE AEROBAKE_WITHOUT_GYROSCOPES)
target_compile_options(aerobake_small PRIVATE $<TARGET_PROPERTY:aerobake_runtime,COMPILE_OPTIONS>)
set_target_properties(aerobake_small PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS OFF)
get_source_file_property(for_size "${stepping}" TARGET_DIRECTORY aerobake_runtime COMPILE_OPTIONS)
set_source_files_properties("${stepping}" PROPERTIES COMPILE_OPTIONS "${for_size}")
# The kernels still inline their shortest vector sums and unroll their tight loops.
list(TRANSFORM for_size REPLACE "^-inline-threshold=.*" -inline-threshold=20)
set_source_files_properties("${kernels}" PROPERTIES COMPILE_OPTIONS "${for_size};-DAEROBAKE_SMALL_KERNELS")

# A module exports the calls that the named TypeScript files declare, and so holds no others.
function(add_module name)
  add_executable(${name} callbacks.c heap.c)
  aerobake_compile_options(${name})
  target_link_libraries(${name} PRIVATE aerobake::runtime)
  # JavaScript takes an address for a signed number, so the heap ends at 2 GiB.
  target_link_options(${name} PRIVATE -mexec-model=reactor LINKER:--max-memory=2147483648)
  add_dependencies(${name} aerobake_c_layout)
  foreach(file IN LISTS ARGN)
    set(declarations "${CMAKE_CURRENT_SOURCE_DIR}/../src/generated/${file}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${declarations}")
    file(READ "${declarations}" text)
    string(REGEX MATCHALL "(aerobake_[a-z0-9_]+|malloc|free)\\(" exports "${text}")
    list(TRANSFORM exports REPLACE "(.+)\\(" "LINKER:--export=\\1")
    target_link_options(${name} PRIVATE ${exports})
  endforeach()
endfunction()

add_module(aerobake calls.ts)
target_link_libraries(aerobake PRIVATE aerobake_small)
add_module(aerobake_full calls.ts full_calls.ts)
target_compile_definitions(aerobake_full PRIVATE AEROBAKE_FULL)

# The scene of the golden hash, on the objects of each module, and the proof of the C structs' layout.
add_subdirectory("${root}/tests/platforms" platforms EXCLUDE_FROM_ALL)
add_executable(aerobake_small_scene_hash EXCLUDE_FROM_ALL $<TARGET_OBJECTS:aerobake_scene_hash>)
target_link_libraries(aerobake_small_scene_hash PRIVATE aerobake_small aerobake::runtime)
