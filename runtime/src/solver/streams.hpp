// Moves the caller's strided arrays into lanes and back.
#pragma once

#include "math/vectors.hpp"
#include "simd/prefetch.hpp"
#include "solver/batch_job.hpp"

namespace aerobake::detail {

/// Adding it rounds a float to a whole number, whose two's complement is then in the low bits.
constexpr float rounder = 0x1.8p23F;

/// Rounds two numbers to 16-bit integers, and stores them as the halves of one word for each lane.
template <class F>
AEROBAKE_INLINE void store_pair(F low, F high, std::uint32_t* words) {
  (low + F(rounder)).store_halves(high + F(rounder), words);
}

/// Eight floats from each lane's address.
template <class F, class At>
AEROBAKE_INLINE void gather8(At at, F* out) {
  if constexpr (F::width == 16) {
    F::gather8(at, out);
  } else {
    F::gather4(at, out);
    F::gather4([&](int lane) { return at(lane) + 4 * sizeof(float); }, out + 4);
  }
}

// Arrays with gaps take many instructions to read. One copy of that code serves every array.

template <class F>
AEROBAKE_NOINLINE F gather_floats(const char* first, std::size_t stride) {
  return F::gather1([&](int lane) { return first + static_cast<std::size_t>(lane) * stride; });
}

template <class F>
AEROBAKE_NOINLINE void gather_vectors(const char* first, std::size_t stride, F* out) {
  F::gather3([&](int lane) { return first + static_cast<std::size_t>(lane) * stride; }, out);
}

template <class F>
AEROBAKE_NOINLINE void scatter_vectors(char* first, std::size_t stride, F x, F y, F z) {
  F::scatter3([&](int lane) { return first + static_cast<std::size_t>(lane) * stride; }, x, y, z);
}

template <class F>
AEROBAKE_INLINE F read_float(const Source& source, std::size_t index) {
  const char* first = source.first + index * source.stride;
  if (F::width == 1 || source.stride == 0) return F(*reinterpret_cast<const float*>(first));
  return gather_floats<F>(first, source.stride);
}

template <class F>
AEROBAKE_INLINE V3<F> read_vec3(const Source& source, std::size_t index, std::size_t offset = 0) {
  const char* first = source.first + index * source.stride + offset;
  if (F::width == 1 || source.stride == sizeof(Vec3)) {
    F v[3];
    F::load_packed3(first, v);
    AEROBAKE_UNROLL
    for (std::size_t line = 0; line + 32 < F::width * sizeof(Vec3); line += 64)
      prefetch(first, 2 * F::width * sizeof(Vec3) + line);
    return {v[0], v[1], v[2]};
  }
  if (source.stride == 0) {
    const auto* v = reinterpret_cast<const float*>(first);
    return {F(v[0]), F(v[1]), F(v[2])};
  }
  F v[3];
  gather_vectors(first, source.stride, v);
  return {v[0], v[1], v[2]};
}

template <class F>
AEROBAKE_INLINE void write_vec3(const Sink& sink, std::size_t index, const V3<F>& v) {
  char* first = sink.first + index * sink.stride;
  if (F::width == 1 || sink.stride == sizeof(Vec3)) return F::store_packed3(first, v.x, v.y, v.z);
  scatter_vectors(first, sink.stride, v.x, v.y, v.z);
}

}  // namespace aerobake::detail
