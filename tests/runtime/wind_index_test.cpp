// The index of bounds must never show in a result, whatever is added, moved, placed or removed.
#include "support/winds.hpp"
#include "wind/sampler.hpp"

namespace aerobake::detail {
namespace {

/// Each vortex also stands alone in a field, where there is nothing to search. Their sum in order is the truth.
class VortexTown {
 public:
  void change(double time) {
    const std::size_t choice = alone_.size() < 150 ? 0 : random_.below(4);
    const dvec3 at = random_.in_cube(150);
    if (choice == 0) {
      const auto radius = static_cast<float>(random_.below(4) == 0 ? random_.power(0, 4) : random_.between(20, 30));
      const Vortex vortex = {place(at), place(at + dvec3(1, 2, 0)), 1, radius, 10};
      Lone& lone = alone_.emplace_back();
      lone.own_id = add_to(lone.field, vortex);
      lone.id = add_to(field, vortex);
      return;
    }
    const auto lone = alone_.begin() + static_cast<std::ptrdiff_t>(random_.below(alone_.size()));
    if (choice == 1) {
      ASSERT_EQ(field.remove(lone->id), Status::Ok);
      alone_.erase(lone);
      return;
    }
    const Vec3 velocity = choice == 2 ? Vec3() : narrow(random_.in_cube(4));
    ASSERT_EQ(field.move(lone->id, place(at), velocity, time), Status::Ok);
    ASSERT_EQ(lone->field.move(lone->own_id, place(at), velocity, time), Status::Ok);
  }

  Vec3 sum_at(const Position& p, double time) const {
    Vec3 sum;
    for (const Lone& lone : alone_) {
      const Vec3 wind = lone.field.sample(p, time).velocity;
      sum = {sum.x + wind.x, sum.y + wind.y, sum.z + wind.z};
    }
    return sum;
  }

  WindField field;

