// Conversions between GLM's types and those of the bank's format.
#pragma once

#include "geometry/mesh.hpp"
#include "model/box_codec.hpp"

namespace aerobake::detail {

inline V3d stored(const dvec3& v) { return {v.x, v.y, v.z}; }
inline Symmetric3 stored(const dmat3& m) { return {{m[0][0], m[1][0], m[1][1], m[2][0], m[2][1], m[2][2]}}; }

inline dvec3 widen(const V3d& v) { return {v.x, v.y, v.z}; }
inline dmat3 widen(const Symmetric3& m) {
  const double* e = m.entries;
  return {e[0], e[1], e[3], e[1], e[2], e[4], e[3], e[4], e[5]};
}

}  // namespace aerobake::detail
