#pragma once

#include <optional>
#include <stdexcept>

#include "aerobake/kinds.hpp"

namespace aerobake {

enum class ModelChoice {
  Auto = 0,  ///< A table, except for pieces that are small or that a box fits well.
  Table = 1,
  Box = 2,
};

/// How one body is baked. The fields mirror the settings of docs/reference/configuration.md.
struct BakeOptions {
  Law law = Law::Calibrated;  ///< `BankBuilder` takes this or `Law::Basic`.
  ModelChoice model = ModelChoice::Auto;
  int cells = 0;       ///< Along a cube-map face, 1 to 16; 0 takes the fewest that meet `max_error`.
  int precision = 16;  ///< Bits per stored value, 16 or 32.
  Blend blend = Blend::Euclid;
  double max_error = 0.02;
  double crack = 0.005;  ///< Gaps narrower than this share of the body's longest side let no air in.
  double drag_scale = 1;
  double porosity = 0;  ///< The open share of a surface that is modelled as solid, such as a fence.
  /// Metres of sand-like roughness; 0 is polished. By default the skin is smooth, with the seams of ordinary things.
  std::optional<double> roughness = std::nullopt;
  /// Kilograms in a cubic metre of the gas inside, which gives buoyancy. By default that is the air around it.
  std::optional<double> gas_density = std::nullopt;
};

/// Bad geometry or options. The text names the cause and the remedy.
class BakeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace aerobake
