// Accuracy under the shipping defaults. Each bound is a published value, a closed form or an invariant, and none is the
// present law's own output. The coefficients are those of tools/accuracy/wind_tunnel.tsv, whose sources differ among
// themselves by a tenth and more.
#include "flight/flight.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

constexpr double half_density = double{air_density} / 2;
constexpr double cube_drag = 1.05;
constexpr double square_plate_drag = 1.17;
constexpr double sphere_drag = 0.47;
/// How far a coefficient may lie from the published one, as a share of it.
constexpr double published_share = 0.2;

/// A table for a whole body, and the box that a small piece gets.
const SettingValues& default_model(int index) {
  static const SettingValues models[] = {{}, {{"model", "box"}}};
  return models[index];
}

double drag_over(const Baked& baked, const dvec3& direction, double area) {
  return -glm::dot(baked.wrench({direction, {}}).linear, direction) / (half_density * area);
}

class Defaults : public ::testing::TestWithParam<int> {
 protected:
  static DefaultBaked baked(const Mesh& mesh) { return DefaultBaked(mesh, default_model(GetParam())); }
};

TEST_P(Defaults, ACubeFaceOnHasThePublishedDragFromTwoMillimetresToTwoHundredMetres) {
  for (const double side : {0.002, 1.0, 200.0}) {
    const DefaultBaked cube = baked(box_mesh(dvec3(side)));
    for (const dvec3 direction : {dvec3(1, 0, 0), dvec3(0, -1, 0), dvec3(0, 0, 1)}) {
      const Six wrench =
          cube.wrench_like_smaller({direction, {}}, side) * (1 / (half_density * side * side * cube_drag));
      EXPECT_TRUE(is_near(wrench.linear, -direction, published_share)) << side;
      EXPECT_TRUE(is_near(wrench.angular / side, {}, 0.005)) << side;
    }
  }
}

TEST_P(Defaults, ASphereHasThePublishedDragAndNoLiftFromAnySide) {
  const DefaultBaked sphere = baked(capsule_mesh(0, 1, 1));
  Random random(1);
  for (int i = 0; i < 20; ++i) {
    const dvec3 direction = random.direction();
    EXPECT_NEAR(drag_over(sphere, direction, pi) / sphere_drag, 1, published_share);
    EXPECT_TRUE(is_near(glm::normalize(sphere.wrench({direction, {}}).linear), -direction, 0.05));
  }
}

TEST_P(Defaults, ASquareSheetAndAThinBoxHaveThePublishedDragOfAPlate) {
  // A box has one coefficient for all angles of attack. Eiffel's square plate takes 1.53 at 37°, against 1.06 face on.
  const double share = GetParam() == 0 ? published_share : 1.53 / 1.06 - 1;
  for (const Mesh& plate : {sheet_mesh(1, 1), box_mesh({1, 1e-5, 1}), box_mesh({1, 1e-3, 1})})
    EXPECT_NEAR(drag_over(baked(plate), {0, 1, 0}, 1) / square_plate_drag, 1, share);
}

TEST_P(Defaults, AStripSpinningAboutItsMiddleTakesTheTorqueOfItsBladeElements) {
  // ½ρ Cd Ω² |x|³ w dx, from −l/2 to l/2, makes ½ρ Cd Ω² w l⁴ / 32. Cd lies between a square's and an endless strip's.
  const double torque = baked(sheet_mesh(2, 0.5)).wrench({{}, {0, 0, 3}}).angular.z;
  const double coefficient = -torque / (half_density * 9 * 0.5 * 16 / 32);
  EXPECT_GT(coefficient, square_plate_drag * (1 - published_share));
  EXPECT_LT(coefficient, 2 * (1 + published_share));
}

TEST_P(Defaults, AtOneReynoldsNumberNeitherSizeNorPlaceInTheFileChangesTheCoefficients) {
  const Mesh mesh = shard_mesh(5, {1, 0.5, 1});
  SettingValues polished = default_model(GetParam());
  polished["roughness"] = "0";
  const DefaultBaked plain(mesh, polished);
  for (const double size : {0.002, 200.0}) {
    const DefaultBaked other(scaled(moved(mesh, {0.2, 1, 0}), dvec3(size)), polished);
    const auto at_unit_size = [&](const Six& motion) {
      const Six wrench = other.wrench_like_smaller({motion.linear, motion.angular / size}, size);
      return Six{wrench.linear / (size * size), wrench.angular / (size * size * size)};
    };
    for (const double error : errors_between(
             at_unit_size, [&](const Six& motion) { return plain.wrench(motion); }, 0.4))
      EXPECT_LT(error, BakeOptions().max_error) << size;
  }
}

TEST_P(Defaults, ADroppedCrateFollowsTheClosedFormToThePublishedSpeedAtEveryRate) {
  const DefaultBaked crate = baked(box_mesh({1, 1, 1}));
  const auto terminal_speed = [](double drag) { return std::sqrt(20 * 9.81 / (half_density * drag)); };
  const double terminal = terminal_speed(drag_over(crate, {0, -1, 0}, 1));
  EXPECT_NEAR(terminal / terminal_speed(cube_drag), 1, published_share / 2);
  // A cube holds its volume of air, and carries 0.64 as much around it.
  const double gravity = 9.81 * 20 / (20 + 1.64 * 2 * half_density);
  for (const int rate : {10, 60, 240}) {
    Flight flight(crate.body(), 20);
    flight.inertia *= 1e9;  // Held face on, as in the wind tunnel.
    for (int tick = 1; tick <= 12 * rate; ++tick) {
      flight.step(1.0 / rate);
      const double expected = terminal * std::tanh(gravity * tick / rate / terminal);
      ASSERT_NEAR(-flight.state.velocity.y, expected, 0.02 * terminal) << rate << " Hz, tick " << tick;
    }
  }
}

TEST_P(Defaults, PaperInATornadoAtTenHertzEndsUpMovingWithTheWind) {
  const DefaultBaked paper = baked(sheet_mesh(0.297, 0.21));
  Flight flight(paper.body(), 0.005);
  flight.gravity = {};
  flight.wind = {0, 103, 0};
  for (int i = 0; i < 100; ++i) {
    flight.step(0.1);
    ASSERT_LE(glm::distance(flight.state.velocity, flight.wind), 103);
  }
  EXPECT_TRUE(is_near(flight.state.velocity, flight.wind, 1));
}

TEST_P(Defaults, ACrateLiftsAndSlidesWhereItsPublishedDragSaysSo) {
  const DefaultBaked crate = baked(box_mesh({1, 1, 1}));
  const auto load = [&](const dvec3& direction, double force) {
    const Vec3 wind = narrow(direction * std::sqrt(force / (half_density * cube_drag)));
    return wind_load(crate.body(), {{}, {}, {}, wind, {}, {}}, 100, {{0, -10, 0}, 0.5F});
  };
  EXPECT_NEAR(load({0, 1, 0}, 1000), 1, published_share);
  EXPECT_NEAR(load({1, 0, 0}, 500), 1, published_share);
}

INSTANTIATE_TEST_SUITE_P(Model, Defaults, ::testing::Range(0, 2),
                         [](const auto& model) { return model.param == 0 ? "Auto" : "Box"; });

}  // namespace
}  // namespace aerobake::detail
