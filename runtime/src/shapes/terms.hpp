// A shape as plain numbers, read from a body and written as a table. All is in metres, and wrenches lack the ½ρ.
#pragma once

#include "model/box_codec.hpp"
#include "model/fluid.hpp"
#include "shapes/corner_grid.hpp"
#include "shapes/measures.hpp"

namespace aerobake::detail {

/// All of a shape but its translation terms.
struct ShapeTerms {
  V3d center = {};  ///< The middle of the surface. Everything else is about this point.
  Matrix6 damping;
  Matrix6 coupling[3];
  Symmetric3 spread;  ///< The mean of r rᵀ over the surface.
  /// The wrench of pure spin over its linear estimate. It is above 1, since the parts with most leverage move fastest.
  double spin_gain = 1;
  Symmetric3 lift;
  Autorotation autorotation;
  Fluid fluid;  ///< About the body's origin.

  /// Adds another's K and coupling, through a map of wrenches and the map of points r → `arm` + `points` r.
  /// Returns the mapped K.
  Matrix6 add_moments(const ShapeTerms& other, const Matrix6& wrenches, const Matrix3& points, const V3d& arm,
                      double weight);
};

/// That estimate: K times the surface's root-mean-square speed, under a unit spin about each axis, summed.
double linear_spin_torque(const Matrix6& damping, const Symmetric3& spread);

/// A body's mesh without its primitives, as the kernel sees it.
class MeshSampler {
 public:
  explicit MeshSampler(const Body& body);

  const BodyRecord& record() const { return *record_; }
  const ShapeHeader& shape() const { return *shape_; }
  Fluid fluid() const;
  const V3d& center() const { return center_; }
  /// Whether it stalls and tumbles, or is linear as under the basic law.
  bool is_calibrated() const { return record_->law != Law::Basic && traits_of(shape_->kind).turning; }
  /// Turns each corner's `asked` into its `felt`, about the centre.
  void feel(Corner* corners, std::size_t count, bool as_spin = false) const;
  Matrix6 damping() const;
  Symmetric3 lift() const;
  /// `stand_in` supplies what the shape does not hold: a box's coupling, and a linear kind's spread.
  ShapeTerms terms(const ShapeTerms& stand_in) const;

 private:
  const BodyRecord* record_;
  const ShapeHeader* shape_;
  V3d center_;
};

/// How many cells a table needs for a body of this spread, or for one that is made from this shape.
int cells_for(const Symmetric3& spread, const ShapeHeader& source);
/// Fewer for many parts, since each is sampled and shaded at every corner.
int affordable_cells(int cells, std::size_t parts);
ShapeHeader table_header(int cells);
/// Writes a turning table for the body that has `record`'s bounds. False if floats cannot hold it.
bool write_table(const ShapeTerms& terms, const CornerGrid& grid, const BodyRecord& record, void* shape);

}  // namespace aerobake::detail
