#include <thread>

#include "authoring/description.hpp"
#include "support/counted_heap.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

HeldBank described(const std::string& text, const SettingValues& values = {}) {
  Settings settings;
  settings.apply(values);
  return HeldBank(bake_description("air", "air.aero.toml", text, settings).bank);
}

constexpr const char* canyon = R"(
  [[tunnel]]
  name = "canyon"
  points = [{position = [0, 0, 0], radius = 20, speed = 30}, {position = [200, 0, 0], radius = 20, speed = 30}])";

/// Tunnels that cross each other, around the origin where cell numbers change sign.
WindField crowded_field(bool indexed) {
  Random random(1);
  WindField field;
  for (int i = 0; i < 40; ++i) {
    const std::vector<TunnelPoint> points = winding_points(random, random.in_cube(200) - dvec3(100, 0, 0));
    add_to(field, Tunnel{points.data(), points.size(), 0.2F});
  }
  add_to(field, test_tornado({0, -300, 0}));
  add_to(field, Storm{{50, -50, 0}, 100, 100, {9, 0, 0}, 0.1F});
  EXPECT_EQ(indexed ? field.index_tunnels() : Status::Ok, Status::Ok);
  return field;
}

TEST(WindField, IndexedQueryEqualsBruteForceWithAnyHint) {
  const WindField indexed = crowded_field(true);
  const WindField brute = crowded_field(false);
  Random random(2);
  std::uint32_t kept = 0;
  for (int i = 0; i < 20000; ++i) {
    const Position p = place(random.in_cube(280));
    const Wind plain = indexed.sample(p, 3);
    ASSERT_TRUE(is_near(plain.velocity, widen(brute.sample(p, 3).velocity), 1e-4));
    auto wild = static_cast<std::uint32_t>(i % 2 == 0 ? random.below(3000) : random.below(UINT32_MAX));
    for (std::uint32_t* hint : {&wild, &kept, &kept})
      ASSERT_TRUE(same_bits(indexed.sample(p, 3, all_layers, hint), plain));
    ASSERT_EQ(wild, kept);
  }
}

