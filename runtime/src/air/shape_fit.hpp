// Finds how a baked body lies in its engine's shape, from their bounding boxes.
#pragma once

#include "air/state.hpp"

namespace aerobake::detail {

struct ShapeFit {
  Quat rotation;      ///< From the baked axes to the engine body's.
  V3f stretch;        ///< Along the baked axes.
  EngineShape shape;  ///< In the baked axes.
};

/// Gives `ShapeMismatch` where the body is plainly turned or scaled wrongly, and the request does not say how it lies.
Status fit_to_shape(const Engine& engine, EngineHandle handle, const BodyInfo& info, const Request& request,
                    ShapeFit& fit);

/// The stretch of a body whose engine's shape has changed from the request's to `now`.
V3f followed_stretch(const Request& request, const Vec3& baked_size, const EngineShape& now);

}  // namespace aerobake::detail
