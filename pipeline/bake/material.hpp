// How much material one body has, and where.
#pragma once

#include "bank/bank_contents.hpp"
#include "surface/measures.hpp"

namespace aerobake::detail {

/// The mass that a record's centroid and inertia describe.
Moments moments_of(const BodyRecord& record, double mass);
void set_moments(BodyRecord& record, const Moments& moments);

/// For a body of which only its record is known.
Bulk bulk_of(const BodyRecord& record);

/// Whether much of the surface encloses nothing.
bool is_open(const Bulk& bulk);

/// With cubic metres for its mass. With a `thickness`, that is the wall of what is closed, and the sheets. Without,
/// it is what is enclosed, less any hollow that the mesh's separate solids leave between them.
Moments material_of(const Bulk& bulk, const Mesh& mesh, double thickness);

}  // namespace aerobake::detail
