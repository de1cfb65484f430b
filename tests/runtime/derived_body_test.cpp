// What holds for every derived body, stretched or compound.
#include "aerobake/derived_body.h"

#include <bit>

#include "accuracy/debris.hpp"
#include "bank/held_bank.hpp"
#include "support/counted_heap.hpp"
#include "support/derived.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

TEST(DerivedBodies, FeelAirGainNoEnergyAndGiveTheSameBitsOnEveryPath) {
  Random random(7);
  std::vector<DerivedBody> made;
  for (const Body& body : bodies_to_derive_from()) {
    const Vec3 stretch = narrow({random.power(-2, 2), -random.power(-2, 2), random.power(-2, 2)});
    made.push_back(made_stretched(body, stretch));
    made.push_back(made_compound(
        {{body, {}, {}}, {body, narrow(random.in_cube(size_of_body(body))), quat_of(random.rotation()), {1, 2, -1}}}));
  }
  std::vector<Body> bodies;
  std::vector<BodyState> states;
  for (std::size_t i = 0; i < 10 * made.size(); ++i) {
    states.push_back(tumbling_state(bodies.emplace_back(made[i % made.size()].body()), random));
    states.back().scale = random.below(2) == 0 ? 1.0F : -1.0F;
    states.back().primitives = {};
  }
  for (const SimdPath path : simd_paths()) {
    BodyBatch batch;
    batch.count = bodies.size();
    batch.body = bodies.data();
    batch.velocity = {&states[0].velocity, sizeof(BodyState)};
    batch.spin = {&states[0].spin, sizeof(BodyState)};
    batch.center_of_mass_body = {&states[0].center_of_mass_body, sizeof(BodyState)};
    batch.scale = {&states[0].scale, sizeof(BodyState)};
    batch.path = path;
    std::vector<Wrench> wrenches(bodies.size());
    std::vector<Impulse> impulses(bodies.size());
    compute_forces(batch, {&wrenches[0].force, sizeof(Wrench)}, {&wrenches[0].torque, sizeof(Wrench)});
    compute_impulses(batch, {}, {}, {&impulses[0].linear, sizeof(Impulse)}, {&impulses[0].angular, sizeof(Impulse)});
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      ASSERT_TRUE(same_bits(wrenches[i], compute_force(bodies[i], states[i]))) << i;
      ASSERT_TRUE(same_bits(impulses[i], compute_impulse(bodies[i], states[i], {}, {}))) << i;
      ASSERT_LT(glm::dot(widen(wrenches[i].force), widen(states[i].velocity)) +
                    glm::dot(widen(wrenches[i].torque), widen(states[i].spin)),
                0)
          << i;
    }
  }
}

TEST(DerivedBodies, WorkAlikeForAChipAndAShip) {
  const auto drag_of = [](float size) {
    const Part part = {baked_unit_cube().body(), {}, {}, {size, size / 5, size * 2}};
    Part other = part;
    other.position = {size * 1.5F, size / 10, 0};
    return wrench_of(made_compound({part, other}).body(), {{3, 1, 2}, dvec3(1, 2, 0) / double{size}}, dvec3(0), 0)
               .linear /
           double{size * size};
  };
  for (const float size : {1e-4F, 300.0F})
    EXPECT_TRUE(is_near(drag_of(size), drag_of(1), 0.01 * glm::length(drag_of(1))));
}

TEST(DerivedBodies, RefuseBadArgumentsAndStayAsTheyWere) {
  const Body cube = baked_unit_cube().body();
  CustomBody derived = made_stretched(cube, {1, 2, 3});
  for (const float factor : {0.0F, NAN, INFINITY, 3e38F}) {
    EXPECT_EQ(derived.make_stretched(cube, {1, factor, 1}), Status::InvalidArgument) << factor;
    const Part part = {cube, {}, {}, {factor, 1, 1}};
    EXPECT_EQ(derived.make_compound(&part, 1), Status::InvalidArgument) << factor;
  }
  EXPECT_EQ(derived.make_stretched(cube, {1e-30F, 1e-30F, 1e-30F}), Status::InvalidArgument);
  EXPECT_EQ(derived.make_stretched(cube, {1e-30F, 2e-30F, 1e-30F}), Status::InvalidArgument);
  EXPECT_EQ(derived.make_stretched({}, {1, 1, 1}), Status::InvalidArgument);
  EXPECT_EQ(derived.make_compound(nullptr, 0), Status::InvalidArgument);
  for (const Part& part : {Part{}, Part{cube, {NAN, 0, 0}, {}}, Part{cube, {}, {0, 0, 0, 0}}})
    EXPECT_EQ(derived.make_compound(&part, 1), Status::InvalidArgument);
  EXPECT_EQ(derived.body().info().size.z, 3);

  // Its own body may be the source, and the handle outlives a move.
  ASSERT_EQ(derived.make_stretched(derived.body(), {1, 1, 2}), Status::Ok);
  const Body handle = derived.body();
  const CustomBody taken = std::move(derived);
  EXPECT_EQ(handle.info().size.z, 6);
}

