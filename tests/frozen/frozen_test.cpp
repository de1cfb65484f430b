// What a release wrote or read must open, whole, in every later one. The files beside this one never change.
#include <set>

#include "authoring/authored.hpp"
#include "bank/bank_contents.hpp"
#include "bank/primitive_layout.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

/// An answer is two vectors of different units: force and torque, or a wind's velocity and spin. So each has its own
/// `tolerance`, as a share of its largest number.
bool agrees_with_frozen(const std::vector<double>& answer, const std::vector<double>& frozen, double tolerance) {
  // Where symmetry makes one vector zero, it holds what rounding leaves of the other. The bodies are about 1 m long.
  constexpr double least_share_of_the_other = 0.01;
  if (answer.size() != 6 || frozen.size() != 6) return false;
  for (const std::size_t first : {0U, 3U}) {
    const auto size_from = [&](std::size_t i) {
      return largest(glm::abs(dvec3(frozen[i], frozen[i + 1], frozen[i + 2])));
    };
    const double allowed = tolerance * std::max(size_from(first), least_share_of_the_other * size_from(3 - first));
    for (std::size_t i = first; i < first + 3; ++i) {
      if (!(std::abs(answer[i] - frozen[i]) <= allowed)) return false;
    }
  }
  return true;
}

/// A format is frozen when it is released.
constexpr std::uint32_t released_formats = 3;

/// The baker's laws may yet be corrected.
constexpr double rebaked_tolerance = 0.05;

class Frozen : public Workspace, public ::testing::WithParamInterface<std::uint32_t> {
 protected:
  static std::string file(const char* extension) {
    return fmt::format("{}/tests/frozen/format-{}{}", AEROBAKE_SOURCE_DIR, GetParam(), extension);
  }

  void expect_frozen_answers(const std::string& bank, double tolerance, const std::set<json>& but_for = {}) const {
    ASSERT_GT(expected_["queries"].size(), 20U);
    for (const json& query : expected_["queries"]) {
      if (std::any_of(query["options"].begin(), query["options"].end(),
                      [&](const json& option) { return but_for.contains(option); }))
        continue;
      std::string line = query["command"].get<std::string>() + " " + shell_quoted(bank);
      for (const json& option : query["options"]) line += " " + shell_quoted(option);
      const auto rows = run(line, query["input"].get<std::string>()).rows();
      ASSERT_EQ(rows.size(), query["output"].size()) << line;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto frozen = query["output"][i].get<std::vector<double>>();
        EXPECT_TRUE(agrees_with_frozen(rows[i], frozen, tolerance))
            << line << " gives " << json(rows[i]) << " for " << json(frozen);
      }
    }
  }

  Outcome conformance(const std::string& schema) const {
    write("bank.fbs", schema);
    return shell(fmt::format("{} --conform {} bank.fbs", shell_quoted(AEROBAKE_FLATC), shell_quoted(file(".fbs"))));
  }

  const json expected_ = json::parse(read_file(file(".json")));
};

TEST_P(Frozen, TheBankGivesItsFrozenValuesAlsoWhenPackedAgain) {
  const json contents = json::parse(run("inspect --json " + shell_quoted(file(".aero"))).out);
  EXPECT_EQ(contents["format"], GetParam());
  for (const char* list : {"bodies", "winds"}) {
    ASSERT_EQ(contents[list].size(), expected_[list].size());
    for (std::size_t i = 0; i < contents[list].size(); ++i) {
      for (const auto& field : expected_[list][i].items())
        EXPECT_EQ(contents[list][i][field.key()], field.value()) << field.key();
    }
  }
  expect_frozen_answers(file(".aero"), 1e-5);
  ASSERT_EQ(run("pack -o packed.aero " + shell_quoted(file(".aero"))).status, 0);
  expect_frozen_answers("packed.aero", 1e-5);
}

TEST_P(Frozen, ItsPiecesStillFormClusters) {
  const HeldBank held(read_file(file(".aero")));
  const std::uint32_t pieces[] = {held.bank().find("pillar/Part1").index(), held.bank().find("pillar/Part3").index()};
  CustomBody column;
  ASSERT_EQ(column.make_cluster(held.bank(), pieces, 2), Status::Ok);
  EXPECT_TRUE(is_near(column.body().info().size, {0.5, 1, 0.5}, 1e-6));
  EXPECT_NEAR(column.body().info().area, 2.5, 0.01);
  EXPECT_FLOAT_EQ(held.bank().mass(pieces[0]), GetParam() == 1 ? 0 : 250) << "a half-metre cube of 2,000 kg/m3";
}

