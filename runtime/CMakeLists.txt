# The runtime builds alone, with nothing but FlatBuffers: cmake -S runtime -B build-runtime
cmake_minimum_required(VERSION 3.22)
if(NOT DEFINED PROJECT_NAME OR NOT PROJECT_NAME STREQUAL "aerobake")
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../VERSION" aerobake_version)
  project(aerobake_runtime VERSION ${aerobake_version} LANGUAGES CXX)
  if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
include(cmake/compile_options.cmake)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
include(cmake/schema.cmake)

# The bank's bytes and the model: the private parts that the pipeline may include, as "bank/…" and "model/…". Not installed.
add_library(aerobake_format INTERFACE)
target_include_directories(aerobake_format INTERFACE src include)
target_include_directories(aerobake_format SYSTEM INTERFACE "${generated}")
add_dependencies(aerobake_format aerobake_schema)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(aerobake_runtime STATIC ${sources})
add_library(aerobake::runtime ALIAS aerobake_runtime)
target_compile_features(aerobake_runtime PUBLIC cxx_std_17)
set_target_properties(aerobake_runtime PROPERTIES OUTPUT_NAME aerobake EXPORT_NAME runtime)

# The shared library exports the C API alone, and its name changes with each minor version, as its structs may.
file(GLOB c_sources CONFIGURE_DEPENDS src/c/*.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32") # It has no shared libraries.
  add_library(aerobake_shared OBJECT ${c_sources})
else()
  add_library(aerobake_shared SHARED ${c_sources})
endif()
add_library(aerobake::shared ALIAS aerobake_shared)
target_link_libraries(aerobake_shared PRIVATE aerobake_runtime)
target_compile_definitions(aerobake_shared PRIVATE AEROBAKE_BUILDING_SHARED INTERFACE AEROBAKE_SHARED)
set_target_properties(aerobake_shared PROPERTIES
  OUTPUT_NAME aerobake_c EXPORT_NAME shared VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

foreach(library aerobake_runtime aerobake_shared)
  aerobake_compile_options(${library})
  target_include_directories(${library} PRIVATE src PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_include_directories(${library} SYSTEM PRIVATE "${generated}")
  add_dependencies(${library} aerobake_schema)
  target_compile_options(${library} PRIVATE $<IF:$<BOOL:${MSVC}>,/GR-,-fno-exceptions$<SEMICOLON>-fno-rtti>)
  # The kernels are tuned at -O2. CMake's own -O3 makes the library a third larger, and padded jumps gain nothing.
  target_compile_options(${library} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O2>)
  target_compile_options(${library} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-falign-jumps=1>)
  # MinGW's GCC takes the registers that an inline function leaves alone from its own copy, though the linker may keep another.
  target_compile_options(${library} PRIVATE $<$<AND:$<BOOL:${MINGW}>,$<CXX_COMPILER_ID:GNU>>:-fno-ipa-ra>)
  # A game then links only what it calls.
  target_compile_options(${library} PRIVATE $<IF:$<BOOL:${MSVC}>,/Gy$<SEMICOLON>/Gw,-ffunction-sections$<SEMICOLON>-fdata-sections>)
  set_target_properties(${library} PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endforeach()

if(UNIX AND NOT APPLE)
  target_link_libraries(aerobake_runtime PRIVATE m)
endif()

if(AEROBAKE_TARGET_X86_64)
  set_source_files_properties(src/isa/avx2.cpp PROPERTIES COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2>)
  set_source_files_properties(src/isa/avx512.cpp PROPERTIES COMPILE_OPTIONS
    "$<IF:$<BOOL:${MSVC}>,/arch:AVX512,-mavx512bw;-mavx512dq;-mavx512vl>")
endif()

# What runs at load time or once for an edit is built for size.
if(NOT MSVC)
  set(cold ${sources})
  list(FILTER cold INCLUDE REGEX "/src/(bank|c|model|shapes)/[^/]*$|/(wind_[a-z]*|inspect_winds|attaching|cloth_attaching|placement|baked_mass|shape_fit|saving|drawing|wake_test|deferred|ground_probe|long_body|blasts|lookout|sightings|sheltering|gyroscope|free_rotor|slots|symmetric3|checker|encoder|gust|model|tunnel_spline)[.]cpp$")
  list(FILTER cold EXCLUDE REGEX "/(shade|law|strips|checksum|bank/validate)[.]cpp$")
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release,RelWithDebInfo>:-Os>)
  # Few bodies are gyroscopes, or are placed or probed in a tick, and these many small vector sums would each be inlined.
  set_property(SOURCE src/air/gyroscope.cpp src/math/free_rotor.cpp src/air/ground_probe.cpp src/air/placement.cpp
    APPEND PROPERTY COMPILE_DEFINITIONS AEROBAKE_FOR_SIZE)
endif()
# A player waits for WebAssembly to download, so there all but the kernels is built for size.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  list(FILTER sources EXCLUDE REGEX "/src/isa/baseline[.]cpp$")
  # Loop strength reduction adds counters that cost bytes and save no time, and a call is shorter than LLVM reckons.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS
    "-Oz;-DAEROBAKE_FOR_SIZE;-mllvm;-disable-lsr;-mllvm;-inline-threshold=-15")
endif()

add_subdirectory(adapters)
