#include <xxhash.h>

#include <cstring>
#include <set>

#include "authoring/description.hpp"
#include "bake/baked_asset.hpp"
#include "bank/bank_contents.hpp"
#include "bank/checksum.hpp"
#include "bank/sections.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

/// A small bank with every kind of record.
const std::string& varied_bank() {
  static const std::string bytes = [] {
    AssetPlan plan;
    plan.fracture_set = true;
    plan.bodies = {{"", no_node, box_mesh({2, 1, 1}), {}, dmat4(1), {}},
                   {"a", 0, box_at({1, 1, 1}, {-0.5, 0, 0}), {}, dmat4(1), {}},
                   {"b", 0, box_mesh({1, 1, 1}), {}, glm::translate(dmat4(1), {0.5, 0, 0}), {}}};
    plan.bodies[0].options.cells = 1;
    plan.bodies[1].options.model = plan.bodies[2].options.model = ModelChoice::Box;
    plan.bodies[2].options.precision = 32;
    BankContents contents = read_bank(bake_asset("set", plan, {}).bank);
    const BankContents described = read_bank(bake_description("toy", "toy", R"(
      storm = {radius = 9, height = 9, spin = 1}
      tornado = {radius = [[0, 5], [1, 9]], height = 9, up_speed = 3, top_lag = 1}
      tunnel = {points = [{position = [9, 9, 9], radius = 4, speed = 1}, {position = [30, 9, 9], radius = 4}]}
      ambient = {velocity = [1, 0, 0], gust = {strength = 1}}
      vortex = {start = [0, 0, 0], end = [9, 9, 9], core_radius = 1, radius = 5, speed = 2}
      terrain = {spacing = 9, heights = [[0, 1], [2, 3]]}
      shelter = {size = [2, 2, 2]}
      [[body]]
      sphere = {radius = 1}
      spinner = {radius = 1, length = 1}
      plate = {span = 1, chord = 1, hinge = {control = "flap", axis = [0, 0, 1]}}
      slender = {radius = 0.1, length = 1, medium = "water"}
      foil = {area = 1, polar_deg = [[0, 0, 0.1], [90, 0, 1]]}
      canopy = {design_mass = 9, min_sink = 1, max_sink = 2})",
                                                              {})
                                                 .bank);
    contents.bodies.push_back(described.bodies.at(0));
    contents.winds = described.winds;
    return write_bank(contents);
  }();
  return bytes;
}

/// The allocation ends where the bytes do, so that a sanitizer sees any read past them.
class Bytes {
 public:
  explicit Bytes(std::string_view bytes) : data_(bytes.begin(), bytes.end()) {}

  Status open(bool checksum = true) { return bank_.open(data_.data(), data_.size(), {checksum}); }
  const Bank& bank() const { return bank_; }

  /// The status after `damage`, with the checksum made right again.
  template <class Damage>
  Status with(const Damage& damage) {
    const Sections sections = sections_of(data_.data());
    damage(sections);
    editable(*sections.header).checksum = bank_checksum(data_.data(), data_.size(), *sections.header);
    return open();
  }

  template <class T>
  static T& editable(const T& stored) {
    return const_cast<T&>(stored);
  }

 private:
  std::vector<char> data_;
  Bank bank_;
};

void use_everything(const Bank& bank) {
  WindField field;
  if (field.add_bank(bank) != Status::Ok) return;
  for (const double x : {0.0, 3.0, 10.0}) {
    const Wind wind = field.sample({x, x, x}, 1);
    ASSERT_TRUE(std::isfinite(wind.velocity.x + wind.spin.y));
  }
  for (std::uint32_t i = 0; i < bank.body_count(); ++i) {
    const BodyState state = {{}, {1, -2, 3}, {-3, 1, 2}, {}, {}, bank.body(i).info().centroid};
    ASSERT_TRUE(std::isfinite(compute_force(bank.body(i), state).force.x +
                              compute_impulse(bank.body(i), state, {}, {}).angular.y));
    CustomBody cluster;
    if (cluster.make_cluster(bank, &i, 1) != Status::Ok) continue;
    ASSERT_TRUE(std::isfinite(compute_force(cluster.body(), state).force.x));
  }
}

TEST(Bank, FindsBodiesByNameAndIndexInPlace) {
  Bytes bytes(varied_bank());
  ASSERT_EQ(bytes.open(), Status::Ok);
  const Bank& bank = bytes.bank();
  EXPECT_EQ(bank.body_count(), 4U);
  EXPECT_EQ(bank.find("set/b").index(), 2U);
  EXPECT_STREQ(bank.body(1).name(), "set/a");
  EXPECT_EQ(bank.find("set/b").info().parent, 0U);
  EXPECT_EQ(bank.find("set/b").info().rest_position.x, 0.5F);
  for (const char* absent : {"", "se", "set/", "set/c", "zzz"}) EXPECT_FALSE(bank.find(absent));
  EXPECT_FALSE(bank.body(4));
  EXPECT_FALSE(Bank().find("set"));
}

