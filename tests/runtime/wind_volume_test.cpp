// Each kind of volume against its formula, written out again in doubles.
#include "math/exact.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

const dvec3 skyward(0, 1, 0);

/// The centre curve as two Béziers, with the base at rest.
dvec3 bezier_center(const Tornado& tornado, double share, double time) {
  const auto orbit = [&](int i) {
    const double angle = 2 * pi * time / double{tornado.orbits[i].period};
    return dvec3(std::cos(angle), 0, -std::sin(angle)) * double{tornado.orbits[i].radius};
  };
  const dvec3 joint = (orbit(1) + orbit(2)) / 2.0;
  const std::array<dvec3, 4> p = share < 0.5 ? std::array{dvec3(0), orbit(0), orbit(1), joint}
                                             : std::array{joint, orbit(2), orbit(2) / 2.0, dvec3(0)};
  const double t = share < 0.5 ? 2 * share : 2 * share - 1;
  const double s = 1 - t;
  return p[0] * (s * s * s) + p[1] * (3 * s * s * t) + p[2] * (3 * s * t * t) + p[3] * (t * t * t) +
         skyward * (share * double{tornado.height});
}

/// Bisects toward wherever the wind changes fastest between two points. A jump would survive that.
double sharpest_change(const WindField& field, dvec3 a, dvec3 b, double time) {
  while (glm::distance(a, b) > 1e-4) {
    const dvec3 middle = (a + b) / 2.0;
    const dvec3 there = wind_at(field, middle, time);
    (glm::distance(there, wind_at(field, a, time)) > glm::distance(there, wind_at(field, b, time)) ? b : a) = middle;
  }
  return glm::distance(wind_at(field, a, time), wind_at(field, b, time));
}

TEST(Wind, ExactMathAgreesWithTheLibrary) {
  for (int i = -2000; i < 2000; ++i) {
    EXPECT_NEAR(sine_of_turns(i * 0.0137), std::sin(2 * pi * i * 0.0137), 1e-9);
    EXPECT_NEAR(decay_of(std::abs(i) * 0.03), std::exp(-std::abs(i) * 0.03), 1e-9);
  }
}

TEST(Wind, StormBlowsTurnsAndFades) {
  const dvec3 base(100, 20, -50);
  const WindField field = field_of(Storm{place(base), 400, 300, {30, 0, 0}, 0.1F});
  EXPECT_TRUE(
      is_near(wind_at(field, base + dvec3(200, 0, 0)), dvec3(30, 0, 0) + glm::cross(skyward, {20, 0, 0}), 1e-4));
  EXPECT_TRUE(is_near(field.sample(place(base), 0).spin, skyward * 0.1, 1e-7));
  EXPECT_TRUE(is_near(wind_at(field, base + dvec3(0, 0, 380)), {(30 + 38) / 2.0, 0, 0}, 1e-3));
  for (const double y : {285.0, -15.0}) EXPECT_TRUE(is_near(wind_at(field, base + skyward * y), {15, 0, 0}, 1e-3));
  for (const dvec3 outside : {dvec3(290, 9, 290), skyward * 300.1, skyward * -30.1})
    EXPECT_EQ(wind_at(field, base + outside), dvec3(0));
}

TEST(Wind, TornadoFollowsItsFormulaFarAwayAndAfterADay) {
  Random random(1);
  for (const auto& [base, start] : {std::pair(dvec3(0), 0.0), std::pair(dvec3(30000, 500, -30000), 86400.0)}) {
    const Tornado tornado = test_tornado(base);
    const WindField field = field_of(tornado);
    for (int i = 0; i < 2000; ++i) {
      const double time = start + random.between(0, 100);
      const double h = random.between(0, 0.9);
      const double d = random.between(0.011, 0.9);
      const double distance = d * (120 + 280 * h);
      const dvec3 out = glm::normalize(random.direction() * dvec3(1, 0, 1));
      const double tangential = d < 0.3 ? 0.5 + 0.5 * d / 0.3 : 1 - 0.8 * (d - 0.3) / 0.7;
      const dvec3 expected = glm::cross(skyward, out) * (60 * tangential * (1 - h / 2) + 0.2 * distance) +
                             out * (-40 * (0.1 + 0.9 * d) * (1 - h / 2)) + skyward * (35 * (1 - d) * (1 - h)) +
                             (bezier_center(tornado, h, time + 1e-3) - bezier_center(tornado, h, time - 1e-3)) / 2e-3;
      const Wind wind = field.sample(place(base + bezier_center(tornado, h, time) + out * distance), time);
      ASSERT_TRUE(is_near(wind.velocity, expected, 2e-3));
      ASSERT_TRUE(is_near(wind.spin, skyward * 0.2, 1e-6));
    }
  }
}

