// Meshes from other projects, which cannot be kept here. docs/architecture.md says how to lay a corpus out.
#include <cstdlib>

#include "base/text.hpp"
#include "bodies/plan.hpp"
#include "import/import.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

using Row = std::map<std::string, std::string>;

/// The area of the silhouette along `direction`, by counting pixels. It shares no code with the law's shadows.
double rasterised_area(const Mesh& mesh, const dvec3& direction) {
  constexpr std::size_t side = 256;
  const auto [across, up] = tangents_of(direction);
  Mesh flat = mesh;
  for (dvec3& vertex : flat.vertices) vertex = {glm::dot(vertex, across), glm::dot(vertex, up), 0};
  const Bounds bounds = flat.bounds();
  const dvec3 pixel(bounds.size().x / side, bounds.size().y / side, 1);
  for (dvec3& vertex : flat.vertices) vertex = (vertex - bounds.low) / pixel;

  std::vector<bool> covered(side * side);
  for (const auto& [a, b, c] : sides_of(flat)) {
    const glm::u64vec3 low(glm::min(a, glm::min(b, c)));
    const glm::u64vec3 high(glm::min(glm::max(a, glm::max(b, c)), dvec3(side - 1)));
    for (std::size_t y = low.y; y <= high.y; ++y) {
      for (std::size_t x = low.x; x <= high.x; ++x) {
        const dvec3 p = dvec3(x, y, 0) + dvec3(0.5, 0.5, 0);
        const dvec3 turns(glm::cross(a - p, b - p).z, glm::cross(b - p, c - p).z, glm::cross(c - p, a - p).z);
        if (largest(turns) <= 0 || largest(-turns) <= 0) covered[y * side + x] = true;
      }
    }
  }
  return static_cast<double>(std::count(covered.begin(), covered.end(), true)) * pixel.x * pixel.y;
}

TEST(Silhouette, OfABoxAndOfABallAreTheClosedForms) {
  const dvec3 direction = glm::normalize(dvec3(1, 2, 3));
  EXPECT_NEAR(rasterised_area(box_mesh({2, 1, 0.5}), direction), glm::dot(direction, dvec3(0.5, 1, 2)), 0.01);
  EXPECT_NEAR(rasterised_area(capsule_mesh(0, 1, 1), direction), pi, 0.02);
}

class Corpus : public Workspace {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("AEROBAKE_CORPUS");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
    if (folder == nullptr) GTEST_SKIP() << "AEROBAKE_CORPUS is not set";
    corpus_ = folder;
  }

  std::vector<Row> rows_of(const std::string& table) const {
    const std::string text = read_file(corpus_ / table);
    std::string_view rest = text;
    const std::vector<std::string_view> columns = split(take_line(rest), "\t");
    std::vector<Row> rows;
    while (!rest.empty()) {
      std::string_view line = take_line(rest);
      Row& row = rows.emplace_back();
      for (const std::string_view column : columns) {
        const std::size_t end = std::min(line.find('\t'), line.size());
        row[std::string(column)] = line.substr(0, end);
        line.remove_prefix(std::min(end + 1, line.size()));
      }
    }
    EXPECT_FALSE(rows.empty());
    return rows;
  }

  std::string file(const std::string& name) const { return shell_quoted(corpus_ / name); }

  static void expect_size(const json& bodies, const std::string& expected) {
    Bounds bounds;
    for (const json& body : bodies) {
      for (const double side : {-0.5, 0.5}) bounds.add(vector_in(body["origin"]) + vector_in(body["size"]) * side);
    }
    int axis = 0;
    for (const std::string_view edge : split(expected, "x"))
      EXPECT_NEAR(bounds.size()[axis++] / *parse_number(edge), 1, 1e-3);
  }

  fs::path corpus_;
};

TEST_F(Corpus, RealMeshesBakeAtTheirSizesWithoutWarningsAndAreSampledFromTheMappedFile) {
  for (Row& row : rows_of("real/SOURCES.tsv")) {
    SCOPED_TRACE(row["file"]);
    expect_size(bake("--strict " + file("real/" + row["file"])), row["size"]);
    MappedBank mapped;
    ASSERT_EQ(mapped.open(path("out.aero").c_str()), Status::Ok);
    const Body body = mapped.bank().body(0);
    const Settings defaults;
    const Mesh mesh =
        plan_bodies(import_scene(corpus_ / "real" / row["file"], defaults.limits), defaults).bodies.at(0).mesh;
    ASSERT_TRUE(is_near(body.info().size, mesh.bounds().size(), 1e-3 * largest(mesh.bounds().size())));

    // Published coefficients on the frontal area run from about 0.25, for a long ellipsoid or a plate at a grazing
    // angle, to 2 for an endless strip. The law may fall a fifth short of the first.
    // Over all directions, no blunt body has less than a sphere's 0.47, or more than an open cup's 1.42.
    Random random(1);
    double drag_areas = 0;
    double silhouettes = 0;
    for (int i = 0; i < 24; ++i) {
      const dvec3 direction = random.direction();
      const dvec3 force = wrench_of(body, {direction, {}}, widen(body.info().origin)).linear;
      const double drag_area = -glm::dot(force, direction) / (double{air_density} / 2);
      const double silhouette = rasterised_area(mesh, direction);
      EXPECT_GT(drag_area / silhouette, 0.2) << i;
      EXPECT_LT(drag_area / silhouette, 2) << i;
      drag_areas += drag_area;
      silhouettes += silhouette;
    }
    EXPECT_GT(drag_areas / silhouettes, 0.47);
    EXPECT_LT(drag_areas / silhouettes, 1.42);
  }
}

