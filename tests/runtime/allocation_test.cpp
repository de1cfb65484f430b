// A program of its own, since it replaces the global allocation functions. The runtime reaches malloc only
// through a wind field's allocator, which is counted too; runtime/symbols.cmake checks that.
#include <atomic>
#include <cstdlib>

#include "aerobake/bank_builder.hpp"
#include "support/described.hpp"
#include "support/winds.hpp"

namespace {
std::atomic<long> allocations{0};

void* counted(std::size_t bytes, void* /*user*/ = nullptr) {
  ++allocations;
  return std::malloc(bytes + 1);
}
}  // namespace

// Not inlined, or GCC takes the pairing with malloc and free for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t bytes) { return counted(bytes); }
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return counted(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace aerobake::detail {
namespace {

TEST(Allocation, OpeningAndAWholeTickAllocateNothing) {
  BankBuilder builder;
  const auto hull = [](float x) { return Geometry{{}, {}, {{{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}, {x, 0, 1}}}}; };
  builder.add_fracture_set("set", {{"a", hull(0)}, {"b", hull(1)}});
  const std::vector<std::uint8_t> bytes = builder.bytes();
  WindField field(y_up_axes, {counted, [](void* memory, void* /*user*/) { std::free(memory); }, nullptr});
  const long before_adding = allocations;
  const WindId tornado = add_to(field, test_tornado());
  ASSERT_GT(allocations, before_adding) << "the counter must be able to see an allocation";
  Random random(1);
  add_to(field, Tunnel{winding_points(random, {}).data(), 4});
  ASSERT_EQ(field.index_tunnels(), Status::Ok);

  const Body compound = assorted_primitives().back().body();

  const long before = allocations;
  Bank bank;
  CustomBody cluster;
  CustomBody box;
  CustomBody convex;
  const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  const std::uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  const std::uint32_t pieces[] = {1, 2};
  const bool made = bank.open(bytes.data(), bytes.size()) == Status::Ok &&
                    cluster.make_cluster(bank, pieces, 2) == Status::Ok &&
                    box.make_kerner_box({1, 2, 3}) == Status::Ok && convex.make_box({1, 2, 3}) == Status::Ok &&
                    convex.make_convex(corners, 4, triangles, 4) == Status::Ok &&
                    field.move(tornado, {1, 0, 0}, {1, 0, 0}, 0) == Status::Ok;
  constexpr std::size_t count = 200;
  Body bodies[count];
  Position points[count];
  Vec3 winds[count];
  Vec3 linear[count];
  Wake wakes[4];
  for (std::size_t i = 0; i < count; ++i) {
    bodies[i] = std::array{bank.find("set"), bank.body(1), cluster.body(), box.body(), compound}[i % 5];
    points[i] = place(random.in_cube(50));
  }
  field.sample({count, points, {}, {}, {}}, 1, winds, {});
  BodyBatch batch;
  batch.count = count;
  batch.body = bodies;
  batch.wind_velocity = winds;
  compute_forces(batch, linear, {});
  compute_impulses(batch, {}, {}, linear, {});
  step_particles({count, make_particle(compound, 1), {}, winds, linear, &field}, 1);
  const std::size_t woken = select_wakes(batch, {}, {}, wakes, 4);
  const Wrench single = compute_force(bodies[0], {{}, {}, {}, field.sample(points[0], 1).velocity, {}, {}});
  EXPECT_EQ(allocations, before);

  EXPECT_TRUE(made);
  EXPECT_EQ(woken, 4U);
  EXPECT_NE(single.force.x, 0);
}

}  // namespace
}  // namespace aerobake::detail
