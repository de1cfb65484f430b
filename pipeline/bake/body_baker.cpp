#include "bake/body_baker.hpp"

#include "base/failure.hpp"
#include "base/files.hpp"
#include "geometry/stored.hpp"
#include "law/calibrated.hpp"
#include "law/plausibility.hpp"
#include "measured/openfoam.hpp"

namespace aerobake::detail {
namespace {

/// A piece flies as its table would while its box holds the force and torque of straight flight within this share.
constexpr double tolerable_box_error = 0.2;

Leaf leaf_of(const Surface& surface, double drag) {
  Leaf leaf;
  leaf.drag = drag;
  for (const Patch& patch : surface.patches) {
    if (!(area_of(patch.corners) > 1e-9)) continue;
    const auto first = static_cast<std::uint32_t>(leaf.mesh.vertices.size());
    for (const dvec3& corner : patch.corners) leaf.mesh.vertices.push_back(surface.to_body(corner));
    leaf.mesh.triangles.push_back({first, first + 1, first + 2});
    leaf.two_sided.push_back(patch.two_sided);
  }
  return leaf;
}

Aerodynamics apply_law(const Subject& subject, const BodyOptions& options) {
  switch (options.applied_law()) {
    case Law::Basic:
      return basic_law(subject);
    case Law::Calibrated:
      return calibrated_law(subject);
    case Law::OpenFoam:
      return measured_law(subject, measure_with_openfoam(subject, options));
    case Law::Imported:
      return within(display_path(options.measurements),
                    [&] { return measured_law(subject, parse_measurements(read_file(options.measurements))); });
    case Law::Authored:
      break;
  }
  fail("its law does not apply to a mesh; choose the basic or the calibrated law");
}

/// Whether to fit tables too, and why.
std::pair<bool, std::string> wants_table(const BodyOptions& options, const BodyRole& role, const Aerodynamics& law,
                                         const Errors& box) {
  if (options.model != ModelChoice::Auto) return {options.model == ModelChoice::Table, "asked for"};
  if (options.is_measured()) return {true, "only a table can hold what was measured"};
  if (!role.piece) return {true, "a whole object"};
  if (law.rotor) return {true, "it flies on its wings"};
  // A budget has bytes to spend on the spin terms too.
  const double box_error = role.budgeted ? worst(box) : box.front();
  if (box_error <= (role.budgeted ? options.max_error : tolerable_box_error)) return {false, "it flies alike as a box"};
  return {true, fmt::format("a box would err by {:.0f}%", 100 * box_error)};
}

std::string remark_on_wings(const Aerodynamics& law, bool is_table) {
  if (!law.unsolved.empty()) return "; its wings follow formulas, since " + law.unsolved;
  if (law.solved_wings == 0) return "";
  return fmt::format("; {} solved by a vortex lattice{}",
                     law.solved_wings == 1 ? "1 wing" : fmt::format("{} wings", law.solved_wings),
                     law.rotor && law.idle_axis == dvec3(0) && is_table ? ", and kept as strips" : "");
}

}  // namespace

std::vector<BodyRole> roles_in(const AssetPlan& plan) {
  const bool several = std::ranges::count(plan.bodies, false, &BodyPlan::is_node) > 1;
  std::vector<BodyRole> roles(plan.bodies.size());
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const BodyPlan& body = plan.bodies[i];
    roles[i].piece = body.is_node || (several && !body.name.empty());
    roles[i].leaf = plan.fracture_set && !body.is_node;
  }
  return roles;
}

bool is_debris(const BodyRole& role, const Surface& surface) { return role.piece && (role.leaf || !surface.probe); }

BakedBody bake_body(const BodyPlan& plan, const BodyRole& role) {
  const Surface surface = find_surface(plan.mesh, plan.options.crack);
  BakedBody body;
  body.measures = measure(surface);
  if (!(surface.scale > 1e-9 && surface.scale < 1e7)) {
    fail("it is {:.3g} m across, which no bank can hold; set the right --unit or --scale", surface.scale);
  }

  const Subject subject = {surface, body.measures, plan.weights, drag_factor(plan.options), !is_debris(role, surface)};
  const Aerodynamics aerodynamics = apply_law(subject, plan.options);
  body.fluid = aerodynamics.fluid;
  body.fluid.center = stored(center_of_volume(body.measures));
  body.fluid.roughness = plan.options.roughness.value_or(ordinary_roughness);
  // Within a drag crisis no speed of fall is steady, so a body that is given one has none.
  if (plan.options.fall_speed > 0) body.fluid.roundness = {};
  if (plan.options.gas_density) {
    body.fluid.volume = body.measures.volume;
    body.fluid.gas_density = *plan.options.gas_density;
  }
  // Pieces come by the dozen and tumble, so their tables may be coarser.
  BodyOptions options = plan.options;
  if (role.piece) options.max_error *= 2;
  if (role.budgeted && aerodynamics.autorotation) {
    // The least that a body can take of a budget is a linear kind.
    Fitter linear({aerodynamics.elements, aerodynamics.translation, aerodynamics.spin_lift}, body.measures, options);
    body.fits = {options.model == ModelChoice::Table ? linear.coarsest_table() : linear.boxes(false).back()};
  }
  double scaled_area = 0;
  for (const Patch& patch : surface.patches)
    scaled_area += subject.share_of(patch.wetted_area()) * subject.weight_of(patch);
  if (options.applied_law() == Law::Calibrated && surface.probe && scaled_area > 0)
    body.drag_over_silhouette = drag_over_silhouette(subject, aerodynamics, scaled_area);
  Fitter fitter(aerodynamics, body.measures, options);
  body.drag_area = fitter.drag_area();
  if (options.model != ModelChoice::Table) {
    for (Fit& fit : fitter.boxes(role.budgeted)) body.fits.push_back(std::move(fit));
  }

  bool table = false;
  std::tie(table, body.reason) =
      wants_table(options, role, aerodynamics, body.fits.empty() ? Errors() : body.fits.back().errors);
  body.reason += remark_on_wings(aerodynamics, table);
  if (table) {
    for (Fit& fit : aerodynamics.rotor ? fitter.wing_tables(aerodynamics, body.measures, options) : fitter.tables())
      body.fits.push_back(std::move(fit));
  }
  body.facet_drag = role.sided_facets ? scaled_area : body.drag_area / body.measures.area;
  if (role.leaf) body.leaf = leaf_of(surface, body.facet_drag);
  return body;
}

}  // namespace aerobake::detail
