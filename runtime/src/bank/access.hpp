// The library's own way into its handles.
#pragma once

#include "aerobake/wind.hpp"
#include "bank/primitive_layout.hpp"
#include "core/compiler.hpp"

namespace aerobake::detail {

/// Indexed by a body's `up_axis`.
static constexpr Vec3 up_vectors[] = {{0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};

/// The authored Y is the axis that `axes` numbers 2.
static inline int up_axis_of(const Axes& axes) {
  for (int i = 0; i < 3; ++i) {
    const std::int8_t authored = axes[static_cast<std::size_t>((i + 1) % 3)];
    if (authored == 2 || authored == -2) return 2 * i + (authored < 0 ? 1 : 0);
  }
  return 0;
}

struct Access {
  static AEROBAKE_INLINE const BodyRecord* record(const Body& body) { return body.record_; }
  static AEROBAKE_INLINE const ShapeHeader* shape(const Body& body) { return body.shape_; }
  static const FluidRecord& fluid(const Body& body) { return fluid_of(*body.record_, *body.shape_); }
  /// An empty list for a body that has none.
  static const PrimitiveList& primitives(const Body& body) {
    static constexpr PrimitiveList none = {};
    return body && body.record_->has_primitives != 0 ? primitives_after(*body.shape_) : none;
  }

  static const WindState* state(const WindField& field) { return field.state_; }
  static const Axes& axes(const WindField& field) { return field.axes_; }
  static Span<Focus> foci(const WindField& field) { return {field.foci(), field.focus_count_}; }

  static int up_axis(const Body& body) { return body.up_axis_; }

  static Body make_body(const BodyRecord* record, const void* shape, int up_axis = 0, const char* name = "",
                        std::uint32_t index = no_body) {
    Body body;
    body.record_ = record;
    body.shape_ = static_cast<const ShapeHeader*>(shape);
    body.name_ = name;
    body.index_ = index;
    body.up_axis_ = up_axis;
    return body;
  }
};

}  // namespace aerobake::detail