TEST(CustomBodies, AreCopiedWithoutAllocatingAndHoldAnyKindInTurn) {
  struct Counts {
    int allocated = 0;
    int released = 0;
  } counts;
  const Allocator allocator = {[](std::size_t bytes, void* user) {
                                 ++static_cast<Counts*>(user)->allocated;
                                 return std::malloc(bytes);
                               },
                               [](void* memory, void* user) {
                                 ++static_cast<Counts*>(user)->released;
                                 std::free(memory);
                               },
                               &counts};
  CustomBody bodies[3] = {};
  bodies[0] = CustomBody(allocator);
  ASSERT_EQ(bodies[0].make_box({1, 2, 3}), Status::Ok);
  bodies[1] = bodies[0];
  EXPECT_EQ(counts.allocated, 0);

  ASSERT_EQ(bodies[0].make_stretched(bodies[0].body(), {2, 1, 1}), Status::Ok);
  const int allocated = counts.allocated;
  bodies[2] = bodies[0];
  ASSERT_EQ(bodies[0].make_kerner_box({5, 5, 5}), Status::Ok);
  EXPECT_EQ(counts.allocated, allocated);
  EXPECT_EQ(counts.released, allocated - 1);
  EXPECT_EQ(bodies[0].body().info().size.x, 5);
  EXPECT_EQ(bodies[1].body().info().size.x, 1);
  EXPECT_EQ(bodies[2].body().info().size.x, 2);
  bodies[2] = {};
  EXPECT_FALSE(bodies[2].body());
  EXPECT_EQ(counts.released, allocated);
}

using CustomBodyAxes = Workspace;

TEST_F(CustomBodyAxes, AreThoseOfTheSource) {
  write("set.obj", obj_text({{"Wall_cell.001", box_mesh({1, 1, 1})}, {"Wall_cell.002", box_at({1, 1, 1}, {1, 0, 0})}}));
  bake("set.obj --axes x,z,y");
  const HeldBank held(read("out.aero"));
  const Body piece = held.bank().body(1);
  ASSERT_NE(piece.info().parent, no_body);
  ASSERT_EQ(piece.up().z, 1);

  CustomBody box;
  ASSERT_EQ(box.make_box({1, 1, 1}), Status::Ok);
  EXPECT_EQ(made_stretched(piece, {1, 2, -3}).body().up().z, 1);
  EXPECT_EQ(made_stretched(piece, {2, 2, 2}).body().up().z, 1);
  EXPECT_EQ(made_compound({{box.body(), {0, 3, 0}, {}}, {piece, {}, {}, {1, 2, 1}}}).body().up().z, 1);
  CustomBody made;
  const std::uint32_t index = piece.index();
  ASSERT_EQ(made.make_cluster(held.bank(), &index, 1), Status::Ok);
  EXPECT_EQ(CustomBody(made).body().up().z, 1);
  ASSERT_EQ(made.make_box({1, 1, 1}), Status::Ok);
  EXPECT_EQ(made.body().up().y, 1);
}

TEST(DerivedBodies, InCTakeTheGamesAllocatorAndSurviveItsFailure) {
  CountedHeap budget{0};
  const auto allocator = budget.allocator<aerobake_allocator>();
  EXPECT_EQ(aerobake_derived_body_create(&allocator), nullptr);
  budget.left = 1;
  aerobake_derived_body* derived = aerobake_derived_body_create(&allocator);
  ASSERT_NE(derived, nullptr);

  const auto cube = std::bit_cast<aerobake_body>(baked_unit_cube().body());
  aerobake_part parts[] = {aerobake_make_part(cube), aerobake_make_part(cube)};
  parts[1].position.x = 2;
  parts[1].stretch = {3, -1, 1};
  int allowed = 0;
  for (budget.left = 0; aerobake_derived_body_make_compound(derived, parts, 2) == AEROBAKE_OUT_OF_MEMORY;
       budget.left = ++allowed) {
    EXPECT_EQ(budget.held, 1);
    EXPECT_FALSE(std::bit_cast<Body>(aerobake_derived_body_body(derived)));
  }
  EXPECT_GT(allowed, 2);
  EXPECT_EQ(std::bit_cast<Body>(aerobake_derived_body_body(derived)).info().size.x, 4);
  budget.left = 1;
  EXPECT_EQ(aerobake_derived_body_make_stretched(derived, cube, {-5, 5, 5}), AEROBAKE_OK);
  EXPECT_EQ(std::bit_cast<Body>(aerobake_derived_body_body(derived)).info().size.x, 5);
  aerobake_derived_body_destroy(derived);
  EXPECT_EQ(budget.held, 0);
}

}  // namespace
}  // namespace aerobake::detail
