// A shape as plain numbers, read from a body and written as a table. All is in metres, and wrenches lack the ½ρ.
#pragma once

#include "aerobake/force.hpp"
#include "model/box_codec.hpp"
#include "shapes/matrices.hpp"

namespace aerobake::detail {

/// All of a shape but its translation terms.
struct ShapeTerms {
  V3d center = {};  ///< The middle of the surface. Everything else is about this point.
  Matrix6 damping;
  Matrix6 coupling[3];
  Symmetric3 spread;  ///< The mean of r rᵀ over the surface.
  /// The wrench of spin alone over −U K ξ. The parts that have most leverage also move fastest, so it is above 1.
  double spin_gain = 1;
  Symmetric3 lift;
  Tumble tumble;

  /// Adds another's K and coupling, through a map of wrenches and the map of points r → `arm` + `points` r.
  void add_moments(const ShapeTerms& other, const Matrix6& wrenches, const Matrix3& points, const V3d& arm,
                   double weight);
};

/// A corner of a table that is being made.
struct Corner {
  V3d direction;      ///< A unit vector.
  double distance;    ///< From the cube's centre.
  V6<double> wrench;  ///< Of moving that way at unit speed.
  Vec3 asked;         ///< A velocity for `MeshSampler::feel`,
  Wrench felt;        ///< and its answer.

  V6<double> answer() const { return {vector_of<double>(felt.force), vector_of<double>(felt.torque)}; }
};

struct CornerGrid {
  Corner* corners;
  int cells;

  std::size_t per_face() const { return face_corners(static_cast<std::size_t>(cells)); }
  Corner* begin() const { return corners; }
  Corner* end() const { return corners + 6 * per_face(); }
  /// Gives each corner its direction, and no wrench.
  void lay_out() const;
  /// One corner for each set whose directions are opposite, or with `by_axis`, differ only in their signs.
  const Corner& twin_of(const Corner& corner, bool by_axis) const;
};

using MeshForces = void (*)(const BodyBatch& batch, Strided<Vec3> force, Strided<Vec3> torque);

/// A body's mesh without its primitives, as the kernel sees it.
class MeshSampler {
 public:
  MeshSampler(const Body& body, MeshForces kernel);

  const BodyRecord& record() const { return *record_; }
  const ShapeHeader& shape() const { return *shape_; }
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
  MeshForces kernel_;
  V3d center_;
};

/// The mean of r rᵀ over a body's mass, about its centroid.
Symmetric3 mass_spread(const BodyRecord& record);
void set_mass_spread(const Symmetric3& spread, BodyRecord& record);

/// How many cells a table needs for a body of this spread, or for one that is made from this shape.
int cells_for(const Symmetric3& spread, const ShapeHeader& source);
/// Fewer for many parts, since each is sampled and shaded at every corner.
int affordable_cells(int cells, std::size_t parts);
ShapeHeader table_header(int cells);
/// Writes a turning table for the body that has `record`'s bounds. False if floats cannot hold it.
bool write_table(const ShapeTerms& terms, const CornerGrid& grid, const BodyRecord& record, void* shape);

}  // namespace aerobake::detail