TEST_P(Frozen, ItsTomlFilesStillBakeToTheSameBodiesAndWind) {
  // A canopy before format 3 had no side drag, and now has some unless its file says otherwise.
  const fs::path sources = path(fs::path(file("")).filename());
  fs::copy(file(""), sources, fs::copy_options::recursive);
  std::string authored = read_file(sources / "authored.aero.toml");
  if (GetParam() < 3)
    replace_file(sources / "authored.aero.toml", authored.insert(authored.find("design_mass"), "side_drag = 0, "));
  const json bodies = bake(shell_quoted(sources) + " --strict --no-cache");
  ASSERT_EQ(names_in(bodies), names_in(expected_["bodies"]));
  // The calibrated law is held to published values elsewhere, and not to its own past. It also gives the spin terms of
  // imported forces.
  std::set<json> corrected;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const json& frozen = expected_["bodies"][i];
    for (const char* key : {"law", "parent"}) EXPECT_EQ(bodies[i][key], frozen[key]) << key;
    // Text is read in doubles, and release 1.0 rounded it to floats.
    constexpr double rounding = 5e-7;
    for (const char* key : {"area", "volume"})
      EXPECT_NEAR(bodies[i][key], frozen[key], rounding * frozen[key].get<double>()) << key;
    EXPECT_TRUE(is_near(vector_in(bodies[i]["size"]), vector_in(frozen["size"]),
                        rounding * largest(vector_in(frozen["size"]))));
    if (bodies[i]["law"] == "calibrated" || bodies[i]["law"] == "imported") corrected.insert(bodies[i]["name"]);
  }
  EXPECT_GE(bodies.size() - corrected.size(), 5U);
  if (GetParam() < 3) corrected.insert("authored/ball");  // A sphere had no drag crisis.
  expect_frozen_answers("out.aero", rebaked_tolerance, corrected);
}

TEST_P(Frozen, NoAnswerWouldPassWithoutItsTorqueOrSpin) {
  int turning = 0;
  for (const json& query : expected_["queries"]) {
    for (const json& row : query["output"]) {
      const auto frozen = row.get<std::vector<double>>();
      if (std::hypot(frozen[3], frozen[4], frozen[5]) < 1e-5) continue;  // Zero but for rounding.
      ++turning;
      EXPECT_FALSE(agrees_with_frozen({frozen[0], frozen[1], frozen[2], 0, 0, 0}, frozen, rebaked_tolerance))
          << query["options"] << row;
    }
  }
  EXPECT_GT(turning, 50);
}

TEST_P(Frozen, TheSchemaConformsToTheFrozenOne) {
  std::string schema = read_file(AEROBAKE_SOURCE_DIR "/schema/bank.fbs");
  EXPECT_EQ(conformance(schema).status, 0) << conformance(schema).err;

  // flatc lets a struct grow at its end, which would move all that follows it. A field that takes a byte of padding
  // moves nothing, and flatc has checked that.
  const auto structs_in = [&](const std::string& text) {
    write("any.fbs", text);
    return shell(
               "sed -n '/^struct/,/^}/p' any.fbs | grep -v '^ *//\\|flags\\|porosity' | tr -d ' \\n' | tr "
               "'}' '\\n' | "
               "sort")
        .out;
  };
  write("now.txt", structs_in(schema));
  write("frozen.txt", structs_in(read_file(file(".fbs"))));
  EXPECT_THAT(read("frozen.txt"), HasSubstr("structBodyRecord{origin:[float:3];"));
  EXPECT_EQ(shell("comm -23 frozen.txt now.txt").out, "");

  schema.replace(schema.find("axes: [int8]"), 12, "axes: [int32]");
  EXPECT_NE(conformance(schema).status, 0) << "the check must be able to fail";
}

TEST_P(Frozen, HoldsEveryKindOfRecord) {
  const BankContents contents = read_bank(read_file(file(".aero")));
  std::set<std::pair<ShapeKind, Encoding>> shapes;
  std::set<PrimitiveKind> primitives;
  bool sided = false, weighed = false, gas = false, turned_node = false;
  for (const BodyEntry& body : contents.bodies) {
    shapes.emplace(body.header().kind, body.header().encoding);
    for (const AuthoredPrimitive& primitive : decode_primitives(body)) primitives.insert(primitive.kind);
    sided = sided || body.sided_facets;
    weighed = weighed || body.mass > 0;
    gas = gas || (body.fluid && body.fluid->gas >= 0);
    turned_node = turned_node || (body.is_node && body.node_rotation);
  }
  std::set<std::string> winds;
  for (const json& wind : expected_["winds"]) winds.insert(wind["kind"].get<std::string>());
  // A box and two tables in two encodings; then also turning, and packed; then also a table with strips.
  constexpr std::size_t shape_counts[] = {6, 14, 15};
  const bool first = GetParam() == 1;
  EXPECT_EQ(shapes.size(), shape_counts[GetParam() - 1]);
  EXPECT_EQ(primitives.size(), 6U);
  EXPECT_EQ(winds.size(), first ? 7U : 9U);
  EXPECT_EQ(sided, !first);
  EXPECT_EQ(weighed, !first);
  EXPECT_EQ(gas, GetParam() >= 3);
  EXPECT_EQ(turned_node, GetParam() >= 3);
}

INSTANTIATE_TEST_SUITE_P(Format, Frozen, ::testing::Range(1U, released_formats + 1));

}  // namespace
}  // namespace aerobake::detail
