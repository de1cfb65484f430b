add_subdirectory(page/web)
add_subdirectory(page/module)
find_package(ZLIB REQUIRED)

# Everything but main(), so that the tests and the other tools can use it.
file(GLOB sources CONFIGURE_DEPENDS accuracy/clusters.cpp accuracy/debris.cpp accuracy/flow.cpp accuracy/reference.cpp accuracy/published.cpp
  cli/*.cpp commands/*.cpp page/*.cpp page/preview/*.cpp report/*.cpp)
add_library(aerobake_tools STATIC ${sources})
aerobake_compile_options(aerobake_tools)
aerobake_precompile(aerobake_tools <nlohmann/json.hpp>)
target_include_directories(aerobake_tools PUBLIC .)
target_link_libraries(aerobake_tools
  PUBLIC aerobake::pipeline aerobake_pipeline_internals nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 meshoptimizer::meshoptimizer ZLIB::ZLIB aerobake_page_module aerobake_page_shell)

add_executable(aerobake main.cpp)
add_executable(aerobake::aerobake ALIAS aerobake)
aerobake_compile_options(aerobake)
target_link_libraries(aerobake PRIVATE aerobake_tools)
if(MSVC)
  target_sources(aerobake PRIVATE windows/aerobake.manifest)
  target_link_options(aerobake PRIVATE /STACK:8388608)
elseif(WIN32)
  enable_language(RC)
  target_sources(aerobake PRIVATE windows/aerobake.rc)
  # The importers recurse, and get the stack that they have on Linux.
  target_link_options(aerobake PRIVATE LINKER:--stack,8388608)
endif()

if(AEROBAKE_BUILD_EXTRAS)
  add_executable(aerobake_accuracy accuracy/main.cpp accuracy/debris_study.cpp accuracy/fit.cpp accuracy/models.cpp)
  aerobake_compile_options(aerobake_accuracy)
  target_link_libraries(aerobake_accuracy PRIVATE aerobake_tools Eigen3::Eigen)
  add_subdirectory(bench)
endif()
