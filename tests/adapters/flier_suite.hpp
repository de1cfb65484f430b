// Bodies that fly on their wings, baked from meshes alone.
#pragma once

#include "adapters/in_engine.hpp"
#include "bodies/plan.hpp"
#include "import/import.hpp"

namespace aerobake::detail {

template <class Rig>
class Flier : public InEngine<Rig> {
 protected:
  /// The engine's body is a box with the mesh's moments of inertia, whose principal axes must be its own.
  typename Rig::Handle add(const Baked& baked, double mass, const dvec3& position) {
    const Inertia i = baked.info().inertia_per_kg;
    const dvec3 size = glm::sqrt(6.0 * dvec3(i.yy + i.zz - i.xx, i.zz + i.xx - i.yy, i.xx + i.yy - i.zz));
    const auto handle = this->rig_.add(size, mass, position);
    AttachOptions options;
    options.center_of_mass_body = baked.info().centroid;
    EXPECT_TRUE(this->rig_.air.attach(handle, baked.body(), options));
    return handle;
  }
};
TYPED_TEST_SUITE_P(Flier);

TYPED_TEST_P(Flier, TheBoomerangComesBack) {
  const Scene scene = import_scene(AEROBAKE_SOURCE_DIR "/sample_assets/boomerang.obj", {});
  const DefaultBaked boomerang(plan_bodies(scene, {}).bodies.at(0).mesh);
  const dvec3 hand(0, 1.7, 0);
  const auto handle = this->add(boomerang, 0.1, hand);
  // The throw of docs/how-to/tune.md.
  this->rig_.turn(handle, glm::normalize(glm::quat(0.818F, -0.573F, -0.025F, 0.036F)));
  this->rig_.set_motion(handle, {24.9, 2.2, 0}, {-1.9, 22.1, -61.1});
  double farthest = 0, nearest = 1e9;
  for (int tick = 0; tick < 600 && this->rig_.position(handle).y > 0; ++tick) {
    this->run(0.001);
    const double distance = glm::distance(this->rig_.position(handle), hand);
    farthest = std::max(farthest, distance);
    if (farthest > 12) nearest = std::min(nearest, distance);
  }
  EXPECT_LT(nearest, 5);
}

TYPED_TEST_P(Flier, AKiteClimbsOnItsLineAndStaysUp) {
  // A delta with a deep keel, whose nose points to −X. The line holds the keel's corner.
  const dvec3 bridle(-0.015, -0.65, 0);
  Mesh mesh;
  mesh.vertices = {{-0.5, 0, 0}, {0.4, 0, 0}, {0.4, 0.15, 0.75}, {0.4, 0.15, -0.75}, bridle};
  mesh.triangles = {{0, 2, 1}, {0, 1, 3}, {0, 1, 4}};
  const DefaultBaked kite(mesh);
  const dvec3 arm = bridle - widen(kite.info().centroid);
  const auto handle = this->add(kite, 0.15, {18, 9, 0.5});
  this->rig_.turn(handle, glm::angleAxis(-0.5F, glm::vec3(0, 0, 1)));
  this->blow({7, 0, 0});
  double lowest = 1e9;
  this->each_tick_ = [&] {
    // 20 m of line that stretches.
    const dvec3 lever = this->rig_.rotation(handle) * arm, end = this->rig_.position(handle) + lever;
    const dvec3 pull = glm::normalize(end) * (-20 * std::max(glm::length(end) - 20, 0.0));
    this->rig_.add_force(handle, pull);
    this->rig_.add_torque(handle, glm::cross(lever, pull));
    if (this->time_ > 15) lowest = std::min(lowest, end.y);
  };
  this->run(60);
  EXPECT_GT(lowest, 14) << "its line stands at over 45°";
}

REGISTER_TYPED_TEST_SUITE_P(Flier, TheBoomerangComesBack, AKiteClimbsOnItsLineAndStaysUp);

}  // namespace aerobake::detail
