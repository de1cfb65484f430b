#pragma once

#include "bodies/plan.hpp"

namespace aerobake::detail {

/// Warns of a suspect unit, of stray geometry and of precision lost far from the origin.
/// `one_body` says that the nodes are summed, so that a stray node harms the rest.
void warn_of_odd_geometry(const Scene& scene, const Settings& settings, bool one_body,
                          std::vector<std::string>& warnings);

/// `owner` has its collision shapes, which stand for a mesh with these bounds.
void warn_of_misfit_collider(const Node& owner, const Bounds& mesh, std::vector<std::string>& warnings);

/// Warns of each cut-out material that `used` marks and whose texture could not be read.
void warn_of_lost_textures(const Scene& scene, const std::vector<bool>& used, std::vector<std::string>& warnings);

void warn_of_lost_pieces(const std::vector<std::string>& names, std::vector<std::string>& warnings);

}  // namespace aerobake::detail
