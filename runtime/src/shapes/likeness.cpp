#include "shapes/likeness.hpp"

#include <algorithm>

#include "math/exact.hpp"
#include "math/sphere_rule.hpp"

namespace aerobake::detail {
namespace {

// These were chosen by trial.

/// By a body's volume over that of the box that has its inertia.
constexpr Interval solid_by_fill = {0.4, 0.85};
/// A ball's force and a rock's differ mostly in size, so the weights are drawn toward the sum that the drag scale
/// gives.
constexpr double pull_of_sum = 0.1;
/// A turning box's force is too smooth to tell a cube from a rock, so an area unlike the body's is penalised.
constexpr double cost_of_area = 0.3;
/// A solid with less than this share of the weight is dropped, to save time.
constexpr double least_weight = 0.12;
constexpr int fit_rounds = 200;

/// Pairs of opposite directions.
constexpr std::size_t probe_count = SphereRule::size / 2;

/// Least squares with no weight below zero, by descent along each in turn. The last column is the right-hand side.
void fit_weights(const double (&products)[solid_count][solid_count + 1], double* weights) {
  for (int step = 0; step < fit_rounds * solid_count; ++step) {
    const int i = step % solid_count;
    double rest = products[i][solid_count];
    for (int j = 0; j < solid_count; ++j) rest -= products[i][j] * weights[j];
    weights[i] = products[i][i] > 0 ? std::max(weights[i] + rest / products[i][i], 0.0) : 0;
  }
}

/// A solid's spin lift follows from its measures and its drag scale alone, so the drag scale can be read from it.
double drag_scale_of(const MeshSampler& mesh, const Proportions& proportions) {
  const BodyRecord& record = mesh.record();
  const double own = mesh.lift().trace();
  const double plain = compact_lift({proportions, record.volume, record.area, {}, {}}).trace();
  return own > 0 && plain > 0 ? own / plain : 1;
}

}  // namespace

Likeness likeness_of(const MeshSampler& mesh, const Matrix3& reaches, bool any_solid) {
  // The rule is turned off the axes, where a box's force has its creases.
  const SphereRule rule;
  const Matrix3 askew = Matrix3::of({1, 2, 3, 8});
  Corner probes[2 * probe_count] = {};
  Corner* next = probes;
  for (const V3d& direction : rule.directions) {
    if (!SphereRule::leads(direction)) continue;
    next[probe_count].asked = to_vec3(askew.times(direction * -1.0));
    next++->asked = to_vec3(askew.times(direction));
  }
  mesh.feel(probes, 2 * probe_count);

  const Proportions proportions(mass_spread(mesh.record()));
  const double* edges = proportions.edges;
  const double fill = double{mesh.record().volume} / (edges[0] * edges[1] * edges[2]);
  Likeness likeness = {{}, Solid::Box, smooth_step(fill, solid_by_fill), 0};

  // Under the basic law every force is linear in the direction, so it cannot distinguish the solids.
  const bool calibrated = mesh.is_calibrated();
  any_solid &= calibrated;
  V3f forces[solid_count + 1][probe_count] = {};
  double misses[solid_count] = {};
  const double unit = 1 / double{mesh.shape().area};
  for (int i = 0; i < solid_count; ++i) {
    if (!any_solid && static_cast<Solid>(i) != Solid::Box) continue;
    const StandIn stand_in(static_cast<Solid>(i), reaches, calibrated);
    misses[i] = std::abs(double{mesh.record().area} / stand_in.body().area - 1);
    for (std::size_t k = 0; k < probe_count; ++k)
      forces[i][k] = vector_of<float>(stand_in.wrench(vector_of<double>(probes[k].asked)).linear * unit);
  }
  double own = 0;
  for (std::size_t k = 0; k < probe_count; ++k) {
    forces[solid_count][k] =
        vector_of<float>((probes[k].answer() - probes[k + probe_count].answer()).linear * (unit / 2));
    own += double{dot(forces[solid_count][k], forces[solid_count][k])};
  }

  const double sum = 1 + (drag_scale_of(mesh, proportions) - 1) * likeness.solidity;
  const double prior = any_solid ? own * likeness.solidity / (sum * sum) : 0;
  const double least_miss = *std::min_element(misses, misses + solid_count);
  double products[solid_count][solid_count + 1] = {};
  for (int i = 0; i < solid_count; ++i) {
    for (int j = 0; j <= solid_count; ++j) {
      products[i][j] = prior * pull_of_sum * (j == solid_count ? sum : 1);
      for (std::size_t k = 0; k < probe_count; ++k) products[i][j] += double{dot(forces[i][k], forces[j][k])};
    }
    products[i][solid_count] -= prior * sum * cost_of_area * (misses[i] * misses[i] - least_miss * least_miss);
  }
  fit_weights(products, likeness.weights);
  double total = 0;
  for (const double weight : likeness.weights) total += weight;
  for (int i = 0; i < solid_count; ++i) products[i][i] *= likeness.weights[i] < least_weight * total ? 0 : 1;
  fit_weights(products, likeness.weights);
  if (total > 0)
    likeness.nearest =
        static_cast<Solid>(std::max_element(likeness.weights, likeness.weights + solid_count) - likeness.weights);
  double explained = 0;
  for (int i = 0; i < solid_count; ++i) explained += likeness.weights[i] * products[i][solid_count];
  likeness.miss = std::sqrt(clamped(1 - explained / own, 0.0, 1.0));
  return likeness;
}

}  // namespace aerobake::detail
