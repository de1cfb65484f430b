// What each kind turns a description into a stored volume with.
#pragma once

#include "bank/wind_layout.hpp"
#include "math/axis_map.hpp"
#include "math/plain.hpp"
#include "wind/curve.hpp"

namespace aerobake::detail {

struct Encoder {
  const Allocator& allocator;
  AxisMap axes;
  void* spare = nullptr;  ///< Memory that is large enough, to use instead of allocating.

  /// Allocates a volume with room for `count` items, and zeros all but its header. Null if memory runs out.
  /// `position` is in the field's axes.
  Volume* start(WindKind kind, std::size_t count, const Position& position, float falloff) const;
};

template <class Data>
Data& data_in(Volume* volume) {
  return const_cast<Data&>(data_of<Data>(*volume));
}

template <class Item, class Data>
Item* items_in(Data& data) {
  return const_cast<Item*>(items_after<Item>(data));
}

/// Grows the bounds, which always hold the volume's position, around a ball.
void include(Volume* volume, const V3f& center, float radius);
/// The bounds of a storm or a tornado, which fades out below its base.
void bound_column(Volume* volume, float radius, float height);

std::size_t knot_count(const Curve& curve);
void write_knots(const Curve& curve, float scale, Knot* knots);

/// Each kind's own. The description has passed its check.
#define AEROBAKE_KIND(Kind, word) Volume* encode(const Kind&, const Encoder& encoder);
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

}  // namespace aerobake::detail
