// Several bodies as one. The parts here have no stretch.
#pragma once

#include "aerobake/derived_body.hpp"
#include "shapes/shade.hpp"
#include "shapes/terms.hpp"

namespace aerobake::detail {

/// The measures of the parts together. The area still holds the faces that they cover.
BodyRecord joined_record(Span<Part> parts);

/// Fills the grid's wrenches, and takes the covered faces from the record's area. Every part has a mesh, and `boxes`
/// has room for one each.
ShapeTerms join_terms(Span<Part> parts, MeshForces kernel, ShadingBox* boxes, const CornerGrid& grid,
                      BodyRecord& joined);

}  // namespace aerobake::detail
