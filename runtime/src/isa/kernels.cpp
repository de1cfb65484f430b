#include "isa/kernels.hpp"

namespace aerobake::detail {

BodyKernel body_kernel(SimdPath asked, std::size_t count) {
  if (count < 4) return run_scalar;
  const SimdPath path = resolve(asked);
  if (path == SimdPath::Scalar) return run_scalar;
#if defined(AEROBAKE_X86)
  if (path == SimdPath::Avx512 && count >= 16) return run_avx512;
  if (path != SimdPath::Sse2 && count >= 8) return run_avx2;
#endif
  return run_four_lanes;
}

WindKernels wind_kernels(SimdPath asked) {
  const SimdPath path = resolve(asked);
#if defined(AEROBAKE_X86)
  if (path != SimdPath::Scalar && path != SimdPath::Sse2) return avx2_wind_kernels;
#endif
  WindKernels kernels = four_lane_wind_kernels;
  if (path == SimdPath::Scalar) kernels.column = run_column_scalar;
  return kernels;
}

TickKernel tick_kernel() {
#if defined(AEROBAKE_X86)
  if (resolve(SimdPath::Best) != SimdPath::Sse2) return run_tick_avx2;
#endif
  return run_tick_four_lanes;
}

}  // namespace aerobake::detail
