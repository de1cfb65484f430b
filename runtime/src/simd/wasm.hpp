// The SIMD layer on WebAssembly's 128-bit vectors. scalar.hpp describes the operations.
#pragma once

#include <wasm_simd128.h>

#include <cstdint>

#include "core/compiler.hpp"

namespace aerobake::detail {

template <class Tag>
struct WasmLanes {
  static constexpr int width = 4;
  using F = WasmLanes;
  struct Mask {
    v128_t bits;
    friend AEROBAKE_INLINE bool any(Mask m) { return wasm_v128_any_true(m.bits); }
    friend AEROBAKE_INLINE bool all(Mask m) { return wasm_i32x4_all_true(m.bits); }
  };

  v128_t v;

  WasmLanes() = default;
  AEROBAKE_INLINE WasmLanes(v128_t value) : v(value) {}                   // NOLINT(google-explicit-constructor)
  AEROBAKE_INLINE WasmLanes(float value) : v(wasm_f32x4_splat(value)) {}  // NOLINT(google-explicit-constructor)

  friend AEROBAKE_INLINE F operator+(F a, F b) { return wasm_f32x4_add(a.v, b.v); }
  friend AEROBAKE_INLINE F operator-(F a, F b) { return wasm_f32x4_sub(a.v, b.v); }
  friend AEROBAKE_INLINE F operator*(F a, F b) { return wasm_f32x4_mul(a.v, b.v); }
  friend AEROBAKE_INLINE F operator/(F a, F b) { return wasm_f32x4_div(a.v, b.v); }
  friend AEROBAKE_INLINE F operator-(F a) { return wasm_f32x4_neg(a.v); }
  friend AEROBAKE_INLINE Mask operator<(F a, F b) { return {wasm_f32x4_lt(a.v, b.v)}; }
  friend AEROBAKE_INLINE Mask operator==(F a, F b) { return {wasm_f32x4_eq(a.v, b.v)}; }
  friend AEROBAKE_INLINE F sqrt(F a) { return wasm_f32x4_sqrt(a.v); }
  friend AEROBAKE_INLINE F abs(F a) { return wasm_f32x4_abs(a.v); }
  friend AEROBAKE_INLINE F select(Mask m, F a, F b) { return wasm_v128_bitselect(a.v, b.v, m.bits); }
  // These two give their first argument for a NaN or a tie.
  friend AEROBAKE_INLINE F min(F a, F b) { return wasm_f32x4_pmin(b.v, a.v); }
  friend AEROBAKE_INLINE F max(F a, F b) { return wasm_f32x4_pmax(b.v, a.v); }
  friend AEROBAKE_INLINE F truncate(F a) { return wasm_f32x4_convert_i32x4(wasm_i32x4_trunc_sat_f32x4(a.v)); }

  static AEROBAKE_INLINE F load(const float* from) { return wasm_v128_load(from); }
  AEROBAKE_INLINE void store(float* to) const { wasm_v128_store(to, v); }
  AEROBAKE_INLINE void store_ints(std::uint32_t* to) const { wasm_v128_store(to, wasm_i32x4_trunc_sat_f32x4(v)); }
  AEROBAKE_INLINE void store_halves(F high, std::uint32_t* to) const {
    wasm_v128_store(to, wasm_v128_or(wasm_v128_and(v, wasm_i32x4_splat(0xFFFF)), wasm_i32x4_shl(high.v, 16)));
  }

  AEROBAKE_INLINE F byte(int index) const {
    const v128_t shifted = wasm_u32x4_shr(v, static_cast<std::uint32_t>(8 * index));
    return wasm_f32x4_convert_i32x4(wasm_v128_and(shifted, wasm_i32x4_splat(0xFF)));
  }
  AEROBAKE_INLINE F low_short() const { return wasm_f32x4_convert_i32x4(wasm_i32x4_shl(v, 16)); }
  AEROBAKE_INLINE F high_short() const { return wasm_f32x4_convert_i32x4(wasm_v128_and(v, wasm_i32x4_splat(-65536))); }

  static AEROBAKE_INLINE void transpose(v128_t a, v128_t b, v128_t c, v128_t d, F* out) {
    const v128_t ab[] = {wasm_i32x4_shuffle(a, b, 0, 4, 1, 5), wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)};
    const v128_t cd[] = {wasm_i32x4_shuffle(c, d, 0, 4, 1, 5), wasm_i32x4_shuffle(c, d, 2, 6, 3, 7)};
    AEROBAKE_UNROLL
    for (std::size_t i = 0; i < 2; ++i) {
      out[2 * i] = wasm_i64x2_shuffle(ab[i], cd[i], 0, 2);
      out[2 * i + 1] = wasm_i64x2_shuffle(ab[i], cd[i], 1, 3);
    }
  }
  static AEROBAKE_INLINE v128_t load3(const char* from) {
    return wasm_v128_load32_lane(from + 8, wasm_v128_load64_zero(from), 2);
  }

