// What the kernels ask of the compiler.
#pragma once

#include <cfloat>

// A build with these would run, and silently differ from every other.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Compile aerobake with -fno-fast-math or /fp:precise: it relies on exact rounding and on NaN."
#endif
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "Compile aerobake with -msse2 -mfpmath=sse: the x87 unit rounds differently."
#endif
#if defined(__MINGW32__) && !defined(__clang__) && !defined(__OPTIMIZE__)
#error "Compile aerobake with -Og or higher: below that, GCC calls MinGW's sqrt, which rounds twice."
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
// Before Visual Studio 2022, /fp:precise allows fused multiply-adds.
#pragma fp_contract(off)
#define AEROBAKE_INLINE __forceinline
#define AEROBAKE_NOINLINE __declspec(noinline)
#define AEROBAKE_COLD
#if defined(_M_ARM64)
#define AEROBAKE_PREFETCH(address) __prefetch(address)
#else
#define AEROBAKE_PREFETCH(address) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0)
#endif
#define AEROBAKE_UNLIKELY(condition) (condition)
#else
#if defined(AEROBAKE_FOR_SIZE)
#define AEROBAKE_INLINE inline
#else
#define AEROBAKE_INLINE inline __attribute__((always_inline))
#endif
#define AEROBAKE_NOINLINE __attribute__((noinline))
// For code that runs at load time or for an edit, in a file that also has a tick's: it is built for size.
#define AEROBAKE_COLD __attribute__((cold))
#define AEROBAKE_PREFETCH(address) __builtin_prefetch(address)
#define AEROBAKE_UNLIKELY(condition) __builtin_expect(static_cast<long>(condition), 0)
#endif

// Loops over a few lanes or components must unroll for their values to stay in registers.
#if defined(AEROBAKE_FOR_SIZE)
#define AEROBAKE_UNROLL
#elif defined(__clang__)
#define AEROBAKE_UNROLL _Pragma("clang loop unroll(full)")
#elif defined(__GNUC__)
#define AEROBAKE_UNROLL _Pragma("GCC unroll 32")
#else
#define AEROBAKE_UNROLL
#endif

// A tight loop spends most of its time on counters and indices, and takes few more bytes unrolled. So Clang unrolls
// those in the kernels even where they are built for size.
#if defined(AEROBAKE_SMALL_KERNELS)
#define AEROBAKE_UNROLL_TIGHT _Pragma("clang loop unroll(full)")
#else
#define AEROBAKE_UNROLL_TIGHT AEROBAKE_UNROLL
#endif
