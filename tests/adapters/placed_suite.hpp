// How a baked body finds its place in an engine's body, and keeps it while the game changes that body or its world.
#pragma once

#include "adapters/in_engine.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {

/// A scratch folder for a test that has another fixture.
struct Folder final : Workspace {
  using Workspace::bake, Workspace::read, Workspace::write;
  void TestBody() override {}
};

template <class Rig>
class Placed : public InEngine<Rig> {
 protected:
  std::string saved_air() {
    std::string bytes(this->rig_.air.save(nullptr, 0), '\0');
    this->rig_.air.save(bytes.data(), bytes.size());
    return bytes;
  }

  std::vector<typename Rig::Handle> add_crates(int count) {
    std::vector<typename Rig::Handle> crates;
    for (int i = 0; i < count; ++i) {
      crates.push_back(this->rig_.add({1, 1, 1}, 20, {5 * i, 0, 0}));
      EXPECT_TRUE(this->rig_.air.attach(crates.back(), this->crate_.body()));
    }
    return crates;
  }

  Mesh wedge_ = convex_hull({{-1, 0, -1}, {1, 0, -1}, {1, 1, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 1, 1}});
};

TYPED_TEST_SUITE_P(Placed);

TYPED_TEST_P(Placed, DragFollowsAShapeThatGrows) {
  const auto crate = this->rig_.add({1, 1, 1}, 5, {});
  this->rig_.lock(crate, {1, 1, 1}, {0, 0, 0});
  ASSERT_TRUE(this->rig_.air.attach(crate, this->crate_.body()));
  const double before = this->speed_of_fall(crate);
  this->rig_.enlarge(crate, 2);
  EXPECT_NEAR(this->speed_of_fall(crate) / before, 0.5, 0.005);
}

TYPED_TEST_P(Placed, ASleeperThatGrowsWakes) {
  const auto crate = this->rig_.add_asleep({1, 1, 1}, 100, {0, 0.5, 0});
  this->rig_.add_ground();
  ASSERT_TRUE(this->rig_.air.attach(crate, this->crate_.body()));
  this->blow({12, 0, 0});
  this->run(4);
  ASSERT_FALSE(this->rig_.is_awake(crate));
  this->rig_.enlarge(crate, 3);
  this->run(0.5);
  EXPECT_TRUE(this->rig_.is_awake(crate));
}

TYPED_TEST_P(Placed, APlateUnderATurnedNodeFitsAShapeInEitherFrame) {
  Folder folder;
  json gltf = gltf_json({{"Plate", box_mesh({1, 0.02, 1})}});
  gltf["nodes"][0]["rotation"] = {0, 0, std::sqrt(0.5), std::sqrt(0.5)};
  folder.write("plate.gltf", gltf.dump());
  folder.bake("plate.gltf");
  const HeldBank held(folder.read("out.aero"));
  const double expected = DefaultBaked(box_mesh({0.02, 1, 1})).wrench({{-10, 0, 0}, {}}).linear.x;
  this->blow({10, 0, 0});

  const auto in_asset_frame = this->rig_.add({0.02, 1, 1}, 50, {});
  const auto in_node_frame = this->rig_.add({1, 0.02, 1}, 50, {0, 0, 5});
  this->rig_.turn(in_node_frame, glm::angleAxis(pi / 2, dvec3(0, 0, 1)));
  for (const auto plate : {in_asset_frame, in_node_frame}) {
    ASSERT_TRUE(this->rig_.air.attach(plate, held.bank().body(0)));
    EXPECT_NEAR(double{this->first_load(plate).force.x} / expected, 1, 0.02);
  }
  const auto in_neither = this->rig_.add({1, 1, 0.02}, 50, {0, 0, 10});
  EXPECT_EQ(Status{this->rig_.air.attach(in_neither, held.bank().body(0))}, Status::ShapeMismatch);
}

TYPED_TEST_P(Placed, AMirrorIsKeptWhereTheSizeIsBakedIn) {
  const DefaultBaked baked(scaled(this->wedge_, {2, 2, 2}));
  dvec3 forces[2];
  for (const int side : {0, 1}) {
    const auto handle = this->rig_.add_hull(this->wedge_.vertices, {2 - 4 * side, 2, 2}, glm::identity<glm::dquat>());
    this->rig_.set_motion(handle, {0, 10, 0}, {});
    ASSERT_TRUE(this->rig_.air.attach(handle, baked.body()));
    forces[side] = widen(this->first_load(handle).force);
  }
  EXPECT_GT(std::abs(forces[0].x), 80);
  EXPECT_TRUE(is_near(forces[1], forces[0] * dvec3(-1, 1, 1), 0.5));
}