 private:
  struct Lone {
    WindField field;
    WindId id = WindId::None, own_id = WindId::None;
  };
  Random random_{5};
  std::vector<Lone> alone_;
};

TEST(WindIndex, GivesTheBitsOfASumInOrderAloneInBatchesAndAfterARestore) {
  VortexTown town;
  Random random(9);
  for (int round = 0; round < 12; ++round) {
    for (int i = 0; i < 200; ++i) town.change(2 * round + 0.01 * i);
    std::vector<char> bytes(town.field.save(nullptr, 0));
    town.field.save(bytes.data(), bytes.size());
    WindField restored;
    ASSERT_EQ(restored.restore(bytes.data(), bytes.size()), Status::Ok);

    const double time = 2 * round + (round % 3 == 0 ? -40 : 2);
    const dvec3 middle = random.in_cube(100);
    std::array<Position, 70> points;
    for (Position& point : points) point = place(round % 2 == 0 ? random.in_cube(160) : middle + random.in_cube(9));
    points[3].y = std::nan("");
    points[66].x = HUGE_VAL;
    std::array<Vec3, points.size()> winds;
    town.field.sample({points.size(), points.data(), {}, {}, {}}, time, winds.data(), {});
    for (std::size_t i = 0; i < points.size(); ++i) {
      ASSERT_TRUE(same_bits(winds[i], town.sum_at(points[i], time))) << round << ' ' << i;
      ASSERT_TRUE(same_bits(winds[i], restored.sample(points[i], time).velocity)) << round << ' ' << i;
    }
  }
}

/// A query of one point takes none of a batch's short cuts. Returns how many points had other wind than `usual`.
int expect_batches_like_single_queries(const WindField& field, Random& random, const dvec3& middle, const dvec3& half,
                                       const Vec3& usual) {
  constexpr std::size_t count = 701;
  std::vector<Position> points(count);
  std::vector<std::uint32_t> masks(count);
  std::vector<std::uint32_t> hints(count);
  std::vector<Wind> alone(count);
  int unusual = 0;
  for (std::size_t i = 0; i < count; ++i) {
    points[i] = place(middle + random.in_cube(1) * half);
    if (i % 300 == 299) points[i].z = std::nan("");
    masks[i] = i % 5 == 0 ? 1 : all_layers;
    hints[i] = static_cast<std::uint32_t>(random.power(0, 9));
    alone[i] = field.sample(points[i], 3, masks[i]);
    unusual += same_bits(alone[i].velocity, usual) ? 0 : 1;
  }
  for (const SimdPath path : {SimdPath::Scalar, SimdPath::Sse2, SimdPath::Best}) {
    std::vector<Vec3> velocities(count);
    std::vector<Vec3> spins(count);
    field.sample({count, points.data(), masks.data(), {}, hints.data(), false, path}, 3, velocities.data(),
                 spins.data());
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < count; ++i)
      unlike += same_bits(velocities[i], alone[i].velocity) && same_bits(spins[i], alone[i].spin) ? 0 : 1;
    EXPECT_EQ(unlike, 0U);
  }
  return unusual;
}

TEST(WindIndex, ScatteredPointsMissNoShelterWhicheverWayTheWindBlows) {
  Random random(3);
  for (int round = 0; round < 24; ++round) {
    SCOPED_TRACE(round);
    // From a suburb to a heap, and out to where floats are metres apart.
    const dvec3 half = dvec3(1, round % 2 == 0 ? 0.05 : 0.5, 1) * (round % 8 == 7 ? 20.0 : 150.0);
    const dvec3 middle = dvec3(1, 0, -1) * std::array{0.0, 3e4, 2e7}[static_cast<std::size_t>(round % 3)];
    const Vec3 weather = round < 3 ? Vec3{-9, 0, 0} : narrow(random.in_cube(9));
    WindField field = field_of(Ambient{weather, {}, {}});
    for (int i = 0; i < 400; ++i) {
      const dvec3 turn = random.in_cube(1);
      const Position at = place(middle + random.in_cube(1) * half);
      const WindId id = add_to(
          field, Shelter{at,
                         narrow((random.in_cube(1) + 1.1) * random.power(-0.5, 1)),
                         {static_cast<float>(turn.x), static_cast<float>(turn.y), static_cast<float>(turn.z), 0.5F},
                         i % 3 == 0 ? 1.5F : 0,
                         0.4F,
                         i % 2 == 0 ? 0 : static_cast<float>(random.power(0, 2))});
      ASSERT_EQ(field.set_mask(id, i % 4 == 0 ? 2 : all_layers), Status::Ok);
      if (i % 50 == 0) {
        ASSERT_EQ(field.move(id, at, {2, 0, 1}, 1), Status::Ok);
      }
    }
    EXPECT_GT(expect_batches_like_single_queries(field, random, middle, half, weather), 10);
  }
}

TEST(WindIndex, AnyNumberOfTunnelsMayCrossWithAGridOrWithout) {
  Random random(4);
  WindField field;
  for (int i = 0; i < 90; ++i) {
    const std::vector<TunnelPoint> points = winding_points(random, random.in_cube(30));
    add_to(field, Tunnel{points.data(), points.size(), 0.2F});
  }
  EXPECT_GT(expect_batches_like_single_queries(field, random, {60, 0, 0}, dvec3(120), {}), 100);
  ASSERT_EQ(field.index_tunnels(), Status::Ok);
  EXPECT_GT(expect_batches_like_single_queries(field, random, {60, 0, 0}, dvec3(120), {}), 100);
}

TEST(WindIndex, ABlastIsAFeatureOnlyUntilItIsSpent) {
  Random random(6);
  WindField field;
  EXPECT_EQ(WindSampler(&field, 0, 0).feature_size(), INFINITY);
  add_to(field, Vortex{{}, {90, 0, 0}, 20, 30, 10});
  std::vector<Blast> blasts;
  for (int i = 0; i < 60; ++i)
    add_to(field,
           blasts.emplace_back(Blast{{}, static_cast<float>(random.between(2, 60)), 80, 0.5F, random.between(0, 10)}));
  EXPECT_EQ(field.feature_size(), 20);
  for (int tenths = 0; tenths < 120; ++tenths) {
    const double time = 0.1 * tenths;
    float least = 20;
    for (const Blast& blast : blasts) {
      if (time < blast.birth + 0.5) least = std::min(least, blast.radius / 2);
    }
    ASSERT_EQ(WindSampler(&field, time, 0).feature_size(), least) << time;
  }
}

TEST(WindIndex, AnyNumberOfVolumesMayHoldOnePointFarFromZero) {
  WindField field;
  const dvec3 far(-2.9e7, 0, 2.9e7);
  for (int i = 1; i <= 300; ++i) {
    const WindId id = add_to(field, Storm{place(far), 10 + static_cast<float>(i), 50, {static_cast<float>(i), 0, 0}});
    ASSERT_EQ(field.set_mask(id, i % 2 == 0 ? 1 : 2), Status::Ok);
  }
  const Position points[] = {place(far + dvec3(0, 9, 0)), {}, place(far + dvec3(1, 9, 0))};
  const std::uint32_t masks[] = {all_layers, all_layers, 2};
  Vec3 winds[3];
  field.sample({3, points, masks, {}, {}}, 0, winds, {});
  EXPECT_EQ(dvec3(winds[0].x, winds[1].x, winds[2].x), dvec3(300 * 301 / 2, 0, 150 * 150));
}

TEST(WindIndex, TheFeatureSizeFollowsEachOfManyRemovals) {
  WindField field;
  std::vector<WindId> ids;
  for (int i = 1; i <= 5000; ++i)
    ids.push_back(add_to(field, Shelter{{20.0 * i, 0, 0}, {}, {}, static_cast<float>(2 * i)}));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ASSERT_EQ(field.feature_size(), static_cast<float>(i + 1));
    ASSERT_EQ(field.remove(ids[i]), Status::Ok);
  }
  EXPECT_EQ(field.feature_size(), INFINITY);
}

TEST(WindPlacing, ATornadoIsWhollyThereAtOnce) {
  const dvec3 there(5000, 0, 0);
  WindField field;
  const WindId id = add_to(field, test_tornado());
  ASSERT_EQ(field.move(id, {0, 0, 900}, {0, 0, 30}, 0), Status::Ok);
  ASSERT_EQ(field.place(id, place(there), {}, 10), Status::Ok);
  const WindField built_there = field_of(test_tornado(there));
  for (const double height : {10.0, 700.0, 1300.0}) {
    const dvec3 p = there + dvec3(60, height, 0);
    EXPECT_GT(glm::length(wind_at(field, p, 10)), 1);
    EXPECT_EQ(wind_at(field, p, 10), wind_at(built_there, p, 10));
  }

  // Under way, its top falls behind by v τ (1 − e^(−t/τ)).
  ASSERT_EQ(field.place(id, {}, {3, 0, 0}, 20), Status::Ok);
  Position top;
  ASSERT_EQ(field.center(id, 1, 40, top), Status::Ok);
  EXPECT_NEAR(top.x, 60 - 60 * (1 - std::exp(-1)), 1e-3);
  EXPECT_EQ(field.place(id, {NAN, 0, 0}, {}, 0), Status::InvalidArgument);
  EXPECT_EQ(field.place(WindId::None, {}, {}, 0), Status::UnknownVolume);
}

}  // namespace
}  // namespace aerobake::detail
