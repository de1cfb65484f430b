// What the bodies stage hands on: the geometry of each body of one asset.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/scene.hpp"
#include "settings/settings.hpp"

namespace aerobake::detail {

struct BodyPlan {
  std::string name;      ///< Below the asset's name; empty for the asset as a whole.
  int parent = no_node;  ///< The earlier body that it breaks from or, for a node's body, whose weight it is part of.
  Mesh mesh;             ///< In the body's frame, in metres. A coverage is below 1 only where air passes through.
  /// Multiplies each triangle's drag, where parts of one body differ. Empty if they do not.
  std::vector<float> weights;

  dmat4 rest{1};  ///< From the body's frame to the asset's.

  BodyOptions options;
  dmat3 to_node{1};                     ///< From the body's frame to that of its node, if it has one node.
  bool is_node = false;                 ///< See `Role::Node`.
  bool broken_off = false;              ///< See `Chunk::broken_off`.
  bool is_source = false;               ///< The unbroken original, which weighs what the whole does.
  bool skipped = false;                 ///< It counts in the weights and the clusters, but gets no entry in the bank.
  std::optional<double> porosity = {};  ///< The mean over its surface, once its materials are known.
};

struct AssetPlan {
  std::vector<BodyPlan> bodies;
  bool fracture_set = false;  ///< Then the first body is the intact whole, and all pieces lie below it.
  std::string split;
  std::string split_reason;
  std::vector<std::string> warnings;
  std::vector<std::string> matched_globs;  ///< The `WrittenGlob::mark` of each that matched.
};

inline double drag_factor(const BakeOptions& options) { return options.drag_scale * (1 - options.porosity); }

/// From Y up to a game's axes.
void change_axes(BodyPlan& body, const Axes& axes);

/// Decides which geometry counts and which of it forms a body. docs/how-to/prepare-assets.md has the rules.
AssetPlan plan_bodies(Scene scene, const Settings& settings);

}  // namespace aerobake::detail