TYPED_TEST_P(Placed, OneCallGivesTheBakedMassCentreAndInertia) {
  Folder folder;
  folder.write("wedge.obj", obj_text({{"Wedge", this->wedge_}}));
  folder.bake("wedge.obj --mass 3600");
  const HeldBank held(folder.read("out.aero"));
  const auto handle = this->rig_.add({2, 1, 2}, 1, {});
  ASSERT_EQ(this->rig_.attach_with_mass(handle, held.bank()), Status::Ok);
  EXPECT_NEAR(this->rig_.mass(handle), 3600, 0.1);
  // A right triangle with legs a and b has its centroid a third of the way along each. Its second moments there are
  // m a²/18 and m b²/18, and their product is m a b/36.
  EXPECT_TRUE(is_near(this->rig_.position(handle), {1.0 / 3, -1.0 / 6, 0}, 2e-3));
  const glm::dmat3 inertia = glm::inverse(this->rig_.inverse_inertia(handle)) / 100.0;
  EXPECT_TRUE(is_near(inertia[0], {2 + 12, -2, 0}, 0.05));
  EXPECT_TRUE(is_near(inertia[1], {-2, 8 + 12, 0}, 0.05));
  EXPECT_TRUE(is_near(inertia[2], {0, 0, 8 + 2}, 0.05));
  this->blow({-10, 0, 0});
  const dvec3 expected = DefaultBaked(this->wedge_).wrench({{10, 0, 0}, {}}).linear;
  EXPECT_TRUE(is_near(this->first_load(handle).force, expected, 0.01 * glm::length(expected)));
}

TYPED_TEST_P(Placed, ARefusedRestoreNamesTheBodyAndTheRestCanBeRestored) {
  const auto crates = this->add_crates(3);
  this->run(0.5);
  const std::string saved = this->saved_air();
  const float drag = this->rig_.air.last_load(crates[0]).value().wrench.force.y;
  const auto newcomer = this->rig_.add({1, 1, 1}, 20, {0, 0, 9});
  ASSERT_TRUE(this->rig_.air.attach(newcomer, this->crate_.body()));
  ASSERT_TRUE(this->rig_.air.detach(crates[1]));
  this->run(0.5);

  RestoreReport report;
  EXPECT_NE(this->rig_.air.restore(saved.data(), saved.size(), &report), Status::Ok);
  EXPECT_TRUE(this->rig_.air.handle_of(report.unsaved_handle) == newcomer);
  EXPECT_GT(this->rig_.air.last_load(crates[0]).value().wrench.force.y, drag);
  ASSERT_EQ(this->rig_.air.restore_matching(saved.data(), saved.size(), &report), Status::Ok);
  EXPECT_EQ(std::tuple(report.restored, report.unsaved, report.missing), std::tuple(2U, 1U, 1U));
  EXPECT_EQ(this->rig_.air.last_load(crates[0]).value().wrench.force.y, drag);
}

TYPED_TEST_P(Placed, PiecesThatARollbackRemovesNeedNoDetach) {
  const auto crates = this->add_crates(2);
  this->run(0.1);
  const std::string saved = this->saved_air();
  const auto piece = this->rig_.add({1, 1, 1}, 5, {0, 0, 9});
  const typename decltype(this->rig_.air)::Piece pieces[] = {{piece, this->crate_.body()}};
  ASSERT_TRUE(this->rig_.air.break_into(crates[0], pieces, 1));
  this->run(0.1);
  this->rig_.remove(piece);
  ASSERT_TRUE(this->rig_.air.attach(crates[0], this->crate_.body()));
  EXPECT_EQ(this->rig_.air.restore(saved.data(), saved.size()), Status::Ok);
}

REGISTER_TYPED_TEST_SUITE_P(Placed, DragFollowsAShapeThatGrows, ASleeperThatGrowsWakes,
                            APlateUnderATurnedNodeFitsAShapeInEitherFrame, AMirrorIsKeptWhereTheSizeIsBakedIn,
                            OneCallGivesTheBakedMassCentreAndInertia,
                            ARefusedRestoreNamesTheBodyAndTheRestCanBeRestored, PiecesThatARollbackRemovesNeedNoDetach);

}  // namespace aerobake::detail
