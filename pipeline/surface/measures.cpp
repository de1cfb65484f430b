#include "surface/measures.hpp"

#include <algorithm>

#include "geometry/principal_axes.hpp"

namespace aerobake::detail {
namespace {

double trace_of(const dmat3& m) { return m[0][0] + m[1][1] + m[2][2]; }

}  // namespace

Moments Moments::placed(const dmat4& place) const {
  const dmat3 linear(place);
  const dvec3 shift(place[3]);
  const dvec3 turned = linear * first;
  return {mass, turned + shift * mass,
          linear * second * glm::transpose(linear) + glm::outerProduct(turned + shift * mass, shift) +
              glm::outerProduct(shift, turned)};
}

dmat3 inertia_of_spread(const dmat3& spread) { return dmat3(trace_of(spread)) - spread; }

dvec3 center_of_volume(const Measures& measures) {
  return (measures.volume > 0 ? measures.bulk.solid.center() : measures.middle) - measures.bounds.center();
}

Measures measure(const Surface& surface) {
  Moments skin;
  Moments sheets;
  Moments closed;
  Moments solid;
  double uncertain_volume = 0;
  Bounds bounds;
  for (const Patch& patch : surface.patches) {
    const Corners& t = patch.corners;
    const dvec3 outward = area_vector(t);
    const double area = glm::length(outward);
    const Moments face = {area, center_of(t) * area, second_moment(t)};
    skin.add(face, patch.two_sided ? 2 : 1);
    for (const dvec3& corner : t) bounds.add(corner);
    if (const double coverage = surface.mesh.finish(patch.triangle).coverage; patch.two_sided || coverage < 1) {
      sheets.add(face, coverage);
    } else if (area > 0) {
      closed.add(face, 1);
      // The cone from zero to the face. Over a closed surface, what lies outside cancels.
      const double height = glm::dot(outward, t[0]) / area;
      solid.add({face.mass / 3, face.first / 4.0, face.second / 5.0}, height);
      uncertain_volume += std::abs(height) * area / 3;
    }
  }

  // Where sheets touch or nearly touch, one-sided patches enclose next to nothing, and their sum is noise.
  const bool encloses = solid.mass > (sheets.mass > 0.25 * skin.mass ? 0.02 : 1e-9) * uncertain_volume &&
                        solid.mass > 1e-6 * skin.mass && largest(glm::abs(solid.center())) < 0.5 &&
                        principal_axes(solid.spread()).values[0] > -1e-4;
  Moments body = encloses ? solid : skin;
  if (encloses) body.add(sheets, sheet_thickness);

  const double scale = surface.scale;
  const dvec3 offset = skin.center() - bounds.center();
  Measures measures;
  measures.bounds = {surface.to_body(bounds.low), surface.to_body(bounds.high)};
  measures.area = skin.mass * scale * scale;
  measures.volume = encloses ? solid.mass * scale * scale * scale : 0;
  measures.centroid = surface.to_body(body.center());
  measures.middle = surface.to_body(skin.center());
  measures.inertia_per_kg = inertia_of_spread(body.spread()) * (scale * scale);
  measures.length = std::sqrt(trace_of(skin.spread()) + glm::dot(offset, offset)) * scale;

  dmat4 to_body = dmat4(dmat3(scale));
  to_body[3] = glm::dvec4(surface.center, 1);
  Bulk& bulk = measures.bulk;
  bulk.sheets.add(sheets.placed(to_body), scale * scale);
  (encloses ? bulk.skin : bulk.sheets).add(closed.placed(to_body), (encloses ? 1 : 0.5) * scale * scale);
  if (encloses) bulk.solid.add(solid.placed(to_body), scale * scale * scale);
  return measures;
}

}  // namespace aerobake::detail
