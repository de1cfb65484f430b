// A body with other lengths along its axes.
#pragma once

#include "shapes/terms.hpp"

namespace aerobake::detail {

/// The measures after a stretch, but for the area, which is right only where the factors are equal in size.
BodyRecord stretched_record(const BodyRecord& record, const V3d& stretch);

/// Copies a shape, mirrored along the axes whose factor is negative, and scaled by `size`. Nothing is rounded but its
/// area and length.
void write_similar(const ShapeHeader& shape, const V3d& stretch, double size, void* copy);

/// Fills the grid's wrenches for factors above zero, and corrects the area of the stretched record.
ShapeTerms stretch_terms(const MeshSampler& mesh, const V3d& factors, const CornerGrid& grid, BodyRecord& stretched);

}  // namespace aerobake::detail
