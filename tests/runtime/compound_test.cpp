// Several bodies that act as one.
#include "shapes/compound.hpp"

#include "support/counted_heap.hpp"
#include "support/derived.hpp"

namespace aerobake::detail {
namespace {

TEST(Compound, OfCubesIsCloseToTheirJointBake) {
  for (const Arrangement& arrangement : studied_arrangements()) {
    SCOPED_TRACE(arrangement.name);
    const std::vector<Part> parts = arranged_parts(baked_unit_cube().body(), arrangement);
    const CustomBody made = made_compound(parts);
    const DefaultBaked truth(mesh_of_parts(box_mesh(dvec3(1)), parts));
    EXPECT_LE(force_error(made.body(), truth.body()), 0.25);
    for (const dvec3& along : {dvec3(1, 0, 0), dvec3(0, 1, 0)}) {
      EXPECT_NEAR(glm::length(wrench_of(made.body(), {along, {}}, dvec3(0)).linear) /
                      glm::length(wrench_of(truth.body(), {along, {}}, dvec3(0)).linear),
                  1, 0.25);
    }
    const Six spin = {{}, {0, 1, 0}};
    EXPECT_NEAR(wrench_of(made.body(), spin, widen(truth.info().centroid)).angular.y /
                    wrench_of(truth.body(), spin, widen(truth.info().centroid)).angular.y,
                1, 0.3);
    EXPECT_NEAR(made.body().info().volume, truth.info().volume, 1e-2);
    EXPECT_NEAR(made.body().info().inertia_per_kg.yy / truth.info().inertia_per_kg.yy, 1, 1e-2);
    EXPECT_TRUE(is_near(made.body().info().origin, widen(truth.info().origin), 1e-5));
    EXPECT_TRUE(is_near(made.body().info().size, widen(truth.info().size), 1e-5));
  }
}

/// Four walls and a roof of twelve planks each, in five lengths.
std::vector<Part> shed_parts() {
  std::vector<Part> parts;
  for (int i = 0; i < 60; ++i) {
    const int wall = i / 12;
    const float height = 0.1F + 0.2F * static_cast<float>(i % 12);
    const float side = wall % 2 == 0 ? 1.21F : -1.21F;
    Part& added = parts.emplace_back(Part{
        baked_unit_cube().body(), {0, height, side}, {}, {2.4F - 0.001F * static_cast<float>(i % 5), 0.2F, 0.02F}});
    if (wall >= 2) added = {added.body, {side, height, 0}, {0, 1, 0, 1}, added.stretch};
    if (wall == 4) added = {added.body, {0, 2.41F, height - 1.2F}, {1, 0, 0, 1}, added.stretch};
  }
  return parts;
}

TEST(Compound, OfSixtyBlocksIsTheBoxThatTheyFill) {
  for (const V3<int>& counts : {V3<int>{5, 4, 3}, V3<int>{10, 1, 6}}) {
    std::vector<Part> blocks;
    blocks.reserve(60);
    for (int i = 0; i < 60; ++i)
      blocks.push_back({baked_unit_cube().body(),
                        to_vec3(V3<int>{i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y}),
                        {}});
    const dvec3 edges(counts.x, counts.y, counts.z);
    const DefaultBaked truth(box_at(edges, (edges - 1.0) / 2.0));
    const CustomBody made = made_compound(blocks);
    EXPECT_LE(force_error(made.body(), truth.body()), 0.05);
    EXPECT_NEAR(made.body().info().area / truth.info().area, 1, 0.01);
  }
}

TEST(Compound, OfAShedHidesItsFarWall) {
  // One width behind another wall, the far one must lose over three quarters of its drag.
  const auto drag_of = [](const std::vector<Part>& parts) {
    return -wrench_of(made_compound(parts).body(), {{0, 0, 1}, {}}, dvec3(0)).linear.z;
  };
  const std::vector<Part> shed = shed_parts();
  EXPECT_NEAR(drag_of(shed) / drag_of({shed.begin(), shed.begin() + 12}), 1, 0.25);
}

TEST(Compound, OfBlocksLeavesAWingItsOwnLiftAtAnyHeight) {
  const DefaultBaked wing(box_mesh({0.4, 0.03, 1.6}));
  const glm::dquat turn = glm::angleAxis(-0.2, dvec3(0, 0, 1));
  const double alone = (turn * wing.wrench({glm::conjugate(turn) * dvec3(1, 0, 0), {}}).linear).y;
  for (const float gap : {0.15F, 0.4F, 1.0F, 3.0F}) {
    std::vector<Part> parts = {{wing.body(), {0, 1.5F + gap, 0.5F}, quat_of(turn)}};
    for (int i = 0; i < 24; ++i)
      parts.push_back({baked_unit_cube().body(), to_vec3(V3<int>{i / 4, i % 2, i / 2 % 2}), {}});
    EXPECT_NEAR(wrench_of(made_compound(parts).body(), {{1, 0, 0}, {}}, dvec3(0)).linear.y / alone, 1, 0.1) << gap;
  }
}

TEST(Compound, OfABlockBehindALightBoardCountsOnlyOneFront) {
  for (const float width : {0.4F, 1.0F, 2.0F}) {
    const std::vector<Part> parts = {{baked_unit_cube().body(), {}, {}},
                                     {baked_unit_cube().body(), {0.8F, 0, 0}, {}, {0.002F, width, width}}};
    const DefaultBaked truth(mesh_of_parts(box_mesh(dvec3(1)), parts));
    const Six ahead = {{1, 0, 0}, {}};
    EXPECT_NEAR(wrench_of(made_compound(parts).body(), ahead, dvec3(0)).linear.x / truth.wrench(ahead).linear.x, 1, 0.2)
        << width;
  }
}

TEST(Compound, OfSixtyPartsFarApartIsTheirSum) {
  Random random(8);
  std::vector<Part> parts;
  parts.reserve(60);
  for (int i = 0; i < 60; ++i)
    parts.push_back({baked_unit_cube().body(), narrow(random.in_cube(100)), quat_of(random.rotation())});
  const CustomBody made = made_compound(parts);
  for (int trial = 0; trial < 20; ++trial) {
    BodyState state;
    state.velocity = narrow(random.direction());
    dvec3 sum(0);
    for (const Part& part : parts) {
      state.rotation = part.rotation;
      sum += widen(compute_force(part.body, state).force);
    }
    state.rotation = {};
    EXPECT_TRUE(is_near(compute_force(made.body(), state).force, sum, 0.04 * glm::length(sum)));
  }
}

TEST(CompoundBuilder, GivesTheBitsOfAFreshCompoundAfterAnyEditsAndFailures) {
  CountedHeap budget{1 << 30};
  const auto allocator = budget.allocator();
  Random random(9);
  const auto expect_same = [&](const Body& body, const std::vector<Part>& parts) {
    const BodyState state = tumbling_state(body, random);
    EXPECT_TRUE(same_bits(compute_force(body, state), compute_force(made_compound(parts).body(), state)));
  };
  {
    CompoundBuilder builder(allocator);
    CustomBody made(allocator);
    // This body is made anew at one address, which the builder must not take for the same part.
    CustomBody door;
    ASSERT_EQ(door.make_box({1, 2, 0.1F}), Status::Ok);
    std::vector<Part> parts = shed_parts();
    parts.insert(parts.begin(), {door.body(), {0, 1, 2}, {}});
    ASSERT_EQ(builder.make({parts.data(), parts.size()}, made), Status::Ok);
    while (parts.size() > 3) {
      const std::vector<Part> before = parts;
      for (int i = 0; i < 3; ++i)
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(random.between(1, static_cast<double>(parts.size()))));
      parts.push_back({baked_unit_cube().body(), narrow(random.in_cube(2)), {}, narrow(random.in_cube(0.4) + 0.5)});
      int allowed = 0;
      for (budget.left = 0; builder.make({parts.data(), parts.size()}, made) == Status::OutOfMemory;
           budget.left = ++allowed)
        expect_same(made.body(), before);
      EXPECT_GT(allowed, 2);
      expect_same(made.body(), parts);

      budget.left = 1 << 30;
      ASSERT_EQ(door.make_box({1, static_cast<float>(random.between(1, 2)), 0.1F}), Status::Ok);
      ASSERT_EQ(builder.make({parts.data(), parts.size()}, made), Status::Ok);
      expect_same(made.body(), parts);
    }
    // The result, and at most a model and a stretched copy for each part that is left.
    EXPECT_LE(budget.held, 7);
  }
  EXPECT_EQ(budget.held, 0);
}

TEST(Compound, OfTilesTumblesLikeTheirPlate) {
  std::vector<Part> tiles;
  for (const float x : {-0.1F, 0.1F}) {
    for (const float z : {-0.05F, 0.05F})
      tiles.push_back({baked_unit_cube().body(), {x, 0, z}, {}, {0.2F, 0.008F, 0.1F}});
  }
  const ReleasedFall truth = released_fall(DefaultBaked(box_mesh({0.4, 0.008, 0.2})).body(), 0.3);
  const ReleasedFall fall = released_fall(made_compound(tiles).body(), 0.3);
  EXPECT_NEAR(fall.speed / truth.speed, 1, 0.15);
  EXPECT_NEAR(fall.spin / truth.spin, 1, 0.25);
  EXPECT_NEAR(fall.tumbling, truth.tumbling, 0.2);
}

TEST(Compound, WithATailFliesNoseFirst) {
  const Body cube = baked_unit_cube().body();
  const CustomBody dart = made_compound({{cube, {}, {}, {0.1F, 0.1F, 0.1F}},
                                         {cube, {-0.6F, 0, 0}, {}, {0.2F, 0.001F, 0.2F}},
                                         {cube, {-0.6F, 0, 0}, {1, 0, 0, 1}, {0.2F, 0.001F, 0.2F}}});
  Flight flight(dart.body(), 0.3);
  for (int step = 0; step < 1200; ++step) flight.step(1.0 / 120);
  EXPECT_LT((flight.state.rotation * dvec3(1, 0, 0)).y, -0.99);
  EXPECT_LT(glm::length(flight.state.spin), 0.1);
}

TEST(Compound, OfOnePartIsThatPartMoved) {
  Random random(5);
  const DefaultBaked shard(shard_mesh(2, dvec3(1)));
  const Part part = {shard.body(), {3, -1, 2}, quat_of(random.rotation())};
  const CustomBody made = made_compound({part});
  const DefaultBaked truth(mesh_of_parts(shard_mesh(2, dvec3(1)), {part}));
  EXPECT_LE(errors_against(made.body(), truth.body()).front(), 0.1);
  EXPECT_LE(difference(made.body(), truth.body()), 0.2);
}

TEST(Compound, KeepsPrimitivesAndJoinsTheirControlsByName) {
  Random random(6);
  const Described rudder("[[body.foil]]\narea = 1\nhinge = [{ control = \"aft\", axis = [0, 0, 1] }]\n");
  const std::vector<Part> parts = {{hinged_wing().body(), {0, 0, 1}, {}},
                                   {rudder.body(), {-2, 0, 0}, quat_of(random.rotation())},
                                   {hinged_wing().body(), {0, 0, -1}, {}, {1, 1, -1}}};
  const CustomBody made = made_compound(parts);
  ASSERT_EQ(made.body().control_count(), 2U);
  EXPECT_STREQ(made.body().control_name(0), "aft");
  EXPECT_EQ(made.body().info().primitive_count, 3U);

  BodyState state = tumbling_state(made.body(), random);
  state.center_of_mass_body = {};
  Six sum;
  for (const Part& part : parts) {
    BodyState own = state;
    own.rotation = part.rotation;
    own.velocity = narrow(widen(state.velocity) + glm::cross(widen(state.spin), widen(part.position)));
    own.primitives.angles += made.body().find_control(part.body.control_name(0));
    own.primitives.angle_count = 1;
    const Wrench wrench = compute_force(made_stretched(part.body, part.stretch).body(), own);
    sum = sum + Six{widen(wrench.force), widen(wrench.torque) + glm::cross(widen(part.position), widen(wrench.force))};
  }
  expect_wrench(compute_force(made.body(), state), {narrow(sum.linear), narrow(sum.angular)}, 2, 1e-4);

  // A mesh among them adds its own force.
  const CustomBody hull = made_compound({{made.body(), {}, {}}, {baked_unit_cube().body(), {}, {}}});
  state.spin = {};
  const dvec3 added = widen(compute_force(hull.body(), state).force) - widen(compute_force(made.body(), state).force);
  EXPECT_TRUE(is_near(compute_force(baked_unit_cube().body(), state).force, added, 0.05 * glm::length(added)));
}

}  // namespace
}  // namespace aerobake::detail
