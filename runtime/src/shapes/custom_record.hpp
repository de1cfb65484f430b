// What `CustomBody` stores. C programs hold its storage, so it can never grow.
#pragma once

#include "aerobake/custom_body.hpp"
#include "bank/layout.hpp"

namespace aerobake::detail {

struct CustomRecord {
  BodyRecord record = {};
  ShapeHeader shape = {};
  /// A linear box in floats, or a turning box of the least degree in 16 bits.
  unsigned char values[2 * box_values + turning_bytes + term_pairs(least_degree) * term_pair_bytes + shape_overread] =
      {};

  /// Makes it a linear box. `damping` is the lower triangle of K, in the units that `shape` gives.
  void set_damping(const double* damping);
  /// Copies it, unless a value has overflowed.
  Status store(void* storage);
};

static_assert(sizeof(CustomRecord) <= sizeof(CustomBody));

}  // namespace aerobake::detail
