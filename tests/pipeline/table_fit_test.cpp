// Tables with automatic cells: their least-squares corners, and their translation terms in bytes.
#include "aerobake/inspect.hpp"
#include "bank/access.hpp"
#include "fit/grid_fit.hpp"
#include "geometry/cube_map.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

using StraightLaw = Six (*)(const dvec3& direction);

std::vector<Six> on_cube(StraightLaw law, const std::vector<dvec3>& points) {
  std::vector<Six> values;
  values.reserve(points.size());
  for (const dvec3& point : points) values.push_back(law(glm::normalize(point)) * glm::length(point));
  return values;
}

std::vector<Six> fitted_to(StraightLaw law, int cells) {
  return fit_corners(cells, on_cube(law, cube_corners(cells, false)), on_cube(law, cell_middles(cells)));
}

/// The root mean square, over directions that the fit never saw.
double blend_miss(StraightLaw law, int cells, const std::vector<Six>& corners) {
  constexpr int count = 2000;
  Random random(1);
  double sum = 0;
  for (int i = 0; i < count; ++i) {
    const dvec3 direction = random.direction();
    Six miss = law(direction);
    for (const auto& [corner, weight] : cell_around(direction, cells, false))
      miss = miss - corners[corner] * (weight * std::abs(direction[major_axis(direction)]));
    sum += dot(miss, miss);
  }
  return std::sqrt(sum / count);
}

/// Newton's impact law for a cube, with a torque that has no symmetry.
Six impact_law(const dvec3& d) { return {-d * glm::abs(d), glm::cross(d, dvec3(0.1, 0.2, 0.3)) * d.x}; }

TEST(FittedCorners, KeepALinearLawExact) {
  const StraightLaw linear = [](const dvec3& d) { return Six{d * dvec3(-1, -0.01, -3), {d.y, d.z - d.x, 0}}; };
  for (const int cells : {1, 2, 5}) EXPECT_LT(blend_miss(linear, cells, fitted_to(linear, cells)), 1e-12);
}

TEST(FittedCorners, MissACurvedLawByLessThanItsOwnValuesDo) {
  for (const int cells : {4, 6, 10}) {
    const double sampled = blend_miss(impact_law, cells, on_cube(impact_law, cube_corners(cells, false)));
    EXPECT_LT(blend_miss(impact_law, cells, fitted_to(impact_law, cells)), 0.75 * sampled) << cells;
  }
}

TEST(FittedCorners, MeetAcrossTheFacesAndKeepTheAxes) {
  const std::vector<dvec3> points = cube_corners(4, false);
  const std::vector<Six> corners = fitted_to(impact_law, 4);
  std::map<dvec3, Six, CornerOrder> seen;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Six expected = glm::length(points[i]) == 1 ? impact_law(points[i]) : corners[i];
    const Six apart = corners[i] - seen.try_emplace(points[i], expected).first->second;
    EXPECT_EQ(dot(apart, apart), 0) << i;
  }
}

TEST(FittedCorners, AreNotTakenForAPlateWhoseStallTheyWouldSmear) {
  const Mesh mesh = box_mesh({0.4, 0.008, 0.2});
  const DefaultBaked chosen(mesh, {{"precision", "32"}});
  const DefaultBaked asked(mesh, {{"precision", "32"}, {"cells", std::to_string(Access::shape(chosen.body())->cells)}});
  const Six glide = {{1, -0.2, 0}, {}};
  EXPECT_TRUE(is_near(chosen.wrench(glide).linear, asked.wrench(glide).linear, 1e-7));
}

TEST(PackedTable, IsWithinItsRoundingOfTheSameTableInFloats) {
  const Mesh mesh = turned(box_mesh({1, 0.6, 0.8}), Random(4).rotation());
  const DefaultBaked packed(mesh);
  const DefaultBaked floats(mesh, {{"precision", "32"}});
  ASSERT_EQ(Access::shape(packed.body())->encoding, Encoding::Packed);
  ASSERT_EQ(Access::shape(packed.body())->cells, Access::shape(floats.body())->cells);
  EXPECT_LT(difference(packed.body(), floats.body()), BakeOptions().max_error / 3);

  const std::array<double, 19> read = inspect_table(packed.body(), {0.3, -0.5, 0.8});
  const std::array<double, 19> exact = inspect_table(floats.body(), {0.3, -0.5, 0.8});
  for (std::size_t i = 0; i < read.size(); ++i) EXPECT_NEAR(read[i], exact[i], std::abs(exact[2]) / 127) << i;
}

TEST(PackedTable, IsNotTakenWhereItWouldDrownTheDragOfAnAskewRod) {
  const glm::dquat pose = Random(2).rotation();
  const Mesh mesh = turned(box_mesh({3, 0.02, 0.02}), pose);
  const Six end_on = {pose * dvec3(1, 0, 0), {}};
  const auto drag = [&](const Baked& baked) { return glm::dot(baked.wrench(end_on).linear, end_on.linear); };
  EXPECT_NEAR(drag(DefaultBaked(mesh)) / drag(DefaultBaked(mesh, {{"precision", "32"}})), 1, 0.005);
}

TEST(PackedTable, IsNotTakenForAskedCellsOrATightBound) {
  for (const SettingValues& settings : {SettingValues{{"cells", "4"}}, SettingValues{{"max_error", "0.002"}}})
    EXPECT_EQ(Access::shape(DefaultBaked(box_mesh({1, 2, 3}), settings).body())->encoding, Encoding::Int16);
}

TEST(PackedTable, IsRefusedUnderAHeaderThatDoesNotFitIt) {
  const DefaultBaked baked(box_mesh({1, 2, 3}));
  const ShapeHeader* shape = Access::shape(baked.body());
  ASSERT_EQ(shape->encoding, Encoding::Packed);
  const auto* first = static_cast<const char*>(static_cast<const void*>(baked.bank().data()));
  const auto opened_as = [&](ShapeKind kind, Encoding encoding) {
    std::vector<char> bytes(first, first + baked.bank().size());
    auto& header = *reinterpret_cast<ShapeHeader*>(bytes.data() + (reinterpret_cast<const char*>(shape) - first));
    header.kind = kind;
    header.encoding = encoding;
    return Bank().open(bytes.data(), bytes.size(), {false});
  };
  EXPECT_EQ(opened_as(shape->kind, Encoding::Packed), Status::Ok);
  EXPECT_EQ(opened_as(shape->kind, Encoding::Int16), Status::BadSize);
  EXPECT_EQ(opened_as(shape->kind, static_cast<Encoding>(3)), Status::BadValue);
  EXPECT_EQ(opened_as(ShapeKind::EuclidTable, Encoding::Packed), Status::BadValue);
  EXPECT_EQ(opened_as(ShapeKind::TurningBox, Encoding::Packed), Status::BadValue);
}

}  // namespace
}  // namespace aerobake::detail
