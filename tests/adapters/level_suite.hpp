// What a level holds: scaled and turned shapes, compounds, long bodies, walls that break, and a state that is rolled
// back.
#pragma once

#include "adapters/in_engine.hpp"

namespace aerobake::detail {

template <class Rig>
class Level : public InEngine<Rig> {
 protected:
  WindField field_;
};

TYPED_TEST_SUITE_P(Level);

TYPED_TEST_P(Level, AScaledShapeStretchesItsBodyUnlessThatWasBakedToFit) {
  this->rig_.air.options().viscosity = 0;  // Drag then goes with the square of the size.
  const DefaultBaked cube(box_mesh({1, 1, 1}));
  const DefaultBaked slab(box_mesh({2, 1, 1.5}));
  const double expected = wrench_of(slab.body(), {{0, -10, 0}, {}}, {}, 0).linear.y;
  const auto drag_of = [&](const dvec3& scale, const Body& body, const AttachOptions& options) {
    const auto handle = this->rig_.add_hull(box_mesh({1, 1, 1}).vertices, scale, glm::identity<glm::dquat>());
    this->rig_.set_motion(handle, {0, -10, 0}, {});
    EXPECT_TRUE(this->rig_.air.attach(handle, body, options));
    return double{this->first_load(handle).force.y};
  };
  EXPECT_NEAR(drag_of({2, 1, 1.5}, cube.body(), {}) / expected, 1, 0.12);
  EXPECT_NEAR(drag_of({2, 1, 1.5}, slab.body(), {}) / expected, 1, 0.005);
  const double plain = drag_of({1, 1, 1}, cube.body(), {});
  EXPECT_NEAR(drag_of({2, 2, 2}, cube.body(), {}) / plain, 4, 0.01);
  EXPECT_NEAR(drag_of({2, 2, 2}, cube.body(), {2, 1, all_layers, {}, {}}) / plain, 4, 0.01) << "the scale counts once";
}

TYPED_TEST_P(Level, AMirroredShapeIsPushedTheOtherWay) {
  const Mesh wedge = convex_hull({{-1, 0, -1}, {1, 0, -1}, {1, 1, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 1, 1}});
  const DefaultBaked baked(wedge);
  dvec3 forces[2];
  for (const int side : {0, 1}) {
    const auto handle = this->rig_.add_hull(wedge.vertices, {1 - 2 * side, 1, 1}, glm::identity<glm::dquat>());
    this->rig_.set_motion(handle, {0, 10, 0}, {});
    ASSERT_TRUE(this->rig_.air.attach(handle, baked.body()));
    forces[side] = widen(this->first_load(handle).force);
  }
  EXPECT_GT(std::abs(forces[0].x), 20);
  EXPECT_TRUE(is_near(forces[1], forces[0] * dvec3(-1, 1, 1), 0.1));
}

TYPED_TEST_P(Level, ATurnedShapeIsAlignedByItsTightBounds) {
  const Mesh shard = shard_mesh(3, {2, 1, 0.6});
  const glm::dquat turn = Random(5).rotation();
  // Baked as it is turned in the body, and baked unturned with the turn as an option.
  for (const bool baked_turned : {true, false}) {
    const Baked baked(baked_turned ? turned(shard, turn) : shard);
    Wrench loads[2];
    for (const int by_hand : {0, 1}) {
      const auto handle = this->rig_.add_hull(shard.vertices, {1, 1, 1}, turn);
      this->rig_.set_motion(handle, {3, -10, 2}, {});
      AttachOptions options;
      if (!baked_turned) options.rotation = quat_of(turn);
      if (by_hand == 1) options.center_of_mass_body = TypeParam::centers_hulls ? baked.info().centroid : Vec3();
      ASSERT_TRUE(this->rig_.air.attach(handle, baked.body(), options));
      loads[by_hand] = this->first_load(handle);
      this->rig_.air.detach(handle);
    }
    EXPECT_TRUE(is_near(loads[0].torque, widen(loads[1].torque), 0.003 * glm::length(widen(loads[1].force))));
  }
}

TYPED_TEST_P(Level, PartsShadeEachOtherAndCanBeAddedAndTornOff) {
  const DefaultBaked cube(box_mesh({1, 1, 1}));
  const DefaultBaked column(box_mesh({1, 3, 1}));
  const auto handle = this->rig_.add({1, 3, 1}, 5000, {});
  this->rig_.set_motion(handle, {0, -10, 0}, {});
  const Part parts[] = {{cube.body(), {0, -1, 0}, {}}, {cube.body(), {}, {}}, {cube.body(), {0, 1, 0}, {}}};
  ASSERT_TRUE(this->rig_.air.attach(handle, parts, 3));
  const double in_line = this->first_load(handle).force.y;
  EXPECT_NEAR(in_line / column.wrench({{0, -10, 0}, {}}).linear.y, 1, 0.25);
  ASSERT_TRUE(this->rig_.air.add_part(handle, {cube.body(), {3, 0, 0}, {}}));
  EXPECT_GT(double{this->first_load(handle).force.y}, 1.7 * in_line);
  EXPECT_FALSE(this->rig_.air.remove_part(handle, 4));
  ASSERT_TRUE(this->rig_.air.remove_part(handle, 3));
  EXPECT_NEAR(double{this->first_load(handle).force.y} / in_line, 1, 0.002);
  EXPECT_EQ(this->rig_.air.swap_bank(cube.bank(), Bank()), 1U) << "its bank is unloaded";
}

TYPED_TEST_P(Level, APoleAcrossAStormsEdgeGetsItsShareOfTheForceAndTurns) {
  const DefaultBaked pole(box_mesh({12, 0.2, 0.2}));
  const double whole = pole.wrench({{0, 0, -30}, {}}).linear.z;
  add_to(this->field_, Storm{{-1000, -50, 0}, 1000, 100, {0, 0, 30}, {}, 1e-4F});
  this->rig_.air.options().wind = &this->field_;
  for (const double inside : {0.25, 0.5, 0.75, 1.0}) {
    const auto handle = this->rig_.add({12, 0.2, 0.2}, 200, {6 - 12 * inside - 0.2, inside, 0});
    ASSERT_TRUE(this->rig_.air.attach(handle, pole.body()));
    const Wrench load = this->first_load(handle);
    // Strip theory: the covered part has its share of the force, at its own middle.
    EXPECT_NEAR(double{load.force.z} / whole, inside, 0.1);
    EXPECT_NEAR(double{load.torque.y} / (6 * whole), inside * (1 - inside), 0.08) << inside;
  }
}

TYPED_TEST_P(Level, ExposureScalesTheWindAtSmallAndLongBodies) {
  add_to(this->field_, Storm{{0, -50, 0}, 1000, 100, {0, 0, 30}});
  this->rig_.air.options().wind = &this->field_;
  const Baked pole(box_mesh({12, 1, 1}));
  for (const Baked* baked : {&pole, static_cast<const Baked*>(&this->crate_)}) {
    const auto handle = this->rig_.add(widen(baked->info().size), 200, {});
    ASSERT_TRUE(this->rig_.air.attach(handle, baked->body()));
    const float open = this->first_load(handle).force.z;
    EXPECT_FALSE(this->rig_.air.set_exposure(handle, -1));
    EXPECT_EQ(Status{this->rig_.air.set_exposure(handle, -1)}, Status::InvalidArgument) << "a refusal says why";
    ASSERT_TRUE(this->rig_.air.set_exposure(handle, 0.5F));
    EXPECT_NEAR(this->first_load(handle).force.z / open, 0.25, 0.002);
  }
}

TYPED_TEST_P(Level, AStaticWallBreaksIntoPiecesThatKeepItsRotation) {
  const Baked upright(box_mesh({0.1, 1, 1}));
  const auto wall = this->rig_.add({2, 0.1, 1}, 0, {});
  ASSERT_TRUE(this->rig_.air.attach(wall, upright.body(),
                                    {1, 1, all_layers, quat_of(glm::angleAxis(pi / 2, dvec3(0, 0, 1))), {}}));
  this->run(0.1);
  const auto piece = this->rig_.add({1, 0.1, 1}, 5, {0.5, 0, 0});
  const typename decltype(this->rig_.air)::Piece pieces[] = {{piece, upright.body()}};
  ASSERT_TRUE(this->rig_.air.break_into(wall, pieces, 1));
  this->rig_.remove(wall);
  EXPECT_NEAR(this->speed_of_fall(piece), std::sqrt(5 * 9.81 / 1.225), 0.03);
}

TYPED_TEST_P(Level, AfterARollbackTheSameTicksGiveTheSameBits) {
  const DefaultBaked shard(shard_mesh(1, {0.6, 0.3, 0.5}));
  const WindId tornado = add_to(this->field_, test_tornado());
  this->rig_.air.options().wind = &this->field_;
  std::vector<typename TypeParam::Handle> handles;
  for (int i = 0; i < 200; ++i) {
    handles.push_back(this->rig_.add({0.6, 0.3, 0.5}, 0.5, {40, 8 * i, 0}));
    ASSERT_TRUE(this->rig_.air.attach(handles.back(), shard.body()));
  }
  this->each_tick_ = [&] { this->rig_.add_force(handles[0], {50, 0, 0}); };
  this->run(0.5);
  const auto bytes_of = [](const auto& state) {
    std::string bytes(state.save(nullptr, 0), '\0');
    state.save(bytes.data(), bytes.size());
    return bytes;
  };
  const std::string air = bytes_of(this->rig_.air);
  const std::string wind = bytes_of(this->field_);
  const auto restore_engine = this->rig_.save();
  const double time = this->time_;
  const auto play = [&] {
    this->time_ = time;
    this->run(0.3);
    EXPECT_EQ(this->field_.move(tornado, {30, 0, 0}, {5, 0, 0}, this->time_), Status::Ok);
    this->run(0.3);
    std::vector<dvec3> positions;
    positions.reserve(handles.size());
    for (const auto handle : handles) positions.push_back(this->rig_.position(handle));
    return positions;
  };
  const std::vector<dvec3> first = play();
  restore_engine();
  ASSERT_EQ(this->rig_.air.restore(air.data(), air.size()), Status::Ok);
  ASSERT_EQ(this->field_.restore(wind.data(), wind.size()), Status::Ok);
  EXPECT_TRUE(play() == first);
  restore_engine();
  ASSERT_EQ(this->field_.restore(wind.data(), wind.size()), Status::Ok);
  EXPECT_FALSE(play() == first) << "the air has state of its own";
}

TYPED_TEST_P(Level, VolumesAndForcesReachTheEnginesDebugRenderer) {
  add_to(this->field_, Storm{{0, -5, 0}, 50, 20, {10, 0, 0}});
  const auto crate = this->rig_.add({1, 1, 1}, 20, {});
  ASSERT_TRUE(this->rig_.air.attach(crate, this->crate_.body()));
  EXPECT_EQ(this->rig_.drawn_lines(), 0U);
  this->rig_.air.options().wind = &this->field_;
  const std::size_t storm = this->rig_.drawn_lines();
  EXPECT_GT(storm, 16U);
  EXPECT_NEAR(this->first_load(crate).force.x, 1.225 * 100, 1);
  EXPECT_TRUE(is_near(this->rig_.air.last_load(crate).value().wind.velocity, {10, 0, 0}, 1e-3));
  EXPECT_GE(this->rig_.drawn_lines(), storm + 6) << "an arrow for the wind, and one for the force";
}

REGISTER_TYPED_TEST_SUITE_P(Level, AScaledShapeStretchesItsBodyUnlessThatWasBakedToFit,
                            AMirroredShapeIsPushedTheOtherWay, ATurnedShapeIsAlignedByItsTightBounds,
                            PartsShadeEachOtherAndCanBeAddedAndTornOff, ExposureScalesTheWindAtSmallAndLongBodies,
                            APoleAcrossAStormsEdgeGetsItsShareOfTheForceAndTurns,
                            AStaticWallBreaksIntoPiecesThatKeepItsRotation, AfterARollbackTheSameTicksGiveTheSameBits,
                            VolumesAndForcesReachTheEnginesDebugRenderer);

}  // namespace aerobake::detail