TEST(Bank, EveryPrefixAndEveryChangedByteIsRefused) {
#if defined(AEROBAKE_SANITIZED)
  constexpr int step = 21;  // Beyond the header the checksum refuses them all, and a sanitizer has nothing to add.
#else
  constexpr int step = 1;
#endif
  std::string bytes = varied_bank();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    ASSERT_EQ(Bytes(bytes.substr(0, i)).open(), i < 8 ? Status::NotABank : Status::Truncated) << i;
    const char original = bytes[i];
    for (int change = 1; change < 256; change += i < 128 ? 1 : step) {
      bytes[i] = static_cast<char>(original ^ change);
      ASSERT_NE(Bytes(bytes).open(), Status::Ok) << i;
    }
    bytes[i] = original;
  }
}

TEST(Bank, WhateverOpensWithoutTheChecksumIsSafeToUse) {
  Random random(1);
  int opened = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string damaged = varied_bank();
    for (std::size_t i = random.below(4); i < 4; ++i)
      damaged[random.below(damaged.size())] = static_cast<char>(random.below(256));
    Bytes bytes(damaged);
    if (bytes.open(false) != Status::Ok) continue;
    ++opened;
    use_everything(bytes.bank());
  }
  EXPECT_GT(opened, 5000);
}

TEST(Bank, EachFaultHasItsOwnStatusAndText) {
  const auto with = [](const auto& damage) { return Bytes(varied_bank()).with(damage); };
  const auto shape = [](const Sections& s) -> ShapeHeader& {
    return Bytes::editable(*reinterpret_cast<const ShapeHeader*>(&s.arena[s.bodies[0].shape]));
  };
  EXPECT_EQ(with([](const Sections& s) { Bytes::editable(*s.header).format = format_version + 1; }),
            Status::NewerFormat);
  EXPECT_EQ(with([](const Sections& s) { Bytes::editable(s.bodies[0]).origin.x = NAN; }), Status::BadValue);
  EXPECT_EQ(with([](const Sections& s) { Bytes::editable(s.bodies[0]).shape = 1 << 20; }), Status::BadIndex);
  EXPECT_EQ(with([](const Sections& s) { Bytes::editable(s.bodies[0]).parent = 1; }), Status::BadIndex);
  EXPECT_EQ(with([](const Sections& s) { Bytes::editable(s.bodies[1]).name = s.bodies[0].name; }), Status::BadName);
  EXPECT_EQ(with([](const Sections& s) { Bytes::editable(s.grid.entries[0]).count = 999; }), Status::BadIndex);
  EXPECT_EQ(with([&](const Sections& s) { shape(s).cells = 17; }), Status::BadSize);
  EXPECT_EQ(Bytes(varied_bank() + "x").open(), Status::TrailingBytes);
  EXPECT_EQ(Bytes("not a bank at all").open(), Status::NotABank);
  EXPECT_EQ(Bank().open((" " + varied_bank()).data() + 1, varied_bank().size()), Status::Misaligned);

  std::set<std::string> texts;
  for (int i = 0; i <= static_cast<int>(Status::UnknownVolume); ++i)
    EXPECT_TRUE(texts.insert(describe(static_cast<Status>(i))).second);
  EXPECT_THAT(describe(Status::NewerFormat), HasSubstr("newer format"));
}

TEST(Bank, ChecksumIsTheReferenceXxh64) {
  for (std::size_t size = 0; size < 200; ++size)
    EXPECT_EQ(xxh64(varied_bank().data(), size, size), XXH64(varied_bank().data(), size, size));
}

using MappedFile = Workspace;

TEST_F(MappedFile, SurvivesARebakeAMoveAndAFailedOpen) {
  write("größe 箱.aero", varied_bank());
  write("empty.aero", "");
  MappedBank first;
  ASSERT_EQ(first.open(path("größe 箱.aero").c_str()), Status::Ok);
  const Body body = first.bank().find("set/a");

  write("größe 箱.aero", bake_mesh(box_mesh({1, 1, 1}), {}));
  MappedBank second = std::move(first);
  EXPECT_EQ(second.open(path("missing.aero").c_str()), Status::CannotOpenFile);
  EXPECT_EQ(second.open(path("").c_str()), Status::CannotOpenFile);
  EXPECT_EQ(second.open(path("empty.aero").c_str()), Status::NotABank);
  EXPECT_STREQ(body.name(), "set/a");
  ASSERT_EQ(second.open(path("größe 箱.aero").c_str()), Status::Ok);
  EXPECT_TRUE(second.bank().find("body"));
}

}  // namespace
}  // namespace aerobake::detail
