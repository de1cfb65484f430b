// Bodies that are made at run time from a convex mesh, or from three edges.
#include "flight/convex.hpp"

#include "accuracy/debris.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

Status status_of(const Mesh& mesh) {
  CustomBody body;
  const Status status = ConvexArrays(mesh).make(body);
  EXPECT_EQ(static_cast<bool>(body.body()), status == Status::Ok);
  return status;
}

TEST(Convex, IsCloseToItsBakedTableAndFallsAtThePublishedSpeed) {
  std::vector<double> wrenches;
  double miss = 0;
  for (const Mesh& shard : make_shards(13)) {
    const OwnedBody made = made_at_run_time(shard);
    wrenches.push_back(errors_against(*made, DefaultBaked(shard).body()).front());
    miss += std::abs(stone_fall(shard, *made).error) / 30;
  }
  EXPECT_LE(median_of(wrenches), 0.2);
  EXPECT_LE(miss, 0.15);
}

TEST(Convex, HasTheMeasuresOfItsSolidWhereverItLiesAndHoweverItIsWound) {
  for (const double size : {1e-3, 1.0, 300.0}) {
    Mesh brick = box_at(dvec3(3, 2, 1) * size, dvec3(10, 0, -4) * size);
    std::swap(brick.triangles[3][0], brick.triangles[3][1]);
    const OwnedBody body = made_at_run_time(brick);
    const BodyInfo info = body->info();
    EXPECT_NEAR(info.volume / std::pow(size, 3), 6, 1e-4);
    EXPECT_NEAR(info.area / (size * size), 22, 1e-3);
    EXPECT_TRUE(is_near(info.centroid, dvec3(10, 0, -4) * size, 1e-5 * size));
    EXPECT_NEAR(info.inertia_per_kg.zz / (size * size), 13.0 / 12, 1e-4);
    CustomBody cuboid;
    ASSERT_EQ(cuboid.make_cuboid(info.size), Status::Ok);
    const Six motion = {{3, 7, -2}, dvec3(1, -2, 0.5) / size};
    const Six expected = wrench_of(cuboid.body(), motion, dvec3(0));
    EXPECT_TRUE(is_near(wrench_of(*body, motion, widen(info.centroid)).linear, expected.linear,
                        0.01 * glm::length(expected.linear)));
  }
}

TEST(Convex, TakesAFineMeshAndOneWithoutSharedVertices) {
  const Mesh ball = capsule_mesh(0, 0.03, 0.03, 48);
  // Published, below the crisis: 0.47.
  EXPECT_NEAR(make_particle(*made_at_run_time(ball), 1).drag_area / (pi * 0.03 * 0.03), 0.47, 0.15);
  EXPECT_EQ(status_of(subdivided(subdivided(shard_mesh(1, {1, 1, 1})))), Status::Ok);
  EXPECT_EQ(status_of(turned(box_mesh({1, 0.0005, 1}), Random(1).rotation())), Status::Ok);
}

TEST(Convex, FindsADentAnywhereInAFineMesh) {
  const Mesh ball = capsule_mesh(0, 1, 1, 96);
  const Mesh block = subdivided(subdivided(subdivided(subdivided(box_mesh({2, 1, 0.5})))));
  Random random(4);
  for (const Mesh& whole : {ball, turned(block, random.rotation())}) {
    ASSERT_GT(whole.triangles.size(), 3000U);
    ASSERT_EQ(status_of(whole), Status::Ok);
    for (int trial = 0; trial < 20; ++trial) {
      // A pit of one corner, and a bump. Triangles need not share their vertices, so all that lie there move.
      const dvec3 corner =
          whole.vertices[static_cast<std::size_t>(random.between(0, 1) * static_cast<double>(whole.vertices.size()))];
      Mesh mesh = whole;
      for (dvec3& vertex : mesh.vertices) {
        if (glm::distance(vertex, corner) < 1e-9) vertex *= trial % 2 == 0 ? 0.85 : 1.2;
      }
      EXPECT_EQ(status_of(mesh), Status::NotConvex) << trial;
    }
  }
}

