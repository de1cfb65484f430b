// The calibrated law of model/law.hpp, on the panels of a mesh. docs/theory/aerodynamics.md explains it, and
// docs/theory/validation.md gives its sources and errors.
#pragma once

#include "law/find_wings.hpp"
#include "law/lattice.hpp"
#include "law/parts.hpp"
#include "law/shadow.hpp"
#include "law/slots.hpp"
#include "law/wing_role.hpp"

namespace aerobake::detail {

class CalibratedLaw {
 public:
  explicit CalibratedLaw(const Subject& subject);

  const std::vector<Panel>& panels() const { return panels_; }
  const std::vector<Wing>& wings() const { return wings_; }
  double compactness() const { return compactness_; }

  /// Each panel's pressure when the body moves along `direction`, above that in its wake. So a flat panel
  /// that faces away has none, and neither has one in another's shadow.
  std::vector<double> pressures(const dvec3& direction, const LawConstants& constants = {}) const;

  /// Pressure and friction together, in the terms of `Aerodynamics`.
  Six wrench(const dvec3& direction, const LawConstants& constants = {}) const;

  /// Elements that give, on average over all directions, what the law gives.
  std::vector<Element> elements() const;
  /// What the lattice adds to them, and to the spin terms.
  void add_flight_terms(Aerodynamics& aerodynamics) const;

  /// How its drag follows the Reynolds number, and the air that it carries.
  Fluid fluid() const;

 private:
  /// The panels of each sheet, if there are sheets and their lattice can be solved.
  std::vector<ThinPart> solve_sheets(const std::vector<Panel>& panels);
  /// In the surface's coordinates.
  V6<double> evaluate(const dvec3& direction, const LawConstants& constants, double* pressures) const;

  Subject subject_;
  double compactness_;
  std::vector<Panel> panels_;  ///< Those of the wings come first.
  std::vector<LawPanel> law_panels_;
  std::vector<Wing> wings_;
  FoundSheets sheets_;  ///< If there are any, they are the wings, and the lattice is solved.
  std::optional<Lattice> lattice_;
  WingRole role_ = WingRole::Plate;
  std::optional<Mirror> mirror_;
  std::optional<ShadowMap> shadows_;
  BluffParts parts_;
  Slots slots_;
  V3d munk_axis_ = {};
};

Aerodynamics calibrated_law(const Subject& subject);

}  // namespace aerobake::detail
