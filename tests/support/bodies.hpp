// Meshes, and bodies baked from them.
#pragma once

#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "accuracy/reference.hpp"
#include "aerobake/aerobake.hpp"
#include "bank/held_bank.hpp"
#include "geometry/axes.hpp"
#include "geometry/solids.hpp"
#include "settings/settings.hpp"

namespace aerobake::detail {

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }
  /// Evenly in the exponent.
  double power(double low, double high) { return std::pow(10.0, between(low, high)); }
  std::size_t below(std::size_t count) { return engine_() % count; }
  dvec3 in_cube(double half) { return dvec3{between(-half, half), between(-half, half), between(-half, half)}; }
  dvec3 direction();
  glm::dquat rotation();

 private:
  std::mt19937 engine_;
};

Mesh box_at(const dvec3& size, const dvec3& center);
/// In the XZ plane.
Mesh sheet_mesh(double length, double width);
/// A convex splinter within a box of this size.
Mesh shard_mesh(unsigned seed, const dvec3& size);
Mesh joined(const std::vector<Mesh>& parts);
Mesh moved(Mesh mesh, const dvec3& offset);
Mesh scaled(Mesh mesh, const dvec3& factors);
Mesh turned(Mesh mesh, const glm::dquat& rotation);
Mesh inside_out(Mesh mesh);
/// Cuts each triangle into four, with no shared vertices.
Mesh subdivided(const Mesh& mesh);
std::vector<Corners> sides_of(const Mesh& mesh);

/// One mesh, baked. Unless `settings` say otherwise it is a 3-cell table under the basic law, which has closed forms.
class Baked {
 public:
  explicit Baked(const Mesh& mesh, const SettingValues& settings = {});

  const Bank& bank() const { return held_.bank(); }
  Body body() const { return bank().body(0); }
  BodyInfo info() const { return body().info(); }
  /// About the origin.
  Six wrench(const Six& motion) const { return wrench_of(body(), motion, widen(info().origin)); }
  /// The same in a fluid that gives it the Reynolds number of a body that is smaller by this factor.
  Six wrench_like_smaller(const Six& motion, double factor) const {
    return wrench_of(body(), motion, widen(info().origin), double{air_viscosity} * factor);
  }

 protected:
  explicit Baked(const std::string& bank) : held_(bank) {}

 private:
  HeldBank held_;
};

/// One mesh, baked as a user gets it: with the shipping defaults, unless `settings` say otherwise.
class DefaultBaked : public Baked {
 public:
  explicit DefaultBaked(const Mesh& mesh, const SettingValues& settings = {});
};

/// The largest difference between two bodies over the spin ratios, both moving about `truth`'s origin.
double difference(const Body& body, const Body& truth);

/// One of each kind of shape and encoding, from a chip to a ship.
const std::vector<Body>& assorted_bodies();

/// `tolerance` is absolute.
::testing::AssertionResult is_near(const dvec3& actual, const dvec3& expected, double tolerance);
inline ::testing::AssertionResult is_near(const Vec3& actual, const dvec3& expected, double tolerance) {
  return is_near(widen(actual), expected, tolerance);
}

template <class T>
bool same_bits(const T& a, const T& b) {
  return std::string_view(reinterpret_cast<const char*>(&a), sizeof a) ==
         std::string_view(reinterpret_cast<const char*>(&b), sizeof b);
}

/// The paths that this machine can run.
std::vector<SimdPath> simd_paths();

}  // namespace aerobake::detail
