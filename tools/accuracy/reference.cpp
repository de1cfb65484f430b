#include "accuracy/reference.hpp"

#include <random>

#include "geometry/axes.hpp"

namespace aerobake::detail {

ReferenceIntegral::ReferenceIntegral(const std::vector<Corners>& sides, const dvec3& origin, int fineness) {
  Bounds bounds;
  for (const Corners& side : sides) {
    for (const dvec3& corner : side) bounds.add(corner);
  }
  const double spacing = glm::length(bounds.size()) / fineness;
  double area = 0;
  for (const Corners& t : sides) {
    if (!(area_of(t) > 0)) continue;
    const double longest = std::max({glm::distance(t[0], t[1]), glm::distance(t[1], t[2]), glm::distance(t[2], t[0])});
    const int rows = static_cast<int>(std::ceil(longest / spacing));
    const auto add = [&](double i, double j) {
      const dvec3 position = t[0] + ((t[1] - t[0]) * i + (t[2] - t[0]) * j) / double(rows) - origin;
      samples_.push_back({position, glm::normalize(area_vector(t)), area_of(t) / (rows * rows)});
      length_ += samples_.back().area * glm::dot(position, position);
    };
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; i + j < rows; ++j) {
        add(i + 1.0 / 3, j + 1.0 / 3);
        if (i + j + 1 < rows) add(i + 2.0 / 3, j + 2.0 / 3);
      }
    }
    area += area_of(t);
  }
  length_ = std::sqrt(length_ / area);
}

Six ReferenceIntegral::wrench(const Six& motion) const {
  Six sum;
  for (const Sample& sample : samples_) {
    const dvec3 u = motion.linear + glm::cross(motion.angular, sample.position);
    const dvec3 force = sample.normal * (sample.area * glm::length(u) * glm::dot(u, sample.normal));
    sum = sum + Six{force, glm::cross(sample.position, force)};
  }
  return sum * (-double{air_density} / 2);
}

Six wrench_of(const Body& body, const Six& motion, const dvec3& center, double viscosity) {
  BodyState state;
  state.primitives.viscosity = static_cast<float>(viscosity);
  state.velocity = narrow(motion.linear);
  state.spin = narrow(motion.angular);
  state.center_of_mass_body = narrow(center);
  const Wrench wrench = compute_force(body, state);
  return {widen(wrench.force), widen(wrench.torque)};
}

RatioErrors errors_between(const std::function<Six(const Six&)>& model, const std::function<Six(const Six&)>& truth,
                           double length, int trials) {
  std::mt19937 random(5);
  std::normal_distribution<double> normal;
  const auto direction = [&] { return glm::normalize(dvec3{normal(random), normal(random), normal(random)}); };
  const auto squared = [&](const Six& w) {
    return glm::dot(w.linear, w.linear) + glm::dot(w.angular, w.angular) / (length * length);
  };

  constexpr RatioErrors speeds = {10, 10, 10, 10, 0};
  constexpr RatioErrors sweeps = {0, 3, 10, 30, 10};
  RatioErrors errors = {};
  for (std::size_t ratio = 0; ratio < errors.size(); ++ratio) {
    double size = 0;
    for (int i = 0; i < trials; ++i) {
      const Six motion = {direction() * speeds[ratio], direction() * (sweeps[ratio] / length)};
      const Six expected = truth(motion);
      errors[ratio] += squared(model(motion) - expected);
      size += squared(expected);
    }
    errors[ratio] = std::sqrt(errors[ratio] / size);
  }
  return errors;
}

RatioErrors errors_against(const Body& body, const Body& truth) {
  const dvec3 origin = widen(truth.info().origin);
  return errors_between([&](const Six& motion) { return wrench_of(body, motion, origin); },
                        [&](const Six& motion) { return wrench_of(truth, motion, origin); },
                        glm::length(widen(truth.info().size)) / 3);
}

}  // namespace aerobake::detail
