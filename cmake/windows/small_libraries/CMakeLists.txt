# Builds, as one archive, the parts that the baker calls of its smaller libraries. SOURCES holds their source trees.
cmake_minimum_required(VERSION 3.22)
project(small_libraries C CXX)
set(CMAKE_CXX_STANDARD 17)

set(patterns
  abseil/absl/base/internal/{raw_logging,throw_delegate}.cc abseil/absl/strings/{ascii,escaping,string_view}.cc
  abseil/absl/strings/{numbers,charconv,str_cat,match}.cc abseil/absl/numeric/int128.cc
  abseil/absl/strings/internal/{escaping,memutil,utf8,charconv_bigint,charconv_parse}.cc
  fmtlib/src/format.cc libwebp/src/{dec,dsp,utils}/*.c meshoptimizer/src/*.cpp pugixml/src/pugixml.cpp
  qhull/src/libqhull_r/*_r.c xxhash/xxhash.c zlib/*.c zlib/contrib/minizip/{ioapi,unzip}.c)
list(JOIN patterns " " patterns)
execute_process(COMMAND bash -c "printf '%s;' ${patterns}" WORKING_DIRECTORY "${SOURCES}" OUTPUT_VARIABLE sources)
list(FILTER sources INCLUDE REGEX ".")
list(FILTER sources EXCLUDE REGEX "_rbox_r|/dsp/(.*enc|cost|ssim)")
list(TRANSFORM sources PREPEND "${SOURCES}/")

file(GLOB_RECURSE draco "${SOURCES}/draco/src/draco/*.cc")
list(FILTER draco INCLUDE REGEX "/draco/src/draco/(attributes|compression|core|mesh|metadata|point_cloud)/")
list(FILTER draco EXCLUDE REGEX "test|encod[^/]*$|_builder|mesh_(are_|cleanup|stripifier)")
# Draco's templates are parsed once for all of its files.
set_source_files_properties(${sources} stb.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(features DRACO_MESH_COMPRESSION_SUPPORTED DRACO_NORMAL_ENCODING_SUPPORTED DRACO_STANDARD_EDGEBREAKER_SUPPORTED
  DRACO_PREDICTIVE_EDGEBREAKER_SUPPORTED DRACO_POINT_CLOUD_COMPRESSION_SUPPORTED DRACO_BACKWARDS_COMPATIBILITY_SUPPORTED
  DRACO_ATTRIBUTE_INDICES_DEDUPLICATION_SUPPORTED DRACO_ATTRIBUTE_VALUES_DEDUPLICATION_SUPPORTED)
list(TRANSFORM features REPLACE ".+" "#define \\0\n")
list(JOIN features "" features)
file(CONFIGURE OUTPUT draco/draco_features.h CONTENT "${features}")
file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")

add_library(small_libraries STATIC ${sources} ${draco} stb.c)
set_target_properties(small_libraries PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
set(folders abseil draco/src fmtlib/include libwebp zlib)
list(TRANSFORM folders PREPEND "${SOURCES}/")
target_include_directories(small_libraries PRIVATE ${folders} "${PROJECT_BINARY_DIR}" "${CMAKE_INSTALL_PREFIX}/include")

install(TARGETS small_libraries)
install(DIRECTORY "${SOURCES}/abseil/absl" "${SOURCES}/draco/src/draco" "${SOURCES}/fmtlib/include/fmt"
  "${SOURCES}/libwebp/src/webp" "${SOURCES}/qhull/src/libqhull_r" "${PROJECT_BINARY_DIR}/draco"
  TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN *.inc)
set(headers meshoptimizer/src/meshoptimizer.h pugixml/src/pugixml.hpp pugixml/src/pugiconfig.hpp xxhash/xxhash.h
  zlib/zlib.h zlib/zconf.h zlib/contrib/minizip/unzip.h zlib/contrib/minizip/ioapi.h)
list(TRANSFORM headers PREPEND "${SOURCES}/")
install(FILES ${headers} TYPE INCLUDE)

# The baker's own build finds each of them, and each library of headers alone, under its usual name.
foreach(target absl::strings CLI11::CLI11 draco::draco Eigen3::Eigen fmt::fmt glm::glm meshoptimizer::meshoptimizer
    nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus utf8::cpp)
  string(REGEX REPLACE "::.*" "" name ${target})
  string(REPLACE utf8 utf8cpp name ${name})
  file(CONFIGURE OUTPUT ${name}Config.cmake @ONLY CONTENT [[
add_library(@target@ INTERFACE IMPORTED)
target_include_directories(@target@ INTERFACE "@CMAKE_INSTALL_PREFIX@/include")
target_link_libraries(@target@ INTERFACE "@CMAKE_INSTALL_PREFIX@/lib/libsmall_libraries.a")
target_link_directories(@target@ INTERFACE "@CMAKE_INSTALL_PREFIX@/lib")
]])
  install(FILES "${PROJECT_BINARY_DIR}/${name}Config.cmake" DESTINATION lib/cmake/${name})
endforeach()
foreach(name draco libwebp libxxhash minizip pugixml qhull_r stb)
  file(CONFIGURE OUTPUT ${name}.pc @ONLY CONTENT [[
Name: @name@
Description:
Version: 0
Cflags: -I"@CMAKE_INSTALL_PREFIX@/include"
Libs: -L"@CMAKE_INSTALL_PREFIX@/lib" -lsmall_libraries
]])
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION lib/pkgconfig)
endforeach()
