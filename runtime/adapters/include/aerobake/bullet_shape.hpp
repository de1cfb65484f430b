// What the Bullet adapter reads from a body's shape. Include bullet.hpp.
#pragma once

#include <BulletCollision/CollisionShapes/btUniformScalingShape.h>
#include <btBulletCollisionCommon.h>

#include <optional>

namespace aerobake::detail {

/// Raises `farthest` to the point of the shape, at `pose`, that lies farthest along a direction. Bullet's own bounds of
/// a turned shape are those of its turned box, and their centre is not the shape's.
inline void bullet_farthest(const btCollisionShape& shape, const btTransform& pose, const btVector3& direction,
                            bool with_hull_margin, std::optional<btVector3>& farthest) {
  const auto add = [&](const btVector3& point) {
    if (!farthest || (point - *farthest).dot(direction) > 0) farthest = point;
  };
  if (shape.isCompound()) {
    const auto& compound = static_cast<const btCompoundShape&>(shape);
    for (int i = 0; i < compound.getNumChildShapes(); ++i)
      bullet_farthest(*compound.getChildShape(i), pose * compound.getChildTransform(i), direction, with_hull_margin,
                      farthest);
  } else if (shape.isConvex()) {
    const auto& convex = static_cast<const btConvexShape&>(shape);
    const btCollisionShape* inner = shape.getShapeType() == UNIFORM_SCALING_SHAPE_PROXYTYPE
                                        ? static_cast<const btUniformScalingShape&>(shape).getChildShape()
                                        : &shape;
    // A hull's margin lies outside its points, and that of other shapes within their size.
    const bool bare = !with_hull_margin && inner->getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE;
    const btVector3 along = direction * pose.getBasis();
    add(pose * (bare ? convex.localGetSupportingVertexWithoutMargin(along) : convex.localGetSupportingVertex(along)));
  } else {
    btVector3 corners[2];
    shape.getAabb(pose, corners[0], corners[1]);
    add({corners[direction.x() > 0 ? 1 : 0].x(), corners[direction.y() > 0 ? 1 : 0].y(),
         corners[direction.z() > 0 ? 1 : 0].z()});
  }
}

/// A `btUniformScalingShape` leaves its own factor out of its local scaling.
inline btVector3 bullet_scaling(const btCollisionShape& shape) {
  const bool wrapped = shape.getShapeType() == UNIFORM_SCALING_SHAPE_PROXYTYPE;
  return shape.getLocalScaling() *
         (wrapped ? static_cast<const btUniformScalingShape&>(shape).getUniformScalingFactor() : 1);
}

}  // namespace aerobake::detail