TEST(Wind, TornadoGroundLayerStopsTheAirThatWouldCrossTheGround) {
  const dvec3 base(500, 70, 0);
  Tornado tornado = test_tornado(base);
  tornado.gust = {8, 4, 30, 1};
  const WindField free = field_of(tornado);
  tornado.ground_layer = 10;
  const WindField field = field_of(tornado);
  EXPECT_EQ(field.feature_size(), 10);
  for (const auto& [height, level, up] :
       {std::array{-3.0, 0.8, 0.0}, {0.0, 0.8, 0.0}, {5.0, 0.95, 0.75}, {10.0, 1.0, 1.0}, {200.0, 1.0, 1.0}}) {
    const dvec3 p = base + dvec3(30, height, 20);
    EXPECT_TRUE(is_near(wind_at(field, p, 3), wind_at(free, p, 3) * dvec3(level, up, level), 1e-4)) << height;
  }
  tornado.ground_layer = -1;
  EXPECT_STREQ(check_volume(tornado).key, "ground_layer");
}

TEST(Wind, TornadoGustsHaveTheirStrengthAndGatherNoAirAlsoAfterADay) {
  Tornado tornado = test_tornado({30000, 0, 0});
  tornado.gust = {0, 0, 0, 0};
  const WindField smooth = field_of(tornado);
  tornado.gust = {8, 4, 30, 1};
  const WindField rough = field_of(tornado);
  const auto gust_at = [&](const dvec3& p, double time) { return wind_at(rough, p, time) - wind_at(smooth, p, time); };
  Random random(4);
  constexpr int count = 4000;
  dvec3 mean(0), squares(0);
  for (int i = 0; i < count; ++i) {
    const dvec3 p = dvec3(30000, 60, 0) + random.in_cube(50);
    const double time = 86400 + random.between(0, 100);
    const dvec3 gust = gust_at(p, time);
    mean += gust / double{count};
    squares += gust * gust / double{count};
    double divergence = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const dvec3 step = dmat3(0.25)[axis];
      divergence += (gust_at(p + step, time) - gust_at(p - step, time))[axis] / 0.5;
    }
    ASSERT_LT(std::abs(divergence), 0.05) << "its shear is about 2 per second";
    ASSERT_LT(glm::distance(gust_at(p, time + 0.001), gust), 0.1);
  }
  EXPECT_TRUE(is_near(mean, {}, 0.4));
  EXPECT_NEAR(std::sqrt(squares.x + squares.y + squares.z), 8, 0.3);
  EXPECT_GT(std::sqrt(squares.y), 2.5);
  EXPECT_EQ(gust_at({31000, 60, 0}, 0), dvec3(0));
}

TEST(Wind, TornadoTopLagsAndTheWindCarriesItsMotion) {
  Tornado tornado = test_tornado();
  std::fill_n(tornado.orbits, 3, Orbit());
  tornado.up_speed = 0;
  WindField field;
  const WindId id = add_to(field, tornado);
  ASSERT_EQ(field.move(id, {}, {10, 0, 0}, 5), Status::Ok);
  const auto center = [&](float share, double time) {
    Position p;
    EXPECT_EQ(field.center(id, share, time, p), Status::Ok);
    return dvec3(p.x, p.y, p.z);
  };
  EXPECT_TRUE(is_near(center(0, 25), {200, 0, 0}, 1e-3));
  EXPECT_TRUE(is_near(center(1, 25), {200 - 200 * (1 - std::exp(-1)), 1500, 0}, 1e-3));
  EXPECT_TRUE(is_near(center(1, 1005), {10000 - 200, 1500, 0}, 1e-3));
  EXPECT_TRUE(is_near(wind_at(field, center(0.5F, 25), 25), (center(0.5F, 25.5) - center(0.5F, 24.5)), 0.01));

  const dvec3 top = center(1, 30);
  ASSERT_EQ(field.move(id, {900, 0, 900}, {}, 30), Status::Ok);
  EXPECT_TRUE(is_near(center(1, 30), top, 1e-3));
  EXPECT_GT(glm::length(wind_at(field, center(0.8F, 30) + dvec3(50, 0, 0), 30)), 10);
}