TEST(WindField, BatchesOnEveryPathAndThreadGiveTheBitsOfTheSingleQuery) {
  const WindField field = crowded_field(true);
  Random random(3);
  std::vector<Position> points(5001);
  for (Position& point : points) point = place(random.in_cube(400) * dvec3(1, 3, 1));
  points[7].x = NAN;
  points[8].y = INFINITY;
  points[9].z = 1e300;

  std::vector<std::thread> threads;
  for (const SimdPath path : simd_paths()) {
    threads.emplace_back([&, path] {
      std::vector<Wind> winds(points.size());
      field.sample({points.size(), points.data(), {}, {}, {}, false, path}, 11, {&winds[0].velocity, sizeof(Wind)},
                   {&winds[0].spin, sizeof(Wind)});
      for (std::size_t i = 0; i < points.size(); ++i)
        ASSERT_TRUE(same_bits(winds[i], field.sample(points[i], 11))) << i;
      for (const std::size_t i : {7U, 8U, 9U}) EXPECT_TRUE(same_bits(winds[i], Wind()));
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST(WindField, VolumesAddMoveFadeMaskAndGo) {
  const HeldBank held = described(canyon);
  WindField field;
  ASSERT_EQ(field.add_bank(held.bank()), Status::Ok);
  const WindId tunnel = field.find("air/canyon");
  const WindId storm = add_to(field, Storm{{0, -9, 0}, 500, 100, {0, 0, 5}});
  const dvec3 p(50, 0, 0);
  EXPECT_TRUE(is_near(wind_at(field, p), {30, 0, 5}, 1e-4));

  ASSERT_EQ(field.set_mask(tunnel, 0b01), Status::Ok);
  ASSERT_EQ(field.set_mask(storm, 0b10), Status::Ok);
  EXPECT_TRUE(is_near(field.sample(place(p), 0, 0b01).velocity, {30, 0, 0}, 1e-4));
  EXPECT_TRUE(is_near(field.sample(place(p), 0, 0b10).velocity, {0, 0, 5}, 1e-4));

  ASSERT_EQ(field.fade(tunnel, 0.2F, 4, 10), Status::Ok);
  for (const auto& [time, speed] : {std::pair(9, 30), {12, 18}, {99, 6}})
    EXPECT_NEAR(wind_at(field, p, time).x, speed, 1e-4);

  ASSERT_EQ(field.move(tunnel, {0, 0, 1000}, {0, 0, 10}, 20), Status::Ok);
  EXPECT_EQ(wind_at(field, p, 30).x, 0);
  EXPECT_NEAR(wind_at(field, {50, 0, 1100}, 30).x, 6, 1e-4);

  ASSERT_EQ(field.remove(storm), Status::Ok);
  EXPECT_EQ(wind_at(field, p, 30), dvec3(0));
  EXPECT_NE(add_to(field, Storm{{}, 1, 1, {}}), storm);
  EXPECT_EQ(field.remove(storm), Status::UnknownVolume);
  EXPECT_EQ(field.fade(WindId::None, 1, 1, 0), Status::UnknownVolume);
  EXPECT_EQ(field.add(Storm{{}, -1, 1, {}}), Status::InvalidArgument);
  EXPECT_EQ(field.move(tunnel, {NAN, 0, 0}, {}, 0), Status::InvalidArgument);
}

TEST(WindField, ABankCanBeSwappedAndItsBytesFreed) {
  WindField field;
  for (const bool reindexed : {false, true}) {
    const HeldBank held = described(canyon);
    ASSERT_EQ(field.add_bank(held.bank()), Status::Ok);
    ASSERT_EQ(reindexed ? field.index_tunnels() : Status::Ok, Status::Ok);
    EXPECT_NEAR(wind_at(field, {50, 0, 0}).x, 30, 1e-4);
    field.remove_bank(held.bank());
  }
  add_to(field, Storm{{0, -9, 0}, 500, 100, {0, 0, 5}});
  EXPECT_TRUE(is_near(wind_at(field, {50, 0, 0}), {0, 0, 5}, 1e-4));
  EXPECT_EQ(field.find("air/canyon"), WindId::None);
}

TEST(WindField, AmbientWindWakesOnlyNearTheFocusAndExposureScalesAll) {
  WindField field = field_of(Ambient{{10, 0, 0}, {}, {}});
  add_to(field, Storm{{1000, -9, 0}, 100, 100, {0, 0, 40}});
  field.set_focus({}, 50);
  const Position points[] = {{40, 0, 0}, {60, 0, 0}, {1000, 0, 0}};
  const float exposure = 0.5F;
  Vec3 winds[3];
  field.sample({3, points, {}, uniform(exposure), {}, true}, 0, winds, {});
  EXPECT_TRUE(is_near(winds[0], {5, 0, 0}, 1e-5));
  EXPECT_TRUE(is_near(winds[1], {}, 0));
  EXPECT_TRUE(is_near(winds[2], {0, 0, 20}, 1e-5));
}

TEST(WindField, OtherAxesSeeTheSameWindInTheirOwnCoordinates) {
  std::string text(canyon);
  text += "\n[tornado]\nradius = 150\nheight = 300\nspin = 0.3\nup_speed = 9\norbits = [{radius = 30, period = 9}]";
  const HeldBank authored = described(text);
  WindField expected;
  ASSERT_EQ(expected.add_bank(authored.bank()), Status::Ok);
  Random random(4);
  for (const char* axes : {"x,-z,y", "x,z,y", "-x,y,z", "z,x,y"}) {
    const HeldBank held = described(text, {{"axes", axes}});
    const dmat3 change = axes_matrix(held.bank().axes());
    WindField field;
    ASSERT_EQ(field.add_bank(held.bank()), Status::Ok);
    EXPECT_EQ(field.add_bank(authored.bank()), Status::InvalidArgument);
    EXPECT_TRUE(is_near(held.bank().up(), change[1], 0));
    for (int i = 0; i < 200; ++i) {
      const dvec3 p = random.in_cube(40);
      const Wind want = expected.sample(place(p), 2);
      const Wind got = field.sample(place(change * p), 2);
      ASSERT_TRUE(is_near(got.velocity, change * widen(want.velocity), 0));
      ASSERT_TRUE(is_near(got.spin, change * widen(want.spin) * glm::determinant(change), 0));
    }
  }
}

TEST(WindField, RunningOutOfMemoryChangesNothingAndLeaksNothing) {
  const TunnelPoint points[] = {{{}, 20, 30, 0, 0, {}}, {{200, 0, 0}, 20, 30, 0, 0, {}}};
  Status indexing = Status::OutOfMemory;
  for (int allowed = 0; indexing != Status::Ok; ++allowed) {
    CountedHeap ration{allowed};
    {
      WindField field(y_up_axes, ration.allocator());
      const Status adding = field.add(Tunnel{points, 2});
      indexing = field.index_tunnels();
      ASSERT_NEAR(wind_at(field, {50, 0, 0}).x, adding == Status::Ok ? 30 : 0, 1e-4);
    }
    ASSERT_EQ(ration.held, 0);
  }
}

}  // namespace
}  // namespace aerobake::detail
