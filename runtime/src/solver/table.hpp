// The 19-float cube-map table, after Jacques Kerner, "Aerodynamics of Just Cause 4" (2019).
//
// A look-up has three stages, which docs/reference/format.md describes:
//
//   locate_cells   Across lanes: the cell that v passes through, the one that ω does, and their corners' weights.
//   blend_rows     One body at a time, since each has a table of its own: a corner's values lie side by side, so
//                  one integer multiply-add weighs a whole row of them.
//   TableLanes     Across lanes again: transposes the rows, and combines the terms by the speeds of v and ω.
#pragma once

#include <cstdint>

#include "simd/prefetch.hpp"
#include "solver/block.hpp"
#include "solver/table_rows.hpp"

namespace aerobake::detail {

/// A direction's cell on the cube map, for each lane.
template <class F>
struct Cell {
  std::uint32_t low[F::width];   ///< Bytes from the shape's header to the cell's lower two corners,
  std::uint32_t high[F::width];  ///< and to its upper two.
  std::uint32_t low_weights[F::width], high_weights[F::width];
  float right[F::width], top[F::width];
  F major;  ///< The direction's largest component. Samples are stored for points on the cube, so
            ///< `major × blend` is exact for whatever is linear in the direction.
};

/// With `Folded`, opposite directions share a face, and `major` carries the sign.
template <bool Folded, class F>
AEROBAKE_INLINE void locate(const V3<F>& d, F cells, F start, F row_bytes, Cell<F>& cell) {
  const F zero(0.0F);
  const F one(1.0F);
  const auto y_over_x = abs(d.x) < abs(d.y);
  const auto z_largest = max(abs(d.x), abs(d.y)) < abs(d.z);
  const F major = select(z_largest, d.z, select(y_over_x, d.y, d.x));
  const F u = select(z_largest, d.x, select(y_over_x, d.z, d.y));
  const F v = select(z_largest, d.y, select(y_over_x, d.x, d.z));
  F face = select(z_largest, F(2.0F), select(y_over_x, one, zero));
  if constexpr (!Folded) face = face + face + select(major < zero, one, zero);
  cell.major = Folded ? major : abs(major);

  // max() comes first and turns NaN into 0, so that no input can index outside the table.
  const F half = cells * F(0.5F);
  const F stretch = half / cell.major;
  const F x = min(max(u * stretch + half, zero), cells);
  const F y = min(max(v * stretch + half, zero), cells);
  const F last = max(cells - one, zero);
  const F column = min(truncate(x), last);
  const F row = min(truncate(y), last);
  const F side = cells + one;
  const F low = start + ((face * side + row) * side + column) * row_bytes;
  low.store_ints(cell.low);
  (low + side * row_bytes).store_ints(cell.high);
  (x - column).store(cell.right);
  (y - row).store(cell.top);

  // The bilinear weights, as whole numbers. Three are rounded and the rest follow by subtraction, which is
  // exact, so that the four corners' add up to `whole_weight` and a constant stays constant.
  const auto whole = [](F value) { return (value + F(rounder)) - F(rounder); };
  const F right = whole((x - column) * F(whole_weight));
  const F top = whole((y - row) * F(whole_weight));
  const F top_right = whole((x - column) * top);
  const F bottom_right = right - top_right;
  const F bottom_left = (F(whole_weight) - top) - bottom_right;
  store_pair(bottom_left, bottom_right, cell.low_weights);
  store_pair(top - top_right, top_right, cell.high_weights);
}

template <class F>
struct TableLookup {
  Cell<F> translation, spin;
  float cross[3][F::width];  ///< v × ω, over `cross_size`.
  std::uint32_t cross_xy[F::width], cross_z[F::width];
  F cross_size;
  float rows[F::width][48];  ///< As table_rows.hpp lays them out.
};

template <class F>
AEROBAKE_NOINLINE void locate_cells(const ShapeLanes<F>& block, TableLookup<F>& lookup) {
  const auto wide = block.is(Encoding::Float32);
  const F value_bytes = by_shape(wide, F(4.0F), F(2.0F));
  const F start = by_shape(wide, F(ShapeOffsets<4>::translation), F(ShapeOffsets<2>::translation)) +
                  by_shape(block.is_turning(), F(turning_bytes), F(0.0F));
  const F cells = block.cells();
  const F row_bytes = by_shape(block.is(Encoding::Packed), F(1.0F), value_bytes) * F(translation_row);
  const F side = cells + F(1.0F);
  locate<false>(block.motion.linear, cells, start, row_bytes, lookup.translation);
  locate<true>(block.motion.angular, block.spin_cells(), start + side * side * (row_bytes * F(6.0F)),
               value_bytes * F(spin_row), lookup.spin);

  V3<F> v_cross_spin = cross(block.motion.linear, block.motion.angular);
  lookup.cross_size = max(max_abs(v_cross_spin), F(tiny)) * F(1 / whole_sweep);
  v_cross_spin = v_cross_spin * (F(1.0F) / lookup.cross_size);
  v_cross_spin.x.store(lookup.cross[0]);
  v_cross_spin.y.store(lookup.cross[1]);
  v_cross_spin.z.store(lookup.cross[2]);
  store_pair(v_cross_spin.x, v_cross_spin.y, lookup.cross_xy);
  store_pair(v_cross_spin.z, F(0.0F), lookup.cross_z);
}

/// Asks for the middle of each run of corners. Asking for every line costs more than it saves.
template <class F>
AEROBAKE_INLINE void prefetch_cell(const char* shape, const Cell<F>& cell, int lane, std::size_t middle) {
  prefetch(shape, cell.low[lane] + middle);
  prefetch(shape, cell.high[lane] + middle);
}

template <class Rows, class F>
AEROBAKE_INLINE void blend_lane(const char* shape, std::size_t shift, TableLookup<F>& lookup, int lane) {
  const auto at = [&](std::size_t offset) { return reinterpret_cast<const std::int16_t*>(shape + offset); };
  const auto* scales = reinterpret_cast<const float*>(shape + shift + ShapeOffsets<2>::scales);
  const Cell<F>& t = lookup.translation;
  const Cell<F>& s = lookup.spin;
  float* out = lookup.rows[lane];
  if (reinterpret_cast<const ShapeHeader*>(shape)->encoding == Encoding::Packed) {
    const auto* bytes = reinterpret_cast<const std::int8_t*>(shape);
    Rows::blend_bytes(bytes + t.low[lane], bytes + t.high[lane], t.low_weights[lane], t.high_weights[lane], scales,
                      out);
  } else {
    Rows::template blend<translation_row>(at(t.low[lane]), at(t.high[lane]), t.low_weights[lane], t.high_weights[lane],
                                          scales, out);
  }
  Rows::template blend<spin_row>(at(s.low[lane]), at(s.high[lane]), s.low_weights[lane], s.high_weights[lane],
                                 scales + translation_row, out + spin_at);
  const std::int16_t* coupling = at(shift + ShapeOffsets<2>::coupling);
  Rows::mix(coupling, coupling + 2 * triangle_values, lookup.cross_xy[lane], lookup.cross_z[lane], scales[coupling_at],
            out + coupling_at);
}

template <class F>
AEROBAKE_NOINLINE void blend_other_lane(const ShapeLanes<F>& block, TableLookup<F>& lookup, int lane) {
  const auto corners = [&](const Cell<F>& cell) {
    return WideCell{cell.low[lane], cell.high[lane], cell.right[lane], cell.top[lane]};
  };
  if (block.header(lane).cells == 0) {
    for (float& value : lookup.rows[lane]) value = 0;
    return;
  }
  blend_wide(block.shape[lane], corners(lookup.translation), corners(lookup.spin),
             {lookup.cross[0][lane], lookup.cross[1][lane], lookup.cross[2][lane]}, lookup.rows[lane]);
}

/// Prefetches go between the blends, since a burst of them would stall on the queue of cache misses. They are
/// for the cells of the `next` block, and for the `coming` bodies that are yet to be read, if any.
template <class Rows, class F>
AEROBAKE_NOINLINE void blend_rows(const ShapeLanes<F>& block, TableLookup<F>& lookup, const ShapeLanes<F>& next,
                                  const TableLookup<F>& next_lookup, const Source coming) {
  for (int lane = 0; lane < F::width; ++lane) {
    if constexpr (F::width > 1) {
      prefetch_cell(next.shape[lane], next_lookup.translation, lane, 8);
      prefetch_cell(next.shape[lane], next_lookup.spin, lane, 32);
      if (coming.first != nullptr) {
        const Body& body = element<Body>(coming, static_cast<std::size_t>(lane));
        prefetch(Access::record(body));
        prefetch(Access::shape(body));
      }
    }
    const ShapeHeader& header = block.header(lane);
    if (AEROBAKE_UNLIKELY(header.cells == 0 || header.encoding == Encoding::Float32)) {
      blend_other_lane(block, lookup, lane);
    } else {
      blend_lane<Rows>(block.shape[lane], turning_size(header.kind), lookup, lane);
    }
  }
}

/// The first two stages at once, for a block that has no other work to hide its cache misses behind.
template <class Rows, class F>
AEROBAKE_INLINE void look_up(const ShapeLanes<F>& block, TableLookup<F>& lookup) {
  locate_cells(block, lookup);
  blend_rows<Rows>(block, lookup, block, lookup, {});
}

template <class F>
AEROBAKE_INLINE void read_rows(const TableLookup<F>& lookup, std::size_t first, F* values) {
  gather8([&](int lane) { return reinterpret_cast<const char*>(&lookup.rows[lane][first]); }, values + first);
}

/// With V = |v|, Ω = |ω|, U = Ω v_r and S = √(V² + U²), the wrench is a sum of the looked-up terms:
///
///                 T        R          C          coupling
///     euclid      S V      U Ω² / S   V² Ω / S   |v×ω| / S
///     manhattan   (V+U) V  Ω²         V Ω        0
///
/// A cell's `major` already holds one factor of V or of Ω. The turning kinds take U from `spin_speed_squared`, and
/// since their R lacks its v_r, they put U for one Ω in its weight.
///
/// The work comes in two halves, so that the kernel can put work that mostly waits between them.
template <class F>
class TableLanes {
 public:
  AEROBAKE_INLINE TableLanes(const ShapeLanes<F>& block, const TableLookup<F>& lookup, F spin_speed_squared) {
    // The roots and the division come early, so that the rest of the transposition hides their latency.
    read_rows(lookup, 8, values_);
    const V6<F>& m = block.motion;
    const auto turning = block.is_turning();
    v_squared_ = dot(m.linear, m.linear);
    omega_ = sqrt(by_shape(turning, spin_speed_squared, dot(m.angular, m.angular)));
    u_ = by_shape(turning, omega_, omega_ * (values_[sweep_speed_at] * F(1 / whole_weight)));
    s_ = sqrt(v_squared_ + u_ * u_);
    over_s_ = F(1.0F) / max(s_, F(tiny));
    AEROBAKE_UNROLL
    for (std::size_t first = 16; first < row_values; first += 8) read_rows(lookup, first, values_);
  }

