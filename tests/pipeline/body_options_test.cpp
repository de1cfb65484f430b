// What must hold for every option of a body, and for the library that takes them.
#include <set>

#include "aerobake/bank_builder.hpp"
#include "authoring/description.hpp"
#include "bake/twins.hpp"
#include "bank/bank_contents.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

TEST(Twins, EverySettingOfANodeTellsTwoPiecesApart) {
  const SettingValues unusual = {{"law", "openfoam"},  {"model", "box"},        {"cells", "5"},
                                 {"max_error", "0.5"}, {"precision", "32"},     {"blend", "manhattan"},
                                 {"crack", "0.05"},    {"drag_scale", "2"},     {"porosity", "0.5"},
                                 {"table", "a.csv"},   {"openfoam_level", "3"}, {"openfoam_iterations", "50"},
                                 {"mass", "3"},        {"density", "500"},      {"fall_speed", "4"},
                                 {"thickness", "0.1"}, {"roughness", "0"},      {"gas_density", "0"}};
  std::vector<BodyPlan> bodies(4);
  for (BodyPlan& body : bodies) body.mesh = box_mesh({1, 2, 3});
  const std::vector bounds(bodies.size(), bodies[0].mesh.bounds());
  for (const SettingKey& key : setting_keys()) {
    if (key.scope != SettingKey::Scope::Node) continue;
    const auto value = unusual.find(std::string(key.name));
    ASSERT_TRUE(value != unusual.end()) << "give this test a value for " << key.name << " that is not its default";
    Settings settings;
    settings.apply({*value});
    bodies[1].options = bodies[3].options = settings.body;
    EXPECT_THAT(find_twins(bodies, bounds), ElementsAre(0U, 1U, 0U, 1U)) << key.name;
  }
}

TEST(Hulls, OneThatSeveralBodiesNameIsBakedOnce) {
  std::vector<std::string> baked_paths;
  const auto bake_hull = [&](const std::string& path, const std::string& name) {
    baked_paths.push_back(path);
    AssetPlan plan;
    plan.bodies.emplace_back().mesh = box_mesh({path == "big.obj" ? 2 : 1, 1, 1});
    plan.bodies[0].options = BakeOptions{Law::Basic, ModelChoice::Box};
    return bake_asset(name, std::move(plan), {});
  };
  const BakedAsset asset = bake_description("boat", "boat.aero.toml",
                                            "[[body]]\nname = 'a'\nmesh = 'hull.obj'\ncenter_of_mass = [3, 0, 0]\n"
                                            "[[body]]\nname = 'b'\nmesh = 'big.obj'\n"
                                            "[[body]]\nname = 'c'\nmesh = './hull.obj'\n",
                                            {}, bake_hull);
  EXPECT_THAT(baked_paths, ElementsAre("hull.obj", "big.obj"));
  EXPECT_EQ(asset.bodies.at(2).name, "boat/c");
  const std::vector<BodyEntry> bodies = read_bank(asset.bank).bodies;
  ASSERT_EQ(bodies.size(), 3U);
  EXPECT_EQ(bodies[2].shape, bodies[0].shape);
  EXPECT_NE(bodies[2].shape, bodies[1].shape);
  EXPECT_NEAR(bodies[0].record.centroid.x, 3, 1e-6);
  EXPECT_NEAR(bodies[2].record.centroid.x, 0, 1e-6);
}

class BuilderOptions : public Workspace {
 protected:
  static std::string bank_of(const BankBuilder& builder) {
    const std::vector<std::uint8_t> bytes = builder.bytes();
    return {bytes.begin(), bytes.end()};
  }

  const Geometry wedge_ = {{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, {}};
};

TEST_F(BuilderOptions, AxesAndABudgetGiveTheCommandsBank) {
  write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  const std::pair<const char*, BankOptions> cases[] = {{"", {}},
                                                       {"--axes x,-z,y", {{1, -3, 2}, 0}},
                                                       {"--budget 3KB", {y_up_axes, 3000}},
                                                       {"--axes x,z,y --budget 3KB", {{1, 3, 2}, 3000}}};
  std::set<std::string> banks;
  for (const auto& [flags, options] : cases) {
    bake(std::string("wedge.obj ") + flags);
    BankBuilder builder(options);
    builder.add_body("wedge", wedge_);
    EXPECT_TRUE(bank_of(builder) == read("out.aero")) << flags;
    banks.insert(bank_of(builder));
  }
  EXPECT_EQ(banks.size(), std::size(cases));
}

TEST_F(BuilderOptions, ABuilderKeepsItsAxesAndItsBudget) {
  EXPECT_THROW(BankBuilder(BankOptions{{1, -1, 2}, 0}), BakeError);
  EXPECT_THROW(BankBuilder(BankOptions{y_up_axes, 10}).add_body("wedge", wedge_), BakeError);

  const Axes z_up = {1, -3, 2};
  BankBuilder turned(BankOptions{z_up, 0});
  EXPECT_EQ(read_bank(bank_of(turned)).axes, z_up);
  turned.add_body("wedge", wedge_);
  const std::string bank = bank_of(turned);
  EXPECT_THROW(BankBuilder(BankOptions()).add_bank(bank.data(), bank.size()), BakeError);
  BankBuilder gatherer;
  gatherer.add_bank(bank.data(), bank.size());
  EXPECT_TRUE(bank_of(gatherer) == bank);
}

TEST_F(BuilderOptions, ALawThatNeedsMoreThanGeometryIsRefused) {
  BankBuilder builder;
  for (const Law law : {Law::OpenFoam, Law::Imported, Law::Authored}) {
    EXPECT_THAT([&] { builder.add_body("wedge", wedge_, {law}); },
                ::testing::ThrowsMessage<BakeError>(HasSubstr("choose Law::Basic or Law::Calibrated")));
  }
  EXPECT_TRUE(read_bank(bank_of(builder)).empty());
}

}  // namespace
}  // namespace aerobake::detail
