// The two places in which a `CustomBody` keeps its body.
#pragma once

#include <atomic>

#include "aerobake/custom_body.hpp"
#include "bank/layout.hpp"

namespace aerobake {

/// The head of an allocation. It is followed by the shape and any primitives, and none of them changes.
struct CustomBody::Shared {
  std::atomic<std::uint32_t> owners{1};
  detail::BodyRecord record;
  detail::FluidRecord fluid;
};

namespace detail {

/// Inside the object.
struct CustomRecord {
  BodyRecord record = {};
  FluidRecord fluid = {};
  ShapeHeader shape = {};
  /// A linear box in floats, or a turning box of the least degree in 16 bits.
  unsigned char values[2 * box_values + turning_bytes + term_pairs(least_degree) * term_pair_bytes + shape_overread] =
      {};

  /// Makes it a linear box. `damping` is the lower triangle of K, in the units that `shape` gives.
  void set_damping(const double* damping);
};

}  // namespace detail
}  // namespace aerobake