TEST(Wind, StraightTunnelFollowsItsFormulaAndHasRoundEnds) {
  const dvec3 start(30000, 50, 0);
  const TunnelPoint points[] = {{place(start), 20, 30, 4, 6, {}},
                                {place(start + dvec3(100, 0, 0)), 25, 35, 4, 6, {}},
                                {place(start + dvec3(200, 0, 0)), 30, 40, 4, 6, {}}};
  const WindField field = field_of(Tunnel{points, 3, 0.2F});
  Random random(2);
  for (int x = 0; x <= 200; ++x) {
    const dvec3 off = glm::normalize(random.direction() * dvec3(0, 1, 1)) * random.between(0, 0.8);
    ASSERT_TRUE(is_near(wind_at(field, start + dvec3(x, 0, 0) + off * (20 + x / 20.0)),
                        dvec3(30 + x / 20.0, 4, 0) - off * 6.0, 0.08))
        << x;
  }
  EXPECT_TRUE(is_near(wind_at(field, start + dvec3(-18, 0, 0)), dvec3(30 + 6 * 0.9, 4, 0) / 2.0, 1e-3));
  EXPECT_EQ(wind_at(field, start + dvec3(-15, 15, 0)), dvec3(0));
}

TEST(Wind, CurvedTunnelBlowsAlongItsSplineAndCountsOnce) {
  // These tangents make the spline follow a quarter circle to within 3 m.
  const TunnelPoint points[] = {{{100, 0, 0}, 20, 30, 0, 0, {0, 0, 1}}, {{0, 0, 100}, 20, 30, 0, 0, {-5, 0, 0}}};
  const WindField field = field_of(Tunnel{points, 2});
  for (int degrees = 0; degrees <= 90; ++degrees) {
    const dvec3 out(std::cos(degrees * pi / 180), 0, std::sin(degrees * pi / 180));
    const dvec3 wind = wind_at(field, out * 100.0);
    EXPECT_NEAR(glm::length(wind), 30, 0.3);
    EXPECT_GT(glm::dot(glm::normalize(wind), glm::cross(out, skyward)), 0.99);
  }
}

TEST(Wind, AmbientHasItsProfileAndGustsOfTheStatedStrength) {
  const CurvePoint profile[] = {{0, 0.5F}, {100, 1.5F}};
  const WindField steady = field_of(Ambient{{8, 0, 0}, {profile, 2}, {}});
  for (const auto& [height, speed] : {std::pair(-9, 4), {25, 6}, {900, 12}})
    EXPECT_TRUE(is_near(wind_at(steady, {3e4, height, 0}), {speed, 0, 0}, 1e-5));

  const WindField gusty = field_of(Ambient{{8, 0, 0}, {}, {3, 1e6F, 40, 7}});
  Random random(3);
  dvec3 mean(0);
  double power = 0;
  for (int i = 0; i < 10000; ++i) {
    const dvec3 gust = wind_at(gusty, random.in_cube(3000), 86400) - dvec3(8, 0, 0);
    mean += gust / 1e4;
    power += glm::dot(gust, gust) / 1e4;
  }
  EXPECT_TRUE(is_near(mean, {}, 0.1));
  EXPECT_NEAR(std::sqrt(power), 3, 0.1);
  EXPECT_TRUE(is_near(wind_at(gusty, {3e4 + 16, 0, 0}, 86402), wind_at(gusty, {3e4, 0, 0}, 86400), 1e-3))
      << "carried downwind";
  EXPECT_FALSE(is_near(wind_at(field_of(Ambient{{8, 0, 0}, {}, {3, 1e6F, 40, 8}}), {}), wind_at(gusty, {}), 0.1))
      << "another seed";
}

