// The settings mass, density and thickness.
#pragma once

#include <span>

#include "bake/material.hpp"
#include "bodies/plan.hpp"

namespace aerobake::detail {

/// Gives each body its mass, and moves its centroid and inertia to where that mass lies. With `shared`, a body weighs
/// what the bodies below it do, and those without a weight of their own share its `mass` by their material.
/// Also warns of pieces that have lost much of their surface, and fails if a fall speed lacks a mass.
void weigh(std::span<BodyEntry> entries, std::span<const BodyPlan> plans, std::span<const Bulk> bulks, bool shared,
           std::vector<std::string>& warnings);

}  // namespace aerobake::detail
