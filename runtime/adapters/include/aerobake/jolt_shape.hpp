// What the Jolt adapter reads from a body's shape. Include jolt.hpp.
#pragma once

#include <Jolt/Jolt.h>  // Jolt's other headers need this one first.

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <optional>

namespace aerobake::detail {

/// The point of a convex leaf that lies farthest along a direction.
inline JPH::Vec3 jolt_farthest(const JPH::TransformedShape& leaf, JPH::Vec3Arg direction) {
  JPH::ConvexShape::SupportBuffer buffer;
  const JPH::ConvexShape::Support* support =
      static_cast<const JPH::ConvexShape&>(*leaf.mShape)
          .GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, leaf.GetShapeScale());
  return JPH::Vec3(leaf.mShapePositionCOM) +
         leaf.mShapeRotation * support->GetSupport(leaf.mShapeRotation.Conjugated() * direction);
}

class JoltSupport final : public JPH::TransformedShapeCollector {
 public:
  /// The farthest point of the shape, turned by `turn`, from its centre of mass. Nothing if it has no convex leaf.
  static std::optional<JPH::Vec3> of(const JPH::Shape& shape, JPH::QuatArg turn, JPH::Vec3Arg direction) {
    JoltSupport collector;
    collector.direction_ = direction;
    shape.TransformShape(JPH::Mat44::sRotation(turn), collector);
    return collector.farthest_;
  }

  void AddHit(const JPH::TransformedShape& leaf) override {
    if (leaf.mShape->GetType() != JPH::EShapeType::Convex) return;
    const JPH::Vec3 point = jolt_farthest(leaf, direction_);
    if (!farthest_ || (point - *farthest_).Dot(direction_) > 0) farthest_ = point;
  }

 private:
  JPH::Vec3 direction_ = JPH::Vec3::sZero();
  std::optional<JPH::Vec3> farthest_;
};

/// Jolt's own bounds of a turned shape are those of its turned box, and their centre is not the shape's.
class JoltBounds final : public JPH::TransformedShapeCollector {
 public:
  /// About the centre of mass, of the shape turned by `turn`.
  static JPH::AABox of(const JPH::Shape& shape, JPH::QuatArg turn) {
    JoltBounds collector;
    shape.TransformShape(JPH::Mat44::sRotation(turn), collector);
    return collector.box_.IsValid() ? collector.box_ : shape.GetLocalBounds();
  }

  void AddHit(const JPH::TransformedShape& leaf) override {
    if (leaf.mShape->GetType() != JPH::EShapeType::Convex) return box_.Encapsulate(leaf.GetWorldSpaceBounds());
    for (const JPH::Vec3& axis : {JPH::Vec3::sAxisX(), JPH::Vec3::sAxisY(), JPH::Vec3::sAxisZ()}) {
      for (const float side : {-1.0F, 1.0F}) box_.Encapsulate(jolt_farthest(leaf, axis * side));
    }
  }

 private:
  JPH::AABox box_;
};

/// The scales of the decorators around a shape, along the axes that `baked` turns into the body's.
inline JPH::Vec3 jolt_stretch(const JPH::Shape* shape, JPH::QuatArg baked) {
  JPH::Vec3 stretch = JPH::Vec3::sReplicate(1);
  JPH::Quat turn = baked.Conjugated();
  for (; shape->GetType() == JPH::EShapeType::Decorated;
       shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape()) {
    if (shape->GetSubType() == JPH::EShapeSubType::RotatedTranslated)
      turn = turn * static_cast<const JPH::RotatedTranslatedShape*>(shape)->GetRotation();
    if (shape->GetSubType() != JPH::EShapeSubType::Scaled) continue;
    const JPH::Mat44 axes = JPH::Mat44::sRotation(turn);
    const JPH::Vec3 scale = static_cast<const JPH::ScaledShape*>(shape)->GetScale();
    stretch *= axes.PreScaled(scale).Multiply3x3(axes.Transposed3x3()).GetDiagonal3();
  }
  return stretch;
}

/// Jolt gives a body whose inertia is below 1e-6 kg m² that of a ball of 1 m, and then a leaf cannot turn.
inline void restore_tiny_inertia(JPH::Body& body) {
  JPH::MotionProperties& motion = *body.GetMotionPropertiesUnchecked();
  const float inverse_mass = motion.GetInverseMassUnchecked();
  if (!body.IsDynamic() || !(inverse_mass > 0) ||
      motion.GetInverseInertiaDiagonal() != JPH::Vec3::sReplicate(2.5F * inverse_mass))
    return;
  JPH::MassProperties own = body.GetShape()->GetMassProperties();
  if (!(own.mMass > 0)) return;
  own.ScaleToMass(1 / inverse_mass);
  const float size = own.mInertia.GetDiagonal3().Length();
  if (!(size > 0 && size < 2e-6F)) return;
  own.ScaleToMass(own.mMass / size);
  JPH::Mat44 axes;
  JPH::Vec3 moments;
  if (own.DecomposePrincipalMomentsOfInertia(axes, moments) && moments.ReduceMin() > 0)
    motion.SetInverseInertia((moments * size).Reciprocal(), axes.GetQuaternion());
}

}  // namespace aerobake::detail
