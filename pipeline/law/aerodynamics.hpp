// What a law says about one body. Like the stored shape it is dimensionless: positions are from the origin
// in units of `Measures::length`, and areas are shares of `Measures::area`. A wrench here lacks the ½ρ.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "aerobake/bake_options.hpp"
#include "bank/strip_layout.hpp"
#include "model/box_codec.hpp"
#include "model/fluid.hpp"
#include "surface/measures.hpp"

namespace aerobake::detail {

/// A velocity and a spin, or a force and a torque.
struct Six {
  dvec3 linear{0};
  dvec3 angular{0};

  double operator[](int i) const { return i < 3 ? linear[i] : angular[i - 3]; }
  double& operator[](int i) { return i < 3 ? linear[i] : angular[i - 3]; }
  friend Six operator+(const Six& a, const Six& b) { return {a.linear + b.linear, a.angular + b.angular}; }
  friend Six operator-(const Six& a, const Six& b) { return {a.linear - b.linear, a.angular - b.angular}; }
  friend Six operator*(const Six& a, double k) { return {a.linear * k, a.angular * k}; }
  friend double dot(const Six& a, const Six& b) {
    return glm::dot(a.linear, b.linear) + glm::dot(a.angular, b.angular);
  }
};

/// Moving at u, it takes the force −weight |u| (u·n) n.
struct Element {
  glm::vec3 position;
  glm::vec3 normal;
  float weight;
};

/// At low spin the lift is (B ω)×v, where v is the velocity of the point at which it acts.
struct SpinLift {
  dmat3 tensor{0};
  dvec3 center{0};
};

/// What a wing table holds beside its grid, for a body that flies on its wings.
struct Rotor {
  StripRows strips;
  std::vector<Element> bare_elements;  ///< All but the pressure on the wings, which the strips stand for.
  /// How many times the other elements' damping the wings have below their stall, which the step must expect.
  double stiffening = 1;
};

struct Aerodynamics {
  /// The spin terms, K and the coupling are integrals over these.
  std::vector<Element> elements;
  /// The wrench of moving along a unit direction at unit speed. Empty where the elements alone give it.
  /// Safe from many threads.
  std::function<Six(const dvec3&)> translation;
  SpinLift spin_lift = {};
  /// A law without it is linear in the direction, and gets the linear kinds of shape.
  std::optional<Autorotation> autorotation = {};
  std::optional<Rotor> rotor = {};
  /// Of a flying disc. Spin about it moves no surface across the air. Zero for any other body.
  dvec3 idle_axis{0};
  std::size_t solved_wings = 0;  ///< How many wings a vortex lattice was solved for,
  std::string unsolved = {};     ///< or why none was, although there are wings.
  Fluid fluid = {};              ///< In metres, unlike the rest.
};

/// A body, as a law sees it. It must outlive the `Aerodynamics`.
struct Subject {
  const Surface& surface;
  const Measures& measures;
  const std::vector<float>& weights;  ///< For each triangle; empty if all are `uniform_weight`.
  double uniform_weight;
  bool may_solve = true;  ///< Whether it is worth a vortex lattice.

  double weight_of(const Patch& patch) const { return weights.empty() ? uniform_weight : weights[patch.triangle]; }
  /// From the surface's coordinates to the shape's.
  dvec3 position_of(const dvec3& point) const {
    return (surface.to_body(point) - measures.bounds.center()) / measures.length;
  }
  double share_of(double area) const { return area * surface.scale * surface.scale / measures.area; }
};

/// Kerner's law: every side that air can reach is an element of its own area.
Aerodynamics basic_law(const Subject& subject);

}  // namespace aerobake::detail
