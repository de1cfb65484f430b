#pragma once

#include "import/gltf_document.hpp"
#include "import/gltf_materials.hpp"

namespace aerobake::detail {

/// All primitives of `node`'s mesh, morphed by its default weights. `joints` holds each joint's pose for a
/// skinned mesh, which then comes back posed, with `bones` indexing `joints`. A collider is read without `materials`.
RawMesh read_gltf_mesh(GltfDocument& document, const Json& node, const std::vector<dmat4>& joints,
                       const SceneBuilder& builder, GltfMaterials* materials = nullptr);

/// The triangles that the accessors of `node`'s mesh announce. Reads no buffer.
std::uint64_t count_gltf_triangles(const GltfDocument& document, const Json& node);

}  // namespace aerobake::detail
