# These need the runtime alone, so this folder is also a project that scripts/check_platforms.sh cross-compiles.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.22)
  project(aerobake_platforms LANGUAGES CXX)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_subdirectory(../../runtime runtime)
  enable_testing()
endif()
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

# A path that is added to the runtime is checked without a change here.
set(header "${here}/../../runtime/include/aerobake/types.hpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(READ "${header}" text)
if(NOT text MATCHES "enum class SimdPath {[^,]*Best[^,]*,([^}]*)}")
  message(FATAL_ERROR "The SIMD paths were not found in ${header}")
endif()
string(REGEX MATCHALL "[A-Z][A-Za-z0-9]*" simd_paths "${CMAKE_MATCH_1}")
list(TRANSFORM simd_paths REPLACE ".+" "{aerobake::SimdPath::\\0, \"\\0\"}")
list(JOIN simd_paths ", " simd_paths)
configure_file(simd_paths.hpp.in simd_paths.hpp @ONLY)

add_executable(aerobake_scene_hash air.cpp debris.cpp rigid_body.cpp scene.cpp scene_hash.cpp spray.cpp weather.cpp)
target_include_directories(aerobake_scene_hash PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
add_executable(aerobake_mapping_check mapping_check.cpp)
foreach(program aerobake_scene_hash aerobake_mapping_check)
  aerobake_compile_options(${program})
  set_target_properties(${program} PROPERTIES CXX_STANDARD 17 UNITY_BUILD ON)
  target_link_libraries(${program} PRIVATE aerobake::runtime)
endforeach()

# These only need to compile.
add_library(aerobake_c_layout OBJECT c_layout.cpp)
aerobake_compile_options(aerobake_c_layout)
target_link_libraries(aerobake_c_layout PRIVATE aerobake::runtime)
add_library(aerobake_windows_macros OBJECT windows_macros.cpp)
aerobake_compile_options(aerobake_windows_macros)
target_link_libraries(aerobake_windows_macros PRIVATE aerobake::bullet)

set(bank "${here}/../frozen/format-1.aero")
add_test(NAME Platform.SceneHasTheGoldenHash COMMAND aerobake_scene_hash "${bank}" "${here}/golden_hash.txt")
add_test(NAME Platform.MapsFiles COMMAND aerobake_mapping_check "${bank}" "${CMAKE_CURRENT_BINARY_DIR}")
# The same sources, baked into the newest format. The hash of format 1 is never renewed.
set(newest "${here}/newest.aero" "${here}/newest_hash.txt")
add_test(NAME Platform.NewestFormatHasItsGoldenHash COMMAND aerobake_scene_hash ${newest})
add_custom_target(renew_golden_hash COMMAND aerobake_scene_hash ${newest} --renew VERBATIM)

if(PROJECT_NAME STREQUAL "aerobake" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME Runtime.CodeIsUnder410KB COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=$<TARGET_FILE:aerobake_runtime>"
    -DLIMIT=410000 -P "${here}/code_size.cmake")
endif()
