// Stretched and mirrored bodies.
#include "accuracy/debris.hpp"
#include "support/derived.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

/// The state's mirror image across the planes whose sign is negative.
BodyState mirror_image(BodyState state, const dvec3& signs) {
  state.velocity = narrow(widen(state.velocity) * signs);
  state.primitives.down = narrow(widen(state.primitives.down) * signs);
  state.center_of_mass_body = narrow(widen(state.center_of_mass_body) * signs);
  state.spin = narrow(widen(state.spin) * signs * (signs.x * signs.y * signs.z));
  return state;
}

TEST(Stretch, IsCloseToTheBakeOfTheStretchedMesh) {
  const Mesh table = joined({box_at({1, 0.05, 0.8}, {0, 0.7, 0}), box_at({0.05, 0.7, 0.8}, {-0.45, 0.35, 0}),
                             box_at({0.05, 0.7, 0.8}, {0.45, 0.35, 0})});
  std::vector<double> errors;
  for (const Mesh& mesh : {box_mesh(dvec3(1)), cylinder_mesh(1.4, 0.5, 0.5, 32), shard_mesh(3, dvec3(1)), table,
                           turned(box_mesh({1, 0.02, 0.6}), Random(2).rotation())}) {
    const DefaultBaked table_source(mesh);
    const DefaultBaked box_source(mesh, {{"model", "box"}});
    for (const Vec3& stretch : {Vec3{2, 1, 1}, Vec3{1, 0.5F, 1}, Vec3{1, 1.4F, -2}}) {
      const DefaultBaked truth(scaled(mesh, widen(stretch)));
      for (const Body& source : {table_source.body(), box_source.body()})
        EXPECT_LE(errors.emplace_back(force_error(made_stretched(source, stretch).body(), truth.body())), 0.3)
            << errors.size();
    }
  }
  EXPECT_LE(median_of(errors), 0.12);
}

TEST(Stretch, MakesACubeIntoASlabThatStallsAndFallsLikeOne) {
  const DefaultBaked slab(box_mesh({0.4, 0.008, 0.2}));
  const ReleasedFall truth = released_fall(slab.body(), 0.3);
  CustomBody cuboid;
  ASSERT_EQ(cuboid.make_box({1, 1, 1}), Status::Ok);
  for (const Body& cube : {baked_unit_cube().body(), cuboid.body()}) {
    const CustomBody made = made_stretched(cube, {0.4F, 0.008F, 0.2F});
    EXPECT_LE(force_error(made.body(), slab.body()), 0.3);
    // Below its stall a plate takes far more than the square of the sine, which a cube's face does.
    const auto lift = [](const Body& body) { return wrench_of(body, {{1, -0.2, 0}, {}}, dvec3(0)).linear.y; };
    EXPECT_NEAR(lift(made.body()) / lift(slab.body()), 1, 0.3);
    const ReleasedFall fall = released_fall(made.body(), 0.3);
    EXPECT_NEAR(fall.speed / truth.speed, 1, 0.15);
    EXPECT_NEAR(fall.spin / truth.spin, 1, 0.25);
    EXPECT_GE(std::round(1000 * (fall.tumbling - truth.tumbling)), -200);
  }
}

TEST(Stretch, KeepsTheDampingOfPartsThatLieFarApart) {
  const Mesh slat = box_mesh({0.01, 1, 0.1});
  const Mesh slats = joined({moved(slat, {-0.5, 0, -0.4}), moved(slat, {-0.5, 0, 0.4}), moved(slat, {0.5, 0, -0.4}),
                             moved(slat, {0.5, 0, 0.4})});
  const DefaultBaked source(slats);
  for (const Vec3& stretch : {Vec3{2, 1, 1}, Vec3{0.5F, 1, 1}, Vec3{1, 2, 1}})
    EXPECT_LE(
        difference(made_stretched(source.body(), stretch).body(), DefaultBaked(scaled(slats, widen(stretch))).body()),
        0.4);
}

TEST(Stretch, AcrossASheetChangesNothing) {
  const DefaultBaked sheet(sheet_mesh(0.3, 0.2));
  for (const float factor : {1e-3F, 1e3F})
    EXPECT_LE(difference(made_stretched(sheet.body(), {1, factor, 1}).body(), sheet.body()), 0.1);
}

TEST(Stretch, KeepsTheBasicLawForABodyBakedUnderIt) {
  const Mesh brick = box_at({1, 2, 3}, {1, 0, -2});
  const Baked truth(scaled(brick, {3, 0.1, 1}));
  for (const char* model : {"table", "box"}) {
    const CustomBody made = made_stretched(Baked(brick, {{"model", model}}).body(), {3, 0.1F, 1});
    EXPECT_LE(force_error(made.body(), truth.body()), 0.002);
    EXPECT_LE(difference(made.body(), truth.body()), 0.2);
  }
}

TEST(Stretch, HasTheMeasuresOfTheStretchedMesh) {
  const Mesh mesh = moved(turned(box_mesh({1, 2, 4}), Random(1).rotation()), {3, -1, 2});
  const BodyInfo made = made_stretched(DefaultBaked(mesh).body(), {2, -1, 0.5F}).body().info();
  const BodyInfo truth = DefaultBaked(scaled(mesh, {2, -1, 0.5})).info();
  EXPECT_TRUE(is_near(made.origin, widen(truth.origin), 1e-4));
  EXPECT_TRUE(is_near(made.size, widen(truth.size), 1e-4));
  EXPECT_TRUE(is_near(made.centroid, widen(truth.centroid), 1e-4));
  EXPECT_NEAR(made.volume, truth.volume, 1e-3);
  EXPECT_NEAR(made.area / truth.area, 1, 0.05);
  EXPECT_NEAR(made.inertia_per_kg.zz, truth.inertia_per_kg.zz, 1e-3);
  EXPECT_NEAR(made.inertia_per_kg.xy, truth.inertia_per_kg.xy, 1e-3);
}