TEST(Wind, VortexIsRankinesAndDecays) {
  const WindField field = field_of(Vortex{{}, {100, 0, 0}, 2, 20, 10, 5, 1});
  EXPECT_TRUE(is_near(wind_at(field, {50, 1, 0}, 1), {0, 0, 5}, 1e-4));
  EXPECT_TRUE(is_near(field.sample({50, 1, 0}, 1).spin, {5, 0, 0}, 1e-4));
  EXPECT_TRUE(is_near(wind_at(field, {50, 8, 0}, 6), {0, 0, 2.5 / std::exp(1)}, 1e-4));
  EXPECT_TRUE(is_near(field.sample({50, 8, 0}, 1).spin, {}, 0));
  EXPECT_EQ(wind_at(field, {50, 1, 0}, 0.5), dvec3(0));
}

TEST(Wind, TerrainTurnsAmbientWindUpWindwardSlopesOnly) {
  const float ridge[] = {0, 5, 10, 5, 0, 0, 5, 10, 5, 0};
  WindField field = field_of(Ambient{{10, 0, 0}, {}, {}});
  add_to(field, Terrain{{}, 10, ridge, 5, 2, 40});
  EXPECT_TRUE(is_near(wind_at(field, {10, 5, 5}), glm::normalize(dvec3(1, 0.5, 0)) * 10.0, 1e-4));
  EXPECT_TRUE(is_near(wind_at(field, {10, 25, 5}), glm::normalize(dvec3(1, 0.25, 0)) * 10.0, 1e-4));
  for (const dvec3 level : {dvec3(10, 45, 5), dvec3(30, 5, 5), dvec3(10, 5, 21)})
    EXPECT_TRUE(is_near(wind_at(field, level), {10, 0, 0}, 1e-4));
}

TEST(Wind, ShelterWeakensItsLeeWhicheverWayTheWindBlows) {
  for (const double sign : {1.0, -1.0}) {
    WindField field = field_of(Ambient{narrow({10 * sign, 0, 0}), {}, {}});
    add_to(field, Shelter{{}, {2, 4, 10}, {}, 0, 0.8F, 20});
    EXPECT_NEAR(glm::length(wind_at(field, {sign, 1, 4})), 2, 1e-3);
    EXPECT_NEAR(glm::length(wind_at(field, {11 * sign, 1, 4})), 6, 1e-3);
    for (const dvec3 open : {dvec3(22, 0, 0), dvec3(-3, 0, 0), dvec3(3, 4, 0)})
      EXPECT_NEAR(glm::length(wind_at(field, open * sign)), 10, 1e-3);
  }
}

TEST(Wind, IsContinuousAtEveryRimJointEndAndCellBorder) {
  Random random(4);
  std::vector<std::pair<WindField, double>> fields;
  fields.emplace_back(field_of(Storm{{}, 80, 60, {30, 0, 0}, 0.2F}), 100);
  fields.emplace_back(field_of(test_tornado({0, -1400, 0})), 450);
  fields.emplace_back(field_of(test_tornado()), 160);
  fields.emplace_back(field_of(Vortex{{-20, 0, 0}, {20, 5, 0}, 2, 20, 10}), 45);
  for (int i = 0; i < 4; ++i) {
    const std::vector<TunnelPoint> points = winding_points(random, {-100, 0, 0});
    ASSERT_EQ(fields.emplace_back(field_of(Tunnel{points.data(), 4}), 130).first.index_tunnels(), Status::Ok);
  }
  const float hills[] = {0, 9, 2, 7, 0, 12, 3, 8, 1};
  WindField& ground = fields.emplace_back(field_of(Ambient{{20, 0, 5}, {}, {4, 5, 30, 1}}), 40).first;
  add_to(ground, Terrain{{-20, -10, -20}, 20, hills, 3, 3, 30});
  add_to(ground, Shelter{{}, {1, 8, 15}, quat_of(random.rotation()), 0.5F});

  for (const auto& [field, reach] : fields) {
    for (int i = 0; i < 1500; ++i) {
      const dvec3 start = random.in_cube(reach);
      ASSERT_LT(sharpest_change(field, start, start + random.direction() * (reach / 8), 7), 0.05) << reach << " " << i;
    }
  }
  EXPECT_LT(sharpest_change(fields[2].first, {-3, 0, 0}, {2, 0, 0}, 7), 0.05) << "across the tornado's axis";
}

}  // namespace
}  // namespace aerobake::detail
