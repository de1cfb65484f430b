file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/system/posix/[^/]*$")
  # The macros of windows.h would reach the files that follow these.
  file(GLOB windows_sources system/windows/*.cpp)
  set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  list(FILTER sources EXCLUDE REGEX "/system/windows/[^/]*$")
endif()

# All that decides what the cache holds, which includes the page's previews.
file(GLOB_RECURSE fingerprinted CONFIGURE_DEPENDS
  *.cpp *.hpp "${PROJECT_SOURCE_DIR}/runtime/src/*pp" "${PROJECT_SOURCE_DIR}/schema/*.fbs"
  "${PROJECT_SOURCE_DIR}/tools/page/preview/*pp")
list(JOIN fingerprinted "\n" source_list)
file(CONFIGURE OUTPUT fingerprinted.txt CONTENT "${source_list}\n" @ONLY)
add_custom_command(OUTPUT build_info.cpp
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=build_info.cpp -DSOURCE_LIST=fingerprinted.txt -DVERSION=${PROJECT_VERSION}
          -P "${PROJECT_SOURCE_DIR}/cmake/write_build_info.cmake"
  DEPENDS ${fingerprinted} "${PROJECT_SOURCE_DIR}/VERSION" VERBATIM)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Assimp stays inside the import stage: only this one file sees its headers.
list(FILTER sources EXCLUDE REGEX "assimp_reader")
add_library(aerobake_assimp_reader OBJECT import/assimp_reader.cpp)
aerobake_compile_options(aerobake_assimp_reader)
set_target_properties(aerobake_assimp_reader PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(aerobake_assimp_reader PRIVATE aerobake_pipeline_internals assimp::assimp)

add_library(aerobake_pipeline STATIC ${sources} $<TARGET_OBJECTS:aerobake_assimp_reader> "${CMAKE_CURRENT_BINARY_DIR}/build_info.cpp")
add_library(aerobake::pipeline ALIAS aerobake_pipeline)
aerobake_compile_options(aerobake_pipeline)
aerobake_precompile(aerobake_pipeline)
set_target_properties(aerobake_pipeline PROPERTIES EXPORT_NAME pipeline POSITION_INDEPENDENT_CODE ON)
target_compile_features(aerobake_pipeline PUBLIC cxx_std_17 PRIVATE cxx_std_20)
target_include_directories(aerobake_pipeline PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
# Eigen would otherwise order its sums by the size of the processor's caches.
target_compile_definitions(aerobake_pipeline PRIVATE AEROBAKE_EMBREE_MAJOR=${embree_VERSION_MAJOR} EIGEN_NO_CPUID)

# The stages' own headers, for the tools and the tests. Not installed.
add_library(aerobake_pipeline_internals INTERFACE)
target_include_directories(aerobake_pipeline_internals INTERFACE . include)
target_compile_features(aerobake_pipeline_internals INTERFACE cxx_std_20)
target_link_libraries(aerobake_pipeline_internals INTERFACE aerobake_format fmt::fmt glm::glm TBB::tbb)

target_link_libraries(aerobake_pipeline PUBLIC aerobake::runtime PRIVATE
  $<BUILD_INTERFACE:aerobake_pipeline_internals> $<BUILD_INTERFACE:Eigen3::Eigen>
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp> absl::strings
  $<LINK_ONLY:assimp::assimp> embree fmt::fmt meshoptimizer::meshoptimizer TBB::tbb tomlplusplus::tomlplusplus
  PkgConfig::AEROBAKE_LIBRARIES)

if(VCPKG_TOOLCHAIN)
  set_source_files_properties(import/images.cpp PROPERTIES COMPILE_DEFINITIONS "STB_IMAGE_IMPLEMENTATION;STB_IMAGE_STATIC")
endif()

# The integrals' inner loops are written for the vectoriser, which GCC runs in full only from -O3.
if(NOT MSVC)
  set_source_files_properties(fit/integrals.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
endif()
