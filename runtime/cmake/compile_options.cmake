# Options that every target of the project shares.
include_guard(GLOBAL)
include(CheckCXXSymbolExists)

option(AEROBAKE_WERROR "Treat compiler warnings as errors" OFF)

# The compiler is asked, since CMAKE_SYSTEM_PROCESSOR names the host under -m32 and under Visual Studio's -A.
if(MSVC)
  check_cxx_symbol_exists(_M_X64 "" AEROBAKE_TARGET_X86_64)
else()
  check_cxx_symbol_exists(__x86_64__ "" AEROBAKE_TARGET_X86_64)
  check_cxx_symbol_exists(__i386__ "" AEROBAKE_TARGET_X86_32)
endif()

# For the runtime's folder alone. GCC 12's vectoriser of straight-line code drops the rounding in a conversion from
# double to float and back, which changes results between -O0, -O2 and -O3.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# Unoptimised, GCC calls MinGW's sqrt, which rounds twice. This comes first, so that any other level overrides it.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(PREPEND CMAKE_CXX_FLAGS "-Og ")
endif()

function(aerobake_compile_options target)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF C_EXTENSIONS OFF)
  # Contraction into fused multiply-adds would make results depend on the processor and the compiler.
  if(MSVC)
    # C4324 only says that a SIMD member pads its struct.
    target_compile_options(${target} PRIVATE /W4 /wd4324 /utf-8 /permissive- /fp:precise
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off> $<$<BOOL:${AEROBAKE_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Wformat=2
    $<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast -Wnon-virtual-dtor>
    $<$<BOOL:${AEROBAKE_WERROR}>:-Werror>)
  if(AEROBAKE_TARGET_X86_32)
    target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
  endif()
  # GCC for Windows spills AVX registers with aligned moves to a stack that it does not align (its bug 54412).
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND AEROBAKE_TARGET_X86_64)
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endfunction()
