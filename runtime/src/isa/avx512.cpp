// Compiled with AVX-512 enabled, and called only where the processor has it.
#include "simd/target.hpp"

#if defined(AEROBAKE_X86)

#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 warns of its own intrinsics' undefined lanes (its bug 105593).
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "simd/avx512.hpp"
#include "solver/batch_kernel.hpp"

namespace aerobake::detail {
namespace {
struct Avx512Tag;
}  // namespace

bool run_avx512(const Job& job) { return run_pipelined<Avx512Lanes<Avx512Tag>, Avx512Rows<Avx512Tag>>(job); }

}  // namespace aerobake::detail

#endif
