// Applies the alpha of materials, and the rules that speak of single triangles.
#pragma once

#include "bodies/plan.hpp"

namespace aerobake::detail {

/// Drops the triangles whose material a rule skips.
void drop_skipped_materials(Scene& scene, const Settings& settings);

/// Whether the node has a mesh, and its alpha hides all of it.
bool is_invisible(const Node& node, const Scene& scene, const Settings& settings);

/// The material that has over half of the mesh's area, if one does.
std::optional<std::string> main_material(const Mesh& mesh, const Scene& scene);

/// Gives a body the meshes of `nodes`, and each triangle its weight. What is cut out altogether is left out. The body
/// must have its name and its options. `alpha_counts` marks the materials whose alpha was asked for.
void assemble_surface(BodyPlan& body, const std::vector<int>& nodes, const Scene& scene, const Settings& settings,
                      std::vector<bool>& alpha_counts);

}  // namespace aerobake::detail