TEST(Stretch, MirrorsAndEqualFactorsAreExactForEveryKindOfBody) {
  Random random(1);
  for (const Body& body : bodies_to_derive_from()) {
    for (int code = 0; code < 8; ++code) {
      const dvec3 signs(code & 1 ? -1 : 1, code & 2 ? -1 : 1, code & 4 ? -1 : 1);
      const CustomBody made = made_stretched(body, narrow(signs * 3.0));
      for (int trial = 0; trial < 10; ++trial) {
        BodyState state = tumbling_state(body, random);
        BodyState image = mirror_image(state, signs);
        image.center_of_mass_body = narrow(widen(image.center_of_mass_body) * 3.0);
        state.scale = 3;
        expect_wrench(compute_force(made.body(), image), compute_force(body, state), 3 * size_of_body(body), 3e-4,
                      signs);
      }
    }
  }
}

TEST(Stretch, GivesALeftAndARightPropThatAreMirrorImages) {
  Random random(2);
  const DefaultBaked shard(shard_mesh(1, dvec3(1)));
  const CustomBody left = made_stretched(shard.body(), {2, 1, 0.7F});
  const CustomBody right = made_stretched(shard.body(), {2, -1, 0.7F});
  for (int trial = 0; trial < 50; ++trial) {
    const BodyState state = tumbling_state(left.body(), random);
    expect_wrench(compute_force(right.body(), mirror_image(state, {1, -1, 1})), compute_force(left.body(), state), 2,
                  3e-4, {1, -1, 1});
  }
}

TEST(Stretch, GivesPrimitivesTheirNewSizes) {
  Random random(3);
  const Described before(
      "[[body.plate]]\nspan = 2\nchord = 0.3\nposition = [1, 1, 1]\n[[body.slender]]\nradius = 0.1\nlength = 1\n");
  const Described after(
      "[[body.plate]]\nspan = 1\nchord = 0.6\nposition = [2, 0.5, 0.5]\n[[body.slender]]\nradius = 0.05\nlength = "
      "2\n");
  const CustomBody made = made_stretched(before.body(), {2, 0.5F, 0.5F});
  for (int trial = 0; trial < 50; ++trial) {
    const BodyState state = tumbling_state(after.body(), random);
    expect_wrench(compute_force(made.body(), state), compute_force(after.body(), state), 2, 1e-4);
  }
}

TEST(NegativeScale, MirrorsForceLoadAndImpulseThroughZero) {
  Random random(4);
  for (const Body& body : bodies_to_derive_from()) {
    for (int trial = 0; trial < 20; ++trial) {
      BodyState state = tumbling_state(body, random);
      state.rotation = quat_of(random.rotation());
      state.wind_spin = narrow(random.in_cube(1));
      state.scale = 2;
      BodyState image = mirror_image(state, dvec3(-1));
      image.center_of_mass_body = state.center_of_mass_body;
      image.scale = -2;
      const double size = 2 * size_of_body(body);
      expect_wrench(compute_force(body, image), compute_force(body, state), size, 1e-6, dvec3(-1));

      EXPECT_FLOAT_EQ(wind_load(body, image, 1, {{0, 9, 0}}), wind_load(body, state, 1, {{0, -9, 0}}));

      // Light enough, at times, for the step's second look.
      const MassProperties mass = make_mass(body, static_cast<float>(size * size * random.power(-2, 2)), 2);
      const Impulse plain = compute_impulse(body, state, mass, {1.0F / 60, {1, -9, 2}});
      const Impulse mirrored = compute_impulse(body, image, mass, {1.0F / 60, {-1, 9, -2}});
      EXPECT_GT(glm::length(widen(plain.linear)), 0);
      expect_wrench({mirrored.linear, mirrored.angular}, {plain.linear, plain.angular}, size, 1e-6, dvec3(-1));
    }
  }
}

using StretchOption = Workspace;

TEST_F(StretchOption, EvaluatesAndFliesTheStretchedBody) {
  write_box("cube.obj", dvec3(1));
  bake("cube.obj");
  const auto drag = [&](const std::string& options) {
    return run("eval out.aero " + options, "0 10 0 0 0 0\n").rows().at(0).at(1);
  };
  EXPECT_NEAR(drag("--stretch 2,1,-2") / drag(""), 4.4, 0.5);
  EXPECT_NEAR(drag("--stretch -2,2,2 --scale 0.5") / drag(""), 1, 1e-5);
  const auto fallen = [&](const std::string& options) {
    return run("simulate out.aero --mass 1 --seconds 12 " + options).rows().back().at(2);
  };
  EXPECT_NEAR(fallen("--stretch 2,1,2") / fallen(""), 0.5, 0.1);
  const Outcome flat = run("eval out.aero --stretch 1,0,1");
  EXPECT_EQ(flat.status, 2);
  EXPECT_THAT(flat.err, HasSubstr("--stretch"));
}

}  // namespace
}  // namespace aerobake::detail
