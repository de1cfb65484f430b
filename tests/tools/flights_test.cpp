// How the sample meshes fly under the default law, with nothing authored but their mass.
#include "support/flights.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

TEST_F(Flights, ACardDroppedFlatFluttersAndOneDroppedSteeplyTumbles) {
  const auto [swing, reversals] = drop("card.obj", 0.002, 10, 240);
  EXPECT_LT(swing, pi / 2);
  EXPECT_GT(swing, glm::radians(12.0)) << "the swing should grow, and not die away";
  EXPECT_GE(reversals, 6);
  EXPECT_GT(drop("card.obj", 0.002, 80, 240).farthest, 6 * pi);
}

TEST_F(Flights, AMapleSeedAutorotatesAtSixtyHertz) {
  const Moment end = fly("maple_seed.obj", "--mass 0.0001 --seconds 5").back();
  EXPECT_GT(std::abs(end.spin.y), 50);
  // Seeds of its loading sink at about 1 m/s.
  EXPECT_NEAR(-end.velocity.y, 1, 0.4);
}

TEST_F(Flights, AShuttlecockTurnsNoseFirst) {
  const Moment end =
      fly("shuttlecock.obj", "--mass 0.005 --velocity 0,15,0 --hz 240 --seconds 0.6" + tilted(30)).back();
  EXPECT_GT(glm::dot(end.rotation * dvec3(0, -1, 0), glm::normalize(end.velocity)), 0.9);
}

TEST_F(Flights, ABallWithBackspinCarriesFartherAndItsSpinDecays) {
  const auto landing = [&](const char* spin) {
    const std::vector<Moment> moments =
        fly("ball.stl", std::string("--mass 0.145 --velocity 38,14,0 --spin 0,0,") + spin);
    return *std::find_if(moments.begin(), moments.end(), [](const Moment& moment) { return moment.position.y < 0; });
  };
  const Moment spun = landing("200");
  EXPECT_GT(spun.position.x, 1.15 * landing("0").position.x);
  EXPECT_THAT(spun.spin.z, ::testing::AllOf(::testing::Lt(195), ::testing::Gt(100)));
}

TEST_F(Flights, AMapleSeedAutorotatesAndFallsFarSlowerThanWhenStalled) {
  const auto last_second = [&](const std::string& options) {
    const std::vector<Moment> moments = fly("maple_seed.obj", "--mass 0.0001 --hz 1000 --seconds 5 " + options);
    return std::pair(moments[moments.size() - 1001].position.y - moments.back().position.y,
                     std::abs(moments.back().spin.y));
  };
  const auto [speed, spin] = last_second("");
  EXPECT_GT(spin, 50);
  // Stalled: held flat by an enormous inertia, so that it cannot turn.
  EXPECT_LT(speed, last_second("--inertia 1,1,1").first * 2 / 3);
  EXPECT_NEAR(speed, 1, 0.2) << "seeds of its loading sink at about 1 m/s";
}

TEST_F(Flights, NineOfTenMapleSeedsAutorotateFromAnyAttitude) {
  Random random(1);
  int autorotating = 0;
  for (int i = 0; i < 10; ++i) {
    const glm::dquat q = random.rotation();
    const Moment end =
        fly("maple_seed.obj", fmt::format("--mass 0.0001 --seconds 5 --rotation {},{},{},{}", q.x, q.y, q.z, q.w))
            .back();
    autorotating += std::abs(end.spin.y) > 50 && std::abs(end.velocity.y + 1) < 0.3 ? 1 : 0;
  }
  EXPECT_GE(autorotating, 9);
}

TEST_F(Flights, TheBoomerangComesBack) {
  // The throw of docs/how-to/tune.md.
  double farthest = 0, nearest = 1e9;
  for (const Moment& moment : fly("boomerang.obj",
                                  "--mass 0.1 --position 0,1.7,0 --rotation -0.573,-0.025,0.036,0.818 "
                                  "--velocity 24.9,2.2,0 --spin -1.9,22.1,-61.1")) {
    if (moment.position.y < 0) break;
    const double distance = glm::distance(moment.position, dvec3(0, 1.7, 0));
    farthest = std::max(farthest, distance);
    if (farthest > 12) nearest = std::min(nearest, distance);
  }
  EXPECT_LT(nearest, 5);
}

TEST_F(Flights, AFrisbeesWobbleDiesAway) {
  const std::vector<Moment> moments =
      fly("frisbee.obj", "--mass 0.175 --velocity 14,1,0 --spin 11.6,-53.9,0 --seconds 2" + tilted(8));
  const auto wobble = [](const Moment& moment) {
    return glm::length(glm::cross(moment.spin, moment.rotation * dvec3(0, 1, 0)));
  };
  EXPECT_GT(wobble(moments.front()), 3);
  for (std::size_t i = 60; i < moments.size(); ++i) EXPECT_LT(wobble(moments[i]), 1) << i;
  EXPECT_GT(moments.back().position.y, -2) << "a stone would have fallen 17 m";
}

TEST_F(Flights, ThePaperPlaneGlides) {
  for (const int hz : {30, 60, 600}) {
    const Moment end = fly("paper_plane.obj", fmt::format("--mass 0.005 --velocity 5,0,0 --hz {}", hz)).back();
    // Folded darts have glide ratios from 3 to 6.
    EXPECT_NEAR(end.position.x / -end.position.y, 4.5, 1.5) << hz;
  }
}

TEST_F(Flights, AGolfDiscCarriesNearlyAsFarAsOneThatWasFilmed) {
  const char* file = std::getenv("AEROBAKE_FLOWS");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  if (file == nullptr) GTEST_SKIP() << "AEROBAKE_FLOWS is not set";
  bake("--up z " + shell_quoted((fs::path(file).replace_extension() / "disc_dd2.stl").string()));
  // 24.2 m/s and 128 rad/s, 12° upward and banked 15°. It went 87 m.
  double reach = 0;
  for (const std::vector<double>& row :
       run("simulate out.aero --mass 0.175 --position 0,1.3,0 --rotation 0.1298,0.0136,0.1036,0.9860 "
           "--velocity 23.67,5.03,0 --spin 25.7,-120.9,-33.1 --wind 4.8,0,0")
           .rows())
    reach = row[2] > 0 ? std::hypot(row[1], row[3]) : reach;
  EXPECT_NEAR(reach, 87, 17);
}

}  // namespace
}  // namespace aerobake::detail