  template <class At>
  static AEROBAKE_INLINE F gather1(At at) {
    const v128_t two = wasm_v128_load32_lane(at(1), wasm_v128_load32_zero(at(0)), 1);
    return wasm_v128_load32_lane(at(3), wasm_v128_load32_lane(at(2), two, 2), 3);
  }
  template <class At>
  static AEROBAKE_INLINE void gather3(At at, F* out) {
    F four[4];
    transpose(load3(at(0)), load3(at(1)), load3(at(2)), load3(at(3)), four);
    AEROBAKE_UNROLL
    for (int i = 0; i < 3; ++i) out[i] = four[i];
  }
  template <class At>
  static AEROBAKE_INLINE void gather4(At at, F* out) {
    transpose(wasm_v128_load(at(0)), wasm_v128_load(at(1)), wasm_v128_load(at(2)), wasm_v128_load(at(3)), out);
  }
  template <class At>
  static AEROBAKE_INLINE void scatter3(At at, F x, F y, F z) {
    F rows[4];
    transpose(x.v, y.v, z.v, z.v, rows);
    AEROBAKE_UNROLL
    for (int lane = 0; lane < 4; ++lane) {
      wasm_v128_store64_lane(at(lane), rows[lane].v, 0);
      wasm_v128_store32_lane(at(lane) + 8, rows[lane].v, 2);
    }
  }
  // Shuffles of three vectors have no instruction of their own on the processors beneath, so packing gains nothing.
  static AEROBAKE_INLINE void load_packed3(const char* from, F* out) {
    gather3([&](int lane) { return from + 12 * lane; }, out);
  }
  static AEROBAKE_INLINE void store_packed3(char* to, F x, F y, F z) {
    scatter3([&](int lane) { return to + 12 * lane; }, x, y, z);
  }
};

template <class Tag>
struct WasmRows {
  /// Eight sums of products.
  struct Sums {
    v128_t low = wasm_i32x4_splat(0), high = wasm_i32x4_splat(0);

    /// Each argument holds four pairs.
    AEROBAKE_INLINE void add_pairs(v128_t low_pairs, v128_t high_pairs, std::uint32_t weights) {
      const v128_t both = wasm_u32x4_splat(weights);
      low = wasm_i32x4_add(low, wasm_i32x4_dot_i16x8(low_pairs, both));
      high = wasm_i32x4_add(high, wasm_i32x4_dot_i16x8(high_pairs, both));
    }
    AEROBAKE_INLINE void add(v128_t a, v128_t b, std::uint32_t weights) {
      add_pairs(wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
                wasm_i16x8_shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), weights);
    }
    AEROBAKE_INLINE void store(v128_t low_scale, v128_t high_scale, float* to) const {
      wasm_v128_store(to, wasm_f32x4_mul(wasm_f32x4_convert_i32x4(low), low_scale));
      wasm_v128_store(to + 4, wasm_f32x4_mul(wasm_f32x4_convert_i32x4(high), high_scale));
    }
  };

  template <int Width>
  static AEROBAKE_INLINE void blend(const std::int16_t* low, const std::int16_t* high, std::uint32_t low_weights,
                                    std::uint32_t high_weights, const float* scales, float* out) {
    AEROBAKE_UNROLL_TIGHT
    for (int i = 0; i < Width; i += 8) {
      Sums sums;
      sums.add(wasm_v128_load(low + i), wasm_v128_load(low + Width + i), low_weights);
      sums.add(wasm_v128_load(high + i), wasm_v128_load(high + Width + i), high_weights);
      sums.store(wasm_v128_load(scales + i), wasm_v128_load(scales + i + 4), out + i);
    }
  }

  static AEROBAKE_INLINE void blend_bytes(const std::int8_t* low, const std::int8_t* high, std::uint32_t low_weights,
                                          std::uint32_t high_weights, const float* scales, float* out) {
    const auto eight = [](const std::int8_t* from) { return wasm_i16x8_shl(wasm_i16x8_load8x8(from), 8); };
    Sums sums;
    sums.add(eight(low), eight(low + 6), low_weights);
    sums.add(eight(high), eight(high + 6), high_weights);
    sums.store(wasm_v128_load(scales), wasm_v128_load(scales + 4), out);
  }

  static AEROBAKE_INLINE void mix(const std::int16_t* pairs, const std::int16_t* third, std::uint32_t pair_weights,
                                  std::uint32_t third_weight, float scale, float* out) {
    AEROBAKE_UNROLL_TIGHT
    for (std::size_t i = 0; i < 24; i += 8) {
      Sums sums;
      sums.add_pairs(wasm_v128_load(pairs + 2 * i), wasm_v128_load(pairs + 2 * i + 8), pair_weights);
      sums.add(wasm_v128_load(third + i), wasm_i32x4_splat(0), third_weight);
      sums.store(wasm_f32x4_splat(scale), wasm_f32x4_splat(scale), out + i);
    }
  }

  template <int Count>
  static AEROBAKE_INLINE void series(const std::int8_t* pairs, const std::uint32_t* weights, int stride, float* out) {
    Sums sums;
    for (int pair = 0; pair < Count; ++pair, pairs += 12, weights += stride)
      sums.add_pairs(wasm_i16x8_load8x8(pairs), wasm_i16x8_load8x8(pairs + 8), *weights);
    wasm_v128_store(out, wasm_f32x4_convert_i32x4(sums.low));
    wasm_v128_store(out + 4, wasm_f32x4_convert_i32x4(sums.high));
  }
};

}  // namespace aerobake::detail
