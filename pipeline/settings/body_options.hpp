#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <tuple>

#include "aerobake/bake_options.hpp"

namespace aerobake::detail {

/// What one run of the baker does with OpenFOAM's cases.
struct CaseFolder {
  std::filesystem::path path;
  bool run = true;  ///< Otherwise cases without a result are only written.
  std::function<void(const std::string&)> on_progress;
};

/// The public struct is C++17, which has no defaulted comparison. The binding stops compiling when it gains a field.
inline bool operator==(const BakeOptions& a, const BakeOptions& b) {
  const auto fields = [](const BakeOptions& options) {
    const auto& [law, model, cells, precision, blend, max_error, crack, drag_scale, porosity, roughness, gas_density] =
        options;
    return std::tuple(law, model, cells, precision, blend, max_error, crack, drag_scale, porosity, roughness,
                      gas_density);
  };
  return fields(a) == fields(b);
}

/// A body's options, with those that only the command has.
struct BodyOptions : BakeOptions {
  BodyOptions(const BakeOptions& options = {}) : BakeOptions(options) {}  // NOLINT(google-explicit-constructor)

  /// Each is 0 for none. At most one of the first two is set.
  double mass = 0;
  double density = 0;
  double fall_speed = 0;
  double thickness = 0;
  bool porosity_given = false;  ///< Then the alpha of materials does not count.
  int openfoam_level = 4;
  int openfoam_iterations = 200;
  const CaseFolder* cases = nullptr;
  std::string measurements;  ///< A CSV file that replaces the law's translation terms.

  /// Measurements outrank whichever law was chosen.
  Law applied_law() const { return measurements.empty() ? law : Law::Imported; }
  bool is_measured() const { return applied_law() == Law::OpenFoam || applied_law() == Law::Imported; }

  bool operator==(const BodyOptions&) const = default;
};

}  // namespace aerobake::detail