TEST(Convex, TakesMeshesUpToItsStatedLimit) {
  // Triangles without area count toward the limit, and toward nothing else.
  Mesh mesh = box_mesh({1, 1, 1});
  mesh.triangles.resize(max_convex_triangles, {0, 0, 0});
  EXPECT_EQ(status_of(mesh), Status::Ok);
  mesh.triangles.push_back({0, 0, 0});
  EXPECT_EQ(status_of(mesh), Status::InvalidArgument);
}

TEST(Convex, RefusesWhatIsNotOneClosedConvexSurface) {
  const Mesh cube = box_mesh({1, 1, 1});
  Mesh open = cube;
  open.triangles.pop_back();
  Mesh dented = cube;
  dented.vertices[0] *= 0.2;
  for (const Mesh& mesh : {open, dented, joined({cube, cube}), joined({cube, moved(cube, {3, 0, 0})})})
    EXPECT_EQ(status_of(mesh), Status::NotConvex);
  for (const Mesh& mesh : {sheet_mesh(1, 1), turned(sheet_mesh(1, 2), Random(2).rotation()), scaled(cube, {1, 0, 0}),
                           scaled(cube, dvec3(0))})
    EXPECT_EQ(status_of(mesh), Status::Degenerate);

  Mesh broken = cube;
  broken.vertices[2].y = std::nan("");
  EXPECT_EQ(status_of(broken), Status::InvalidArgument);
  broken = cube;
  broken.triangles[5][1] = 8;
  EXPECT_EQ(status_of(broken), Status::InvalidArgument);
  EXPECT_EQ(status_of({}), Status::InvalidArgument);
  EXPECT_EQ(status_of(scaled(cube, dvec3(1e30))), Status::InvalidArgument);
}

TEST(Box, HasACubesPublishedDragAndAPlateOfItTumbles) {
  CustomBody made;
  ASSERT_EQ(made.make_box({1, 1, 1}), Status::Ok);
  EXPECT_NEAR(-wrench_of(made.body(), {{1, 0, 0}, dvec3(0)}, dvec3(0)).linear.x / (air_density / 2), 1.05, 0.2);
  ASSERT_EQ(made.make_box({0.2F, 0, 0.4F}), Status::Ok);
  const Fall fall = mean_fall(made.body(), 0.1);
  EXPECT_GT(fall.tumble * 0.1 / fall.airspeed, 0.3);
  EXPECT_EQ(made.make_box({1, 0, 0}), Status::InvalidArgument);
  EXPECT_EQ(made.make_box({1, -1, 1}), Status::InvalidArgument);
}

using ConvexCommand = Workspace;

TEST_F(ConvexCommand, EvaluatesAndFliesAMeshWithNoBake) {
  write_box("cube.obj", {1, 1, 1});
  EXPECT_NEAR(run("eval cube.obj --convex", "10 0 0 0 0 0\n").rows().at(0).at(0) / (-50 * air_density), 1.05, 0.2);
  EXPECT_NEAR(run("simulate cube.obj --convex --mass 20 --seconds 15").rows().back().at(9), -17.5, 3);

  write("set.obj",
        obj_text({{"Wall_cell.001", box_mesh({1, 1, 1})}, {"Wall_cell.002", box_at({1, 2, 1}, {1, 0.5, 0})}}));
  EXPECT_THAT(run("eval set.obj --convex").err, HasSubstr("--body 'Wall_cell.001'"));
  EXPECT_NEAR(
      run("eval set.obj --convex --body Wall_cell.002", "10 0 0 0 0 0\n").rows().at(0).at(0) / (-100 * air_density),
      1.1, 0.25);

  take_sample("chair.ply");
  const Outcome chair = run("eval chair.ply --convex");
  EXPECT_EQ(chair.status, 1);
  EXPECT_THAT(chair.err, ::testing::AllOf(HasSubstr("chair.ply"), HasSubstr("convex hull")));
}

}  // namespace
}  // namespace aerobake::detail
