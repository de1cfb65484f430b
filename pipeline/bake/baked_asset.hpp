// One input file, baked.
#pragma once

#include "bank/layout.hpp"
#include "bodies/plan.hpp"
#include "fit/error_gauge.hpp"
#include "flight/fall.hpp"
#include "surface/measures.hpp"

namespace aerobake::detail {

/// What the settings asked of a body's weight. Each is 0 where they asked nothing.
struct AskedWeight {
  double density = 0;  ///< Only where the body's mass is proportional to it.
  double fall_speed = 0;
  bool parts_differ = false;  ///< A body below it has a mass or a density of its own.

  void fields(auto& visit) { visit(density, fall_speed, parts_differ); }
};

struct BodyReport {
  std::string name;
  std::string node;  ///< The name below its asset's; empty for the asset as a whole.
  Model model = Model::Box;
  Law law = Law::Calibrated;
  std::string reason;  ///< Why it has this model.
  int cells = 0;
  int spin_cells = 0;
  std::uint64_t bytes = 0;  ///< Data that equal bodies share counts for the first of them.
  std::uint64_t triangles = 0;
  Errors errors = {};
  std::string hull = {};  ///< The mesh that a description built it on, from the description's folder.
  Descent fall = {};      ///< Its mean is 0 unless a fall speed was asked for.
  AskedWeight asked = {};

  void fields(auto& visit) {
    visit(name, node, model, law, reason, cells, spin_cells, bytes, triangles, errors, hull, fall, asked);
  }
};

struct BakedAsset {
  std::string bank;  ///< A bank of this asset alone.
  std::string split;
  std::string split_reason;
  std::vector<BodyReport> bodies;
  std::vector<std::string> warnings;
  SideFiles side_files;  ///< The batch fills these in, also for a source that fails.
  std::vector<std::string> winds = {};
  std::vector<std::string> matched_globs = {};  ///< As in `AssetPlan`.
  std::vector<std::string> notes = {};

  void fields(auto& visit) {
    visit(bank, split, split_reason, bodies, warnings, side_files, winds, matched_globs, notes);
  }
};

/// For a body that has a gas, and no volume to hold it.
std::string leak_warning(const std::string& body);

/// A warning that names a body or its node is that body's, and every warning is the asset's as a whole.
bool concerns(const std::string& warning, const BodyReport& body);

/// `shift` moves the measures of a twin to this body's place.
BodyRecord record_of(const Measures& measures, Law law, const dvec3& shift = dvec3(0));

/// Bakes the bodies in parallel. `name` is the asset's, and starts each body's.
BakedAsset bake_asset(const std::string& name, AssetPlan plan, const Settings& settings);

/// A bank whose one body, named `body`, is this mesh.
std::string bake_mesh(Mesh mesh, const BakeOptions& options);

}  // namespace aerobake::detail
