// The baker and the bodies that are made at run time follow one law, with one set of constants.
#include "accuracy/debris.hpp"
#include "geometry/stored.hpp"
#include "law/calibrated.hpp"
#include "shapes/stand_in.hpp"
#include "support/derived.hpp"

namespace aerobake::detail {
namespace {

constexpr dvec3 law_solids[] = {{1, 1, 1}, {2, 1, 0.7}, {6, 0.5, 0.4}, {2, 0.25, 1}, {2, 0.02, 1}};

TEST(OneLaw, ARefitMovesABakedBoxAndItsStandInAlike) {
  LawConstants refit;
  for (double* constant : {&refit.face_pressure, &refit.base_suction, &refit.beam_peak, &refit.lift_slope})
    *constant *= 1.5;
  for (double* constant : {&refit.reattachment_length, &refit.vortex_lift, &refit.stall_sine, &refit.stalled_share})
    *constant *= 0.7;

  Random random(1);
  for (const dvec3& edges : law_solids) {
    const Mesh mesh = box_mesh(edges);
    const Surface surface = find_surface(mesh, BakeOptions().crack);
    const Measures measures = measure(surface);
    const std::vector<float> no_weights;
    const CalibratedLaw baked({surface, measures, no_weights, 1});
    const StandIn stand_in(Solid::Box, Matrix3::diagonal(stored(edges / std::sqrt(12.0))), true);
    for (int trial = 0; trial < 50; ++trial) {
      const dvec3 direction = random.direction();
      const Six truth = baked.wrench(direction, refit) * measures.area;
      const V6<double> wrench = stand_in.wrench(stored(direction), refit);
      const double force = glm::length(truth.linear);
      EXPECT_LT(glm::distance(widen(wrench.linear), truth.linear), 1e-3 * force);
      EXPECT_LT(glm::distance(widen(wrench.angular) / measures.length, truth.angular), 1e-3 * force);
      EXPECT_GT(glm::distance(widen(stand_in.wrench(stored(direction)).linear), truth.linear), 0.03 * force);
    }
  }
}

// A kind of body with constants of its own would fail this after a refit.
TEST(OneLaw, GivesASolidTheSameMeanDragHoweverItIsMade) {
  const auto drag_of = [](const Body& body) { return make_particle(body, 1).drag_area; };
  const Body cube = baked_unit_cube().body();
  for (const dvec3& edges : law_solids) {
    SCOPED_TRACE(edges.y);
    const double baked = drag_of(DefaultBaked(box_mesh(edges)).body());
    CustomBody box;
    ASSERT_EQ(box.make_box(narrow(edges)), Status::Ok);
    const Vec3 half = narrow(edges * dvec3(0.5, 1, 1));
    const CustomBody halves =
        made_compound({{cube, {-half.x / 2, 0, 0}, {}, half}, {cube, {half.x / 2, 0, 0}, {}, half}});
    EXPECT_NEAR(drag_of(box.body()) / baked, 1, 0.03);
    EXPECT_NEAR(drag_of(*made_at_run_time(box_mesh(edges))) / baked, 1, 0.03);
    EXPECT_NEAR(drag_of(made_stretched(cube, narrow(edges)).body()) / baked, 1, 0.03);
    EXPECT_NEAR(drag_of(halves.body()) / baked, 1, 0.03);
  }
}

}  // namespace
}  // namespace aerobake::detail
