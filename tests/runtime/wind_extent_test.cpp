// What a field tells of where its wind is: foci, the size of its features, and its lines.
#include <set>

#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

TEST(WindFoci, AmbientWindWakesEverywhereUntilThereAreFociAndThenInEach) {
  WindField field = field_of(Ambient{{10, 0, 0}, {}, {}});
  const auto waking = [&] {
    const Position points[] = {{0, 0, 0}, {500, 0, 0}, {1000, 0, 0}};
    Vec3 winds[3];
    field.sample({3, points, {}, {}, {}, true}, 0, winds, {});
    return dvec3(winds[0].x, winds[1].x, winds[2].x);
  };
  EXPECT_EQ(waking(), dvec3(10));
  const Focus foci[] = {{{1000, 5, 0}, 9}, {{0, 0, 0}, 9}, {{NAN, 0, 0}, 9}};
  ASSERT_EQ(field.set_foci(foci, 2), Status::Ok);
  EXPECT_EQ(field.set_foci(foci, 3), Status::InvalidArgument);
  EXPECT_EQ(field.set_foci(nullptr, 1), Status::InvalidArgument);
  field = WindField(std::move(field));
  EXPECT_EQ(waking(), dvec3(10, 0, 10));
  ASSERT_EQ(field.set_foci(foci, 1), Status::Ok);
  EXPECT_EQ(waking(), dvec3(0, 0, 10));
  field.set_focus({}, 0);
  EXPECT_EQ(waking(), dvec3(0));
  ASSERT_EQ(field.set_foci(nullptr, 0), Status::Ok);
  EXPECT_EQ(waking(), dvec3(10));
}

TEST(WindFeatures, TheSizeIsThatOfTheFinestVolumeThatIsPresent) {
  WindField field;
  EXPECT_EQ(field.feature_size(), INFINITY);
  add_to(field, Ambient{{10, 0, 0}, {}, {}});
  std::vector<std::pair<WindId, float>> coarser;
  const auto expect_finer = [&](const auto& description, float size) {
    const float before = field.feature_size();
    coarser.emplace_back(add_to(field, description), before);
    EXPECT_NEAR(field.feature_size(), size, 1e-3);
  };
  const CurvePoint profile[] = {{0, 0.5F}, {30, 1}};
  const TunnelPoint points[] = {{{}, 30, 30, 0, 0, {}}, {{200, 0, 0}, 20, 30, 0, 0, {}}};
  const float heights[] = {0, 9, 1, 7};
  expect_finer(Ambient{{10, 0, 0}, {profile, 2}, {}}, 60);
  expect_finer(Ambient{{10, 0, 0}, {}, {2, 6, 40, 7}}, 40);
  expect_finer(Storm{{}, 400, 300, {30, 0, 0}, 0, 0.1F}, 30);
  expect_finer(test_tornado(), 12);
  expect_finer(Terrain{{}, 10, heights, 2, 2, 100}, 10);
  expect_finer(Tunnel{points, 2, 0.2F}, 4);
  expect_finer(Vortex{{}, {90, 0, 0}, 2, 30, 10}, 2);
  expect_finer(Shelter{{}, {1, 4, 10}, {}}, 1);
  for (; !coarser.empty(); coarser.pop_back()) {
    ASSERT_EQ(field.remove(coarser.back().first), Status::Ok);
    EXPECT_EQ(field.feature_size(), coarser.back().second);
  }
  EXPECT_EQ(field.feature_size(), INFINITY);
}

struct DrawnWind {
  DrawnWind(const WindField& field, double time) {
    const auto take = [](const Position& from, const Position& to, std::uint32_t color, void* user) {
      auto& drawn = *static_cast<DrawnWind*>(user);
      drawn.colors.insert(color);
      for (const Position& p : {from, to}) drawn.ends.emplace_back(p.x, p.y, p.z);
    };
    field.draw(time, {take, this});
  }
  std::vector<dvec3> ends;
  std::set<std::uint32_t> colors;
};

TEST(WindLines, FollowAVolumeInTheGamesAxesUntilItHasFaded) {
  WindField field(Axes{1, -3, 2});
  const WindId storm = add_to(field, Storm{{}, 40, 70, {}});
  ASSERT_EQ(field.move(storm, {100, 0, 5}, {0, 2, 0}, 0), Status::Ok);
  ASSERT_EQ(field.fade(storm, 0, 20, 0), Status::Ok);
  const DrawnWind drawn(field, 10);
  ASSERT_GT(drawn.ends.size(), 32U);
  for (const dvec3& end : drawn.ends) {
    EXPECT_NEAR(std::hypot(end.x - 100, end.y - 20), 40, 1e-6);
    EXPECT_NEAR(std::abs(end.z - 40), 35, 1e-6);
  }
  EXPECT_TRUE(DrawnWind(field, 20).ends.empty());
}

TEST(WindLines, EachKindWithAShapeHasItsOwnColour) {
  WindField field = field_of(Shelter{{}, {2, 4, 6}, {}});
  const DrawnWind box(field, 0);
  EXPECT_EQ(box.ends.size(), 2 * 12U);
  for (const dvec3& end : box.ends) EXPECT_EQ(glm::abs(end), dvec3(1, 2, 3));
  const DrawnWind ball(field_of(Shelter{{}, {}, {}, 3}), 0);
  ASSERT_FALSE(ball.ends.empty());
  for (const dvec3& end : ball.ends) EXPECT_NEAR(glm::length(end), 3, 1e-6);
  const std::vector<float> heights(500 * 500);
  EXPECT_LT(DrawnWind(field_of(Terrain{{}, 1, heights.data(), 500, 500, 9}), 0).ends.size(), 5000U);

  Random random(1);
  for (int i = 0; i < 60; ++i) add_any(field, random);
  const DrawnWind all(field, 1);
  EXPECT_EQ(all.colors.size(), 6U);
  for (const dvec3& end : all.ends) ASSERT_LT(glm::length(end), 2000);
}

}  // namespace
}  // namespace aerobake::detail