TEST_F(Corpus, OddAndBrokenFilesHaveTheirExpectedOutcome) {
  for (Row& row : rows_of("quirks/EXPECTED.tsv")) {
    SCOPED_TRACE(row["file"]);
    const std::string arguments = file("quirks/" + row["file"]) + " --split nodes --law basic " + row["flags"];
    if (row["outcome"] == "refuse" ||
        (row["outcome"] == "either" && run("bake -o out.aero " + arguments).status != 0)) {
      EXPECT_THAT(refusal(arguments), ::testing::AllOf(HasSubstr(row["file"]), HasSubstr(row["says"]),
                                                       Not(HasSubstr("crashed")), Not(HasSubstr("took longer"))));
      continue;
    }
    const json bodies = bake(arguments);
    EXPECT_EQ(!messages_.empty(), row["outcome"] == "warn") << messages_;
    EXPECT_EQ(std::to_string(bodies.size()), row["bodies"]);
    expect_size(bodies, row["size"]);
    double volume = 0;
    for (const json& body : bodies) volume += body["volume"].get<double>();
    if (const auto expected = parse_number(row["volume"])) {
      EXPECT_NEAR(volume / *expected, 1, 1e-3);
    }
  }
}

TEST_F(Corpus, ExportersLayoutsGiveTheirExpectedBodies) {
  for (Row& row : rows_of("content/EXPECTED.tsv")) {
    SCOPED_TRACE(row["file"]);
    const json bodies = bake(file("content/" + row["file"]) + " --law basic " + row["flags"]);
    EXPECT_EQ(!messages_.empty(), row["outcome"] == "warn") << messages_;
    if (row["file"] == "keijiro_houdini_rigid_vat.fbx") {
      // The list's 116 counts shells by their indices, and 52 of those are the outer skins of other shells' solids.
      row["bodies"] = "64";
      double volume = 0;
      for (const json& piece : bodies) {
        EXPECT_GT(piece["volume"], 0);
        volume += piece["volume"].get<double>();
      }
      EXPECT_NEAR(volume, 2, 0.001) << "the pieces fill their block of 1 x 2 x 1 m";
    }
    EXPECT_EQ(std::to_string(std::ranges::count_if(bodies, [](const json& body) { return body["role"] != "node"; })),
              row["bodies"]);
    const auto body = std::find_if(bodies.begin(), bodies.end(), [&](const json& candidate) {
      return candidate["name"].get<std::string>().ends_with(row["body"]);
    });
    ASSERT_NE(body, bodies.end());
    for (const char* measure : {"volume", "area"}) {
      if (const auto expected = parse_number(row[measure])) {
        EXPECT_NEAR((*body)[measure].get<double>() / *expected, 1, 0.03) << measure;
      }
    }
  }
}

TEST_F(Corpus, ArtistsFilesGetTheirBodiesMassesAndDrags) {
  for (Row& row : rows_of("artists/EXPECTED.tsv")) {
    SCOPED_TRACE(row["file"]);
    const json bodies = bake(file("artists/" + row["file"]) + " " + row["flags"]);
    EXPECT_EQ(!messages_.empty(), row["outcome"] == "warn") << messages_;
    EXPECT_GE(static_cast<double>(bodies.size()), parse_number(row["least_bodies"]).value_or(1));
    const auto body = std::ranges::find_if(
        bodies, [&](const json& candidate) { return candidate["name"].get<std::string>().ends_with(row["body"]); });
    ASSERT_NE(body, bodies.end());
    for (const char* measure : {"mass", "volume"}) {
      if (const auto expected = parse_number(row[measure])) {
        EXPECT_NEAR((*body)[measure].get<double>() / *expected, 1, 0.01) << measure;
      }
    }
    if (const std::vector<std::string_view> range = split(row["drag"], "-"); !range.empty()) {
      const double drag = -run("eval out.aero", "0 0 10 0 0 0").rows().at(0).at(2);
      EXPECT_GT(drag, parse_number(range.at(0)));
      EXPECT_LT(drag, parse_number(range.at(1)));
    }
  }
}

TEST_F(Corpus, TheFracturedWallIsSmallAndIntactActsAsASolidOne) {
  const std::string wall = file("quirks/wall300.glb");
  EXPECT_EQ(bake(wall + " --split nodes --model box --budget 64KiB").size(), 300U);
  EXPECT_LE(read("out.aero").size(), 64U << 10);
  EXPECT_EQ(bake(wall).size(), 301U);
  EXPECT_LE(read("out.aero").size(), 160U << 10);
  for (const char* law : {"basic", "calibrated"}) {
    const json whole = bake(wall + " --split none --cells 3 --law " + law)[0];
    const Baked solid(box_at({4, 2.5, 0.3}, vector_in(whole["origin"])), {{"law", law}});
    EXPECT_LT(difference(HeldBank(read("out.aero")).bank().body(0), solid.body()), 0.05) << law;
  }
}

}  // namespace
}  // namespace aerobake::detail
