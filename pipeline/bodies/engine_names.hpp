#pragma once

#include "bodies/plan.hpp"

namespace aerobake::detail {

/// What an engine's editor shows for a node of this name.
std::string engine_name(std::string_view name, Names engine);

/// Sets each node's `numbered_name`. Godot tells all of a file's nodes apart, with a mesh or without, so the scene must
/// still be as it was read.
void number_nodes_as_godot(Scene& scene);

/// Renames the bodies as `engine` would, and tells equal names apart in the file's order.
void name_bodies(std::vector<BodyPlan>& bodies, Names engine);

}  // namespace aerobake::detail
