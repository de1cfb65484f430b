// A `FluidRecord` as plain numbers. The baker and bodies that are made at run time measure and store it alike.
#pragma once

#include "bank/layout.hpp"
#include "model/compact.hpp"
#include "model/law.hpp"
#include "model/reynolds.hpp"

namespace aerobake::detail {

/// Carried air starts to count where it weighs this share of the body's mass, and counts fully from twice that.
constexpr float light_from = 0.03F;

/// In metres.
struct Fluid {
  double area = 0;  ///< Times any drag scale.
  double run = 0, longest_run = 0;
  Symmetric3 normals = {}, roundness = {};
  double roughness = ordinary_roughness;
  bool is_blunt = false;  ///< It has sharp edges, and far more pressure than friction from every side.

  double added = 0, turning = 1;
  double volume = 0;
  V3d center = {};  ///< From the body's origin.
  double gas_density = ambient_gas;

  bool has_gas() const { return gas_density >= 0; }
  /// As a drag scale does at run time. It makes a body carry less air, but never more.
  void scale_drag(double factor) {
    area *= factor;
    added *= min(factor, 1.0);
    volume *= has_gas() ? 1 : min(factor, 1.0);
  }
  bool is_idle() const { return !(area > 0 || volume > 0 || added > 0); }
};

/// A body as `measure_fluid` needs it, in metres.
struct FluidSource {
  Span<LawPanel> panels;
  double panel_unit;  ///< The metres in the panels' own unit of length.
  Proportions proportions;
  double volume;
  V3d center;
  double wing_share;          ///< Of its area.
  double thin_share;          ///< Likewise, with plates that are no wings.
  double full_roundness = 1;  ///< What its panels have on a ball.
};

Fluid measure_fluid(const FluidSource& body);

/// Joins parts that are already in one frame. If any has a gas, the sum has the buoyancy of those that do.
class FluidSum {
 public:
  /// The air reaches `open_share` of the part.
  void add(const Fluid& part, double open_share = 1);
  Fluid sum() const;

 private:
  Fluid sum_;  ///< Its means are still sums.
  double gas_volume_ = 0, gas_mass_ = 0, largest_area_ = 0;
  V3d gas_moment_ = {};
};

FluidRecord encode_fluid(const Fluid& fluid, const ShapeHeader& shape);
Fluid decode_fluid(const FluidRecord& record, const ShapeHeader& shape);

}  // namespace aerobake::detail
