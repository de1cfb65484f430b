#include "law/calibrated.hpp"

#include <utility>
#include "geometry/directions.hpp"
#include "geometry/principal_axes.hpp"
#include "geometry/stored.hpp"
#include "law/find_wings.hpp"
#include "law/rotor.hpp"
#include "law/spin_terms.hpp"
#include "law/strip_loads.hpp"

namespace aerobake::detail {
namespace {

/// The spin terms' weights are fitted over the 150 directions of a cube map with this many cells. Chosen by trial.
constexpr int weight_fit_cells = 5;

}  // namespace

CalibratedLaw::CalibratedLaw(const Subject& subject) : subject_(subject), compactness_(compactness_of(subject)) {
  std::vector<Panel> surveyed = sample_panels(subject);
  survey_surroundings(surveyed, subject.surface);
  std::vector<bool> taken(surveyed.size());
  const auto take = [&](std::size_t i) {
    if (!taken[i]) law_panels_.push_back(law_panel(panels_.emplace_back(std::move(surveyed[i]))));
    taken[i] = true;
  };
  std::vector<ThinPart> parts = solve_sheets(surveyed);
  if (parts.empty()) parts = find_wings(surveyed, subject, compactness_);
  for (const ThinPart& part : parts) {
    const std::size_t first = panels_.size();
    for (const std::size_t i : part.panels) take(i);
    wings_.emplace_back(law_panels_.data(), first, panels_.size(), stored(part.rough_normal), part.share);
  }
  for (std::size_t i = 0; i < surveyed.size(); ++i) take(i);
  slots_ = Slots(panels_, subject.surface);
  shadows_.emplace(panels_, Span<LawPanel>{law_panels_.data(), law_panels_.size()}, subject.surface);
  parts_ = BluffParts(panels_, subject);
  munk_axis_ = munk_axis_of(subject, panels_);
}

std::vector<ThinPart> CalibratedLaw::solve_sheets(const std::vector<Panel>& panels) {
  if (!subject_.may_solve) return {};
  sheets_ = find_sheets(subject_, panels);
  std::vector<ThinPart> parts = sheet_parts(panels, sheets_.sheets);
  if (!parts.empty()) role_ = role_of_wings(subject_, sheets_.sheets, compactness_);
  if (role_ != WingRole::Plate) lattice_ = Lattice::solve(sheets_.sheets);
  if (lattice_ && role_ == WingRole::Flier) mirror_ = mirror_of(subject_);
  if (lattice_) return parts;
  if (std::exchange(role_, WingRole::Plate) != WingRole::Plate) sheets_.refusal = "its lattice is ill-conditioned";
  sheets_.sheets.clear();
  return {};
}

V6<double> CalibratedLaw::evaluate(const dvec3& direction, const LawConstants& constants, double* pressures) const {
  Shadows shadows = shadows_->along(direction);
  const LawBody body = {{law_panels_.data(), law_panels_.size()},
                        {wings_.data(), wings_.size()},
                        munk_axis_,
                        compactness_,
                        porosity_of(subject_)};
  LawFlow flow = {stored(direction), shadows.exposure.data(), shadows.cavity_length * (1 - body.porosity),
                  shadows.gaps * (1 - body.porosity) * (1 - compactness_)};
  const std::vector<BluffFlow> parts = parts_.flows(body, flow, constants);
  flow.parts = parts.data();
  relieve_plates(body, flow, constants, shadows.exposure);
  std::vector<SolvedWing> solved;
  if (lattice_) solved = lattice_loads(*lattice_, body, flow, constants);
  flow.solved = {solved.data(), solved.size()};
  const V6<double> shear = {stored(-direction * shadows.shear), stored(glm::cross(direction, shadows.shear_moment))};
  return law_wrench(body, flow, constants, pressures) + shear * (1 - body.porosity) + slots_.wrench(direction);
}

std::vector<double> CalibratedLaw::pressures(const dvec3& direction, const LawConstants& constants) const {
  std::vector<double> result(panels_.size());
  evaluate(direction, constants, result.data());
  return result;
}

Six CalibratedLaw::wrench(const dvec3& direction, const LawConstants& constants) const {
  const auto load_along = [&](const dvec3& motion) {
    const auto [linear, angular] = evaluate(motion, constants, nullptr);
    return Six{widen(linear), widen(angular)};
  };
  Six load = load_along(direction);
  if (mirror_) {
    const auto& [matrix, point] = *mirror_;
    const Six image = load_along(matrix * direction);
    const dvec3 mirrored = matrix * image.linear;
    load = (load +
            Six{mirrored, glm::cross(point, mirrored) - matrix * (image.angular - glm::cross(point, image.linear))}) *
           0.5;
  }
  const auto [force, torque] = load;
  // From the surface's coordinates to the shape's.
  const double stretch = subject_.surface.scale / subject_.measures.length;
  return Six{force, torque * stretch + glm::cross(subject_.position_of(dvec3(0)), force)} * subject_.share_of(1);
}

std::vector<Element> CalibratedLaw::elements() const {
  // The basic law's pressure is the sine itself, on either side. Each panel gets the multiple that fits best.
  std::vector<double> pushed(panels_.size());
  std::vector<double> basic(panels_.size());
  for (const auto& [direction, weight] : symmetric_directions(weight_fit_cells)) {
    const std::vector<double> pressure = pressures(direction);
    for (std::size_t i = 0; i < panels_.size(); ++i) {
      const double sine = glm::dot(panels_[i].normal, direction);
      pushed[i] += weight * pressure[i] * sine;
      basic[i] += weight * sine * sine;
    }
  }

  std::vector<Element> result;
  for (std::size_t i = 0; i < panels_.size(); ++i) {
    const Panel& panel = panels_[i];
    const double share = subject_.share_of(panel.area * panel.weight);
    const dvec3 position = subject_.position_of(panel.position);
    const auto weight = static_cast<float>(share * std::max(pushed[i] / basic[i], 0.0) / pressure_points);
    // The points have the panel's own spread, so that the spin terms do not depend on its size.
    const PrincipalAxes own = principal_axes(panel.spread);
    for (int axis = 1; axis < 3; ++axis) {
      const dvec3 reach = own.axes[axis] * std::sqrt(2 * std::max(own.values[axis], 0.0));
      for (const dvec3& point : {panel.position + reach, panel.position - reach})
        result.push_back({subject_.position_of(point), panel.normal, weight});
    }
    // Friction is the same law along each of the two tangents.
    for (const dvec3& tangent : tangents_of(panel.normal)) {
      result.push_back({position, tangent, static_cast<float>(share * reference_friction * (1 - panel.enclosure))});
    }
  }
  return result;
}

void CalibratedLaw::add_flight_terms(Aerodynamics& aerodynamics) const {
  aerodynamics.solved_wings = sheets_.sheets.size();
  aerodynamics.unsolved = sheets_.refusal;
  if (role_ == WingRole::Disc) {
    aerodynamics.idle_axis = sheets_.sheets[0].chart().normal();
    // It needs no strips, but a wing table all the same: that neither tumbles, nor has its load averaged over a turn.
    aerodynamics.rotor = Rotor{{}, aerodynamics.elements};
  }
  if (role_ != WingRole::Flier) return;
  Rotor& rotor = aerodynamics.rotor.emplace(
      Rotor{fit_strips(subject_, sheets_.sheets, *lattice_, wings_, law_panels_.data()), {}});
  double replaced = 1e-30, steepest = 0;
  for (std::size_t i = 0; i < aerodynamics.elements.size(); ++i) {
    const bool is_replaced = i / elements_per_panel < wings_.back().end && i % elements_per_panel < pressure_points;
    if (!is_replaced) rotor.bare_elements.push_back(aerodynamics.elements[i]);
    replaced += is_replaced ? double{aerodynamics.elements[i].weight} : 0;
  }
  for (std::size_t i = 0; i < strips_in_table; ++i) {
    const auto& rows = rotor.strips.rows;
    steepest +=
        double{rows[strip_row::Slope][i] + std::hypot(rows[strip_row::Slope + 3][i], rows[strip_row::Slope + 4][i])};
  }
  // The step is stable with half of the true damping.
  rotor.stiffening = std::max(0.6 * steepest / replaced, 1.0);
}

Fluid CalibratedLaw::fluid() const {
  double area = 0, thin = 0, winged = 0;
  for (const Panel& panel : panels_) {
    area += panel.area;
    thin += panel.area * panel.thinness;
  }
  for (const Wing& wing : wings_) winged += 2 * wing.area * wing.share;
  // The leaves of a crown are thin, but each is far smaller than the crown.
  const double thin_share = std::min(std::max(thin, winged) / area, 1.0) * lerp(1, 0.05, porosity_of(subject_));
  const Measures& measures = subject_.measures;
  Fluid fluid = measure_fluid({{law_panels_.data(), law_panels_.size()},
                               subject_.surface.scale,
                               Proportions(spread_of_inertia(stored(measures.inertia_per_kg))),
                               measures.volume,
                               stored(center_of_volume(measures)),
                               winged / area,
                               thin_share});
  // A wing that is solved flies at angles where friction is much of its drag.
  fluid.is_blunt = fluid.is_blunt && !lattice_;
  return fluid;
}

Aerodynamics calibrated_law(const Subject& subject) {
  const auto law = std::make_shared<const CalibratedLaw>(subject);
  Aerodynamics result = {law->elements(), [law](const dvec3& direction) { return law->wrench(direction); }};
  add_spin_terms(subject, law->panels(), law->compactness(), result);
  law->add_flight_terms(result);
  result.fluid = law->fluid();
  return result;
}

}  // namespace aerobake::detail
