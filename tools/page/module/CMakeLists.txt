# Builds the runtime and the flight as WebAssembly, and embeds that for the report page.
set(AEROBAKE_BUILD_SANDBOX AUTO CACHE STRING "Run the runtime in the page: ON, OFF, or AUTO for where the tools are found")
set_property(CACHE AEROBAKE_BUILD_SANDBOX PROPERTY STRINGS AUTO ON OFF)
find_program(AEROBAKE_WASM_CXX clang++ DOC "A Clang that has wasm-ld, wasi-libc and libc++ for wasm32")
include("${PROJECT_SOURCE_DIR}/cmake/wasm_flags.cmake")
set(compiler "${AEROBAKE_WASM_CXX}" --target=wasm32-wasi ${wasm_compile_flags} -fno-exceptions -fno-rtti)
set(link ${compiler} ${wasm_link_flags} -mexec-model=reactor)

set(lack "")
if(AEROBAKE_PAGE_LACK OR NOT AEROBAKE_BUILD_SANDBOX)
  set(lack "it is turned off")
else()
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/probe.cpp" "#include <list>\n#include <numbers>\nstd::list<int> probe(1);\n")
  execute_process(COMMAND ${link} -std=c++20 probe.cpp -o probe.wasm WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(lack "Clang cannot build WebAssembly; install the packages of scripts/packages/wasm.txt, or set AEROBAKE_WASM_CXX")
    if(NOT AEROBAKE_BUILD_SANDBOX STREQUAL "AUTO")
      message(FATAL_ERROR "The page's sandbox cannot be built: ${lack}")
    endif()
    message(WARNING "Building the page without its sandbox: ${lack}")
  endif()
endif()
set(AEROBAKE_SANDBOX_LACK "${lack}" CACHE INTERNAL "Why the page has no runtime; empty if it has one")

# Adds the commands that compile these sources as one, and appends the result to `objects`.
function(compile_as_one name standard)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" lines)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${lines}" @ONLY)
  add_custom_command(OUTPUT ${name}.o DEPFILE ${name}.d
    COMMAND ${compiler} -std=c++${standard} -Os -DNDEBUG -ffp-contract=off -fno-math-errno ${includes}
            -MD -MF ${name}.d -c ${name}.cpp -o "${CMAKE_CURRENT_BINARY_DIR}/${name}.o"
    DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" aerobake_schema
    COMMENT "Compiling the page's ${name} as WebAssembly" VERBATIM)
  set(objects ${objects} ${name}.o PARENT_SCOPE)
endfunction()

set(own "${CMAKE_CURRENT_SOURCE_DIR}/flights.cpp" "${CMAKE_CURRENT_SOURCE_DIR}/winds.cpp")
if(lack)
  set(module no_module.cpp)
else()
  # GLM alone is wanted of the system's headers.
  find_path(AEROBAKE_GLM_INCLUDE glm/glm.hpp REQUIRED)
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/include")
  file(CREATE_LINK "${AEROBAKE_GLM_INCLUDE}/glm" "${CMAKE_CURRENT_BINARY_DIR}/include/glm" SYMBOLIC)
  set(includes runtime/include runtime/src pipeline tools)
  list(TRANSFORM includes PREPEND "-I${PROJECT_SOURCE_DIR}/")
  list(APPEND includes -isystem "${CMAKE_CURRENT_BINARY_DIR}/include" -isystem "${PROJECT_BINARY_DIR}/runtime/generated")

  file(GLOB_RECURSE runtime CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/runtime/src/*.cpp")
  list(FILTER runtime EXCLUDE REGEX "/src/(c/[^/]*|bank/mapped_bank[.]cpp)$")
  compile_as_one(runtime 17 ${runtime})
  set(flight fall floor flight reference_engine wall)
  list(TRANSFORM flight REPLACE ".+" "${PROJECT_SOURCE_DIR}/pipeline/flight/\\0.cpp")
  compile_as_one(flight 20 ${flight} ${own})
  set(module "${CMAKE_CURRENT_BINARY_DIR}/module.cpp")
  add_custom_command(OUTPUT module.cpp BYPRODUCTS module.wasm
    COMMAND ${link} ${objects} -o module.wasm
    COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
    DEPENDS ${objects} embed.cmake VERBATIM)
endif()

add_library(aerobake_page_module STATIC "${module}")
aerobake_compile_options(aerobake_page_module)
target_compile_features(aerobake_page_module PRIVATE cxx_std_17)
target_include_directories(aerobake_page_module PRIVATE .)
set_target_properties(aerobake_page_module PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)

# Nothing links this. It puts the sources before the warnings and the linters.
if(AEROBAKE_BUILD_TESTS)
  add_library(aerobake_page_module_check OBJECT ${own})
  aerobake_compile_options(aerobake_page_module_check)
  target_include_directories(aerobake_page_module_check PRIVATE ../..)
  target_link_libraries(aerobake_page_module_check PRIVATE aerobake_pipeline_internals)
endif()