  AEROBAKE_INLINE V6<F> wrench(const ShapeLanes<F>& block, const TableLookup<F>& lookup, F instant_weight) {
    const V6<F> coupled = times_symmetric(values_ + coupling_at, block.motion);
    read_rows(lookup, 0, values_);
    F t_weight = s_;
    F r_weight = u_ * omega_ * over_s_;
    F c_weight = v_squared_ * over_s_;
    F coupling_weight = lookup.cross_size * over_s_;  // The baker folds the blend's constant into the coupling's scale.

    const auto manhattan =
        block.kind == by_shape(block.is_turning(), F(static_cast<float>(ShapeKind::TurningManhattanTable)),
                               F(static_cast<float>(ShapeKind::ManhattanTable)));
    if (any(manhattan)) {
      const F v = sqrt(v_squared_);
      t_weight = by_shape(manhattan, v + u_, t_weight);
      r_weight = by_shape(manhattan, omega_, r_weight);
      c_weight = by_shape(manhattan, v, c_weight);
      coupling_weight = by_shape(manhattan, F(0.0F), coupling_weight);
    }
    const F translation = lookup.translation.major * F(1 / whole_weight);
    const F spin = lookup.spin.major * F(1 / whole_weight);
    V6<F> straight = V6<F>::from(values_);
    straight.angular = straight.angular * instant_weight;
    return (straight * (t_weight * translation) - coupled * coupling_weight) +
           (V6<F>::from(values_ + spin_at) * (r_weight * spin) + V6<F>::from(values_ + cross_at) * (c_weight * spin));
  }

 private:
  F values_[row_values];
  F v_squared_, omega_, u_, s_, over_s_;
};

}  // namespace aerobake::detail
