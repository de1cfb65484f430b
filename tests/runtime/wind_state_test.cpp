// Saving and restoring a field, and swapping its banks.
#include <climits>
#include <functional>

#include "authoring/description.hpp"
#include "bank/checksum.hpp"
#include "support/counted_heap.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

using SavedWind = std::vector<char>;

HeldBank wind_bank(const std::string& text, const SettingValues& values = {}) {
  Settings settings;
  settings.apply(values);
  return HeldBank(bake_description("air", "air.aero.toml", text, settings).bank);
}

/// Along X, through (50, 0, z).
std::string duct(const std::string& name, int z, int speed) {
  return fmt::format(
      "[[tunnel]]\nname = '{0}'\npoints = [{{position = [0, 0, {1}], radius = 20, speed = {2}}}, "
      "{{position = [100, 0, {1}], radius = 20, speed = {2}}}]\n",
      name, z, speed);
}

std::string funnel(int x) {
  return fmt::format(
      "[[tornado]]\nname = 'twister'\nbase = [{}, -30, 0]\nradius = 90\nheight = 300\nspin = 0.3\ntop_lag = 9\n", x);
}

SavedWind saved(const WindField& field) {
  SavedWind bytes(field.save(nullptr, 0));
  EXPECT_EQ(field.save(bytes.data(), bytes.size()), bytes.size());
  return bytes;
}

Status restore_from(WindField& field, const SavedWind& bytes) { return field.restore(bytes.data(), bytes.size()); }

SavedWind resealed(SavedWind bytes) {
  const std::uint64_t checksum = xxh64(bytes.data(), bytes.size() - sizeof checksum, 0);
  std::memcpy(&bytes[bytes.size() - sizeof checksum], &checksum, sizeof checksum);
  return bytes;
}

/// Covers the winds around the origin, both in full and as they wake.
std::uint64_t digest_of_winds(const WindField& field, double time) {
  Random random(7);
  std::array<Position, 100> points;
  for (Position& point : points) point = place(random.in_cube(60) * dvec3(1, 0.3, 1) + dvec3(50, 0, 0));
  std::array<Vec3, 3 * points.size()> winds;
  field.sample({points.size(), points.data(), {}, {}, {}, false}, time, &winds[0], &winds[points.size()]);
  const std::uint32_t mask = 1;
  field.sample({points.size(), points.data(), uniform(mask), {}, {}, true}, time, &winds[2 * points.size()], {});
  return xxh64(winds.data(), sizeof winds, 0);
}

/// Makes calls at random, on volumes that may be gone, and returns all that they gave.
std::vector<std::uint64_t> play(WindField& field, std::vector<WindId>& ids, unsigned seed, int calls) {
  Random random(seed);
  std::vector<std::uint64_t> results;
  for (int i = 0; i < calls; ++i) {
    const WindId id = ids[random.below(ids.size())];
    const Focus foci[] = {{place(random.in_cube(30)), 50}, {{90, 0, 0}, 20}, {{50, 0, 40}, 15}};
    const double time = seed + 0.1 * i;
    const std::size_t choice = random.below(10);
    Status status = Status::Ok;
    if (choice < 3) ids.push_back(add_any(field, random));
    if (choice == 3) status = field.remove(id);
    if (choice == 4) status = field.move(id, foci[0].position, {0.5F, 0, 0.2F}, time);
    if (choice == 5) status = field.move(id, foci[0].position, {}, time);
    if (choice == 6) status = field.fade(id, 0.4F, 30, time);
    if (choice == 7) status = field.set_mask(id, 2);
    if (choice == 8) status = field.set_foci(foci, random.below(4));
    if (choice == 9 && random.below(2) == 0) status = field.index_tunnels();
    results.insert(results.end(), {static_cast<std::uint64_t>(status), static_cast<std::uint64_t>(ids.back()),
                                   digest_of_winds(field, time), std::hash<float>()(field.feature_size())});
  }
  return results;
}

struct TwoWindBanks : testing::Test {
  void SetUp() override {
    ASSERT_EQ(field.add_bank(first.bank()), Status::Ok);
    ASSERT_EQ(field.add_bank(second.bank()), Status::Ok);
    for (const char* name : {"air/b", "air/c", "air/e", "air/twister"}) ids.push_back(field.find(name));
  }

  const std::string first_text = duct("b", 0, 30) + duct("c", 15, 7) + funnel(40);
  const std::string second_text = duct("e", -10, 11);
  const HeldBank first = wind_bank(first_text);
  const HeldBank second = wind_bank(second_text);
  WindField field;
  std::vector<WindId> ids;
};

TEST_F(TwoWindBanks, ARollbackAndALateJoinerGetTheSameBitsIdsAndBytes) {
  const HeldBank first_again = wind_bank(first_text);
  const HeldBank second_again = wind_bank(second_text);
  const HeldBank edited = wind_bank(duct("a", 5, 3) + duct("c", 12, 9) + funnel(60));
  for (unsigned round = 0; round < 16; ++round) {
    const bool swapped = round >= 8;
    if (round == 8) {
      ASSERT_EQ(field.swap_bank(first.bank(), edited.bank()), Status::Ok);
    }
    const SavedWind before = saved(field);
    const std::uint64_t winds = digest_of_winds(field, round);
    std::vector<WindId> later_ids = ids;
    const std::vector<std::uint64_t> results = play(field, later_ids, round, 8);
    const SavedWind after = saved(field);

    WindField joiner;
    ASSERT_EQ(joiner.add_bank(second_again.bank()), Status::Ok);
    add_to(joiner, test_tornado());
    ASSERT_EQ(joiner.add_bank(swapped ? edited.bank() : first_again.bank()), Status::Ok);
    for (WindField* restored : {&field, &joiner}) {
      ASSERT_EQ(restore_from(*restored, before), Status::Ok);
      ASSERT_EQ(saved(*restored), before);
      ASSERT_EQ(digest_of_winds(*restored, round), winds);
      std::vector<WindId> replayed_ids = ids;
      ASSERT_EQ(play(*restored, replayed_ids, round, 8), results);
      ASSERT_EQ(saved(*restored), after);
    }
    ids = later_ids;
  }
}

TEST_F(TwoWindBanks, ARollbackBringsBackABanksLastVolume) {
  const SavedWind before = saved(field);
  ASSERT_EQ(field.remove(field.find("air/e")), Status::Ok);
  ASSERT_EQ(restore_from(field, before), Status::Ok);
  EXPECT_EQ(field.find("air/e"), ids[2]);
}

TEST_F(TwoWindBanks, SaveWritesNothingUnlessAllFits) {
  SavedWind small(saved(field).size() - 1, 'x');
  EXPECT_EQ(field.save(small.data(), small.size()), small.size() + 1);
  EXPECT_EQ(small, SavedWind(small.size(), 'x'));
}

TEST_F(TwoWindBanks, DamagedAndForeignBytesAreRefusedAndChangeNothing) {
  const SavedWind old = saved(field);
  play(field, ids, 1, 10);
  const SavedWind present = saved(field);
  for (std::size_t i = 0; i < old.size(); ++i) {
    SavedWind bytes = old;
    bytes[i] ^= 4;
    ASSERT_EQ(restore_from(field, bytes), Status::DamagedState);
    ASSERT_EQ(field.restore(old.data(), i), Status::DamagedState);
    bytes = old;
    bytes.resize(i < 8 ? old.size() + i + 1 : i);
    ASSERT_NE(restore_from(field, resealed(bytes)), Status::Ok) << i;
  }
  EXPECT_EQ(field.restore(nullptr, 99), Status::DamagedState);
  SavedWind newer = old;
  ++newer[4];
  EXPECT_EQ(restore_from(field, resealed(newer)), Status::ForeignState);
  EXPECT_EQ(restore_from(field, saved(WindField())), Status::ForeignState);
  EXPECT_EQ(saved(field), present);

  const HeldBank other = wind_bank(duct("e", -10, 12));
  ASSERT_EQ(field.swap_bank(second.bank(), other.bank()), Status::Ok);
  EXPECT_EQ(restore_from(field, present), Status::ForeignState);
  WindField turned(Axes{1, -3, 2});
  EXPECT_EQ(restore_from(turned, saved(WindField())), Status::ForeignState);
}

TEST_F(TwoWindBanks, HostileValuesUnderAValidChecksumAreRefusedOrHarmless) {
  const TunnelPoint points[] = {{{}, 9, 30, 0, 0, {}}, {{60, 0, 0}, 9, 30, 0, 0, {}}};
  const float heights[] = {0, 9, 1, 7};
  ids.push_back(add_to(field, Tunnel{points, 2}));
  add_to(field, Terrain{{}, 60, heights, 2, 2, 100});
  add_to(field, Ambient{{3, 0, 1}, {}, {}});
  ASSERT_EQ(field.move(add_to(field, test_tornado()), {9, -30, 0}, {1, 0, 0}, 1), Status::Ok);
  ASSERT_EQ(field.fade(ids[0], 2, 5, 1), Status::Ok);
  field.set_focus({}, 9);
  int refused = 0;
  int taken = 0;
  for (const bool indexed : {false, true}) {
    ASSERT_EQ(indexed ? field.index_tunnels() : Status::Ok, Status::Ok);
    const SavedWind sound = saved(field);
    for (std::size_t i = 8; i + 8 < sound.size(); ++i) {
      for (const char value : {'\0', '\x02', '\x62', '\xFF'}) {
        SavedWind bytes = sound;
        bytes[i] = value;
        if (restore_from(field, resealed(bytes)) != Status::Ok) {
          ++refused;
          continue;
        }
        ++taken;
        ASSERT_TRUE(std::isfinite(field.sample({50, 0, 0}, 3).velocity.x)) << i;
        ASSERT_GT(field.feature_size(), 0) << i;
        ASSERT_EQ(saved(field).size(), sound.size()) << i;
        for (const WindId id : ids) field.move(id, {}, {}, 4);
      }
    }
    ASSERT_EQ(restore_from(field, sound), Status::Ok);
  }
  EXPECT_GT(refused, 500);
  EXPECT_GT(taken, 500);
}

/// Fails each allocation of `change` in turn, on a field that `prepare` has filled, and returns how many there are.
int fail_each_allocation(const std::function<void(WindField&)>& prepare,
                         const std::function<Status(WindField&)>& change) {
  const auto state_of = [](const WindField& field) { return std::pair(saved(field), digest_of_winds(field, 3)); };
  WindField rich;
  prepare(rich);
  const auto before = state_of(rich);
  EXPECT_EQ(change(rich), Status::Ok);
  const auto after = state_of(rich);
  EXPECT_NE(after, before);

  CountedHeap budget;
  for (int allowed = 0;; ++allowed) {
    SCOPED_TRACE(allowed);
    EXPECT_EQ(budget.held, 0);
    budget.left = INT_MAX;
    WindField poor(y_up_axes, budget.allocator());
    prepare(poor);
    budget.left = allowed;
    const Status status = change(poor);
    budget.left = INT_MAX;
    if (status != Status::Ok) {
      EXPECT_EQ(status, Status::OutOfMemory);
      EXPECT_EQ(state_of(poor), before);
      EXPECT_EQ(change(poor), Status::Ok);
    }
    EXPECT_EQ(state_of(poor), after);
    if (status != Status::OutOfMemory) return allowed;
  }
}

TEST(WindMemory, AnAddThatFailsChangesNothing) {
  const TunnelPoint points[] = {{{}, 9, 30, 1, 2, {}}, {{60, 7, 0}, 12, 20, 0, 0, {}}};
  // The field's lists are full at 8 and at 64, and from 64 on a blast takes the place of a spent one.
  for (const int blasts : {0, 3, 8, 64}) {
    SCOPED_TRACE(blasts);
    const auto prepare = [&](WindField& field) {
      for (int i = 0; i < blasts; ++i) add_to(field, Blast{{50, 0, 0}, 90, 20, 1, i / 20.0});
    };
    EXPECT_GT(fail_each_allocation(prepare, [&](WindField& field) { return field.add(Tunnel{points, 2}); }), 0);
    const int allocations = fail_each_allocation(prepare, [](WindField& field) {
      return field.add(Blast{{40, 0, 0}, 90, 50, 2, 2.5});
    });
    EXPECT_EQ(allocations == 0, blasts == 64);
  }
}

TEST_F(TwoWindBanks, AnAddBankThatFailsChangesNothing) {
  const HeldBank z_up = wind_bank(first_text, {{"axes", "x,-z,y"}});
  EXPECT_GT(fail_each_allocation([](WindField&) {}, [&](WindField& to) { return to.add_bank(z_up.bank()); }), 0);
  const auto prepare = [&](WindField& to) { ASSERT_EQ(to.add_bank(second.bank()), Status::Ok); };
  EXPECT_GT(fail_each_allocation(prepare, [&](WindField& to) { return to.add_bank(first.bank()); }), 0);
}

TEST_F(TwoWindBanks, ASwapThatRunsOutOfMemoryChangesNothing) {
  const auto prepare = [&](WindField& to) {
    ASSERT_EQ(to.add_bank(first.bank()), Status::Ok);
    ASSERT_EQ(to.add_bank(second.bank()), Status::Ok);
  };
  // In the first the tunnels keep their places. In the second they do not, so the field needs a grid of its own.
  for (const std::string& text :
       {duct("b", 5, 3) + duct("c", 12, 9), duct("a", 5, 3) + duct("c", 12, 9) + funnel(60)}) {
    const HeldBank edited = wind_bank(text);
    EXPECT_GT(fail_each_allocation(prepare, [&](WindField& to) { return to.swap_bank(first.bank(), edited.bank()); }),
              0);
  }
}

TEST_F(TwoWindBanks, ARestoreThatRunsOutOfMemoryChangesAndLeaksNothing) {
  play(field, ids, 2, 30);
  ASSERT_EQ(field.index_tunnels(), Status::Ok);
  const SavedWind wanted = saved(field);
  CountedHeap budget;
  {
    WindField poor(y_up_axes, budget.allocator());
    ASSERT_EQ(poor.add_bank(first.bank()), Status::Ok);
    ASSERT_EQ(poor.add_bank(second.bank()), Status::Ok);
    const SavedWind before = saved(poor);
    int allowed = 0;
    for (budget.left = 0; restore_from(poor, wanted) == Status::OutOfMemory; budget.left = ++allowed)
      ASSERT_EQ(saved(poor), before);
    EXPECT_EQ(digest_of_winds(poor, 3), digest_of_winds(field, 3));

    // The grid is kept, which spares most of the allocations. Saving and drawing make none.
    budget.left = allowed / 2;
    EXPECT_EQ(restore_from(poor, wanted), Status::Ok);
    EXPECT_EQ(digest_of_winds(poor, 3), digest_of_winds(field, 3));
    budget.left = 0;
    EXPECT_EQ(saved(poor), wanted);
    poor.draw(3, {[](const Position&, const Position&, std::uint32_t, void*) {}});
    EXPECT_EQ(budget.left, 0);
  }
  EXPECT_EQ(budget.held, 0);
}

// Saved games outlive releases, so a change to these bytes needs a new version, and a reader for this one.
TEST(WindSaving, TheBytesOfVersionOneStayTheSame) {
  const TunnelPoint points[] = {{{}, 9, 30, 1, 2, {}}, {{60, 7, 0}, 12, 20, 0, 0, {}}};
  const float heights[] = {0, 9, 1, 7};
  const Focus foci[] = {{{1, 2, 3}, 4}, {{5, 6, 7}, 8}};
  WindField field(Axes{1, -3, 2});
  const WindId tornado = add_to(field, test_tornado());
  const WindId removed = add_to(field, Storm{{}, 1, 1, {}});
  add_to(field, Storm{{1, 2, 3}, 100, 100, {9, 0, 1}, 0.1F});
  add_to(field, Tunnel{points, 2});
  add_to(field, Ambient{{3, 0, 1}, {}, {2, 6, 40, 7}});
  add_to(field, Vortex{{}, {90, 3, 0}, 2, 30, 10});
  add_to(field, Terrain{{}, 60, heights, 2, 2, 100});
  add_to(field, Shelter{{}, {1, 4, 9}, {0.1F, 0.2F, 0.3F, 0.9F}});
  for (const Status status :
       {field.move(tornado, {9, 0, 0}, {1, 2, 0}, 1), field.move(tornado, {}, {}, 7), field.fade(tornado, 2, 5, 1),
        field.set_mask(tornado, 6), field.remove(removed), field.set_foci(foci, 2), field.index_tunnels()})
    ASSERT_EQ(status, Status::Ok);
  const SavedWind bytes = saved(field);
  EXPECT_EQ(xxh64(bytes.data(), bytes.size(), 0), 0xD9304953E8B533F0);
}

TEST(WindSwap, VolumesKeepWhatTheGameDidAndTakeTheRestFromTheNewBank) {
  const std::string kept = duct("masked", 200, 5) + duct("removed", 300, 5) + duct("still", 400, 5);
  // The first keeps each volume's place in the bank, and the second shifts them all.
  for (const char* added : {"lone", "a"}) {
    auto old = std::make_unique<HeldBank>(wind_bank(duct("gone", 100, 5) + kept + funnel(0) + duct("z", 600, 5)));
    const HeldBank fresh =
        wind_bank(duct(added, 500, 6) + (added[0] == 'a' ? duct("b", 900, 1) : "") + duct("masked", 200, 7) +
                  duct("removed", 300, 8) + duct("still", 440, 9) + funnel(-900) + duct("z", 600, 5) + "mask = 4\n");
    WindField field;
    ASSERT_EQ(field.add_bank(old->bank()), Status::Ok);
    const WindId gone = field.find("air/gone");
    const WindId twister = field.find("air/twister");
    const WindId still = field.find("air/still");
    ASSERT_EQ(field.move(twister, {5000, -30, 0}, {2, 0, 0}, 1), Status::Ok);
    ASSERT_EQ(field.fade(twister, 0.5F, 100, 1), Status::Ok);
    ASSERT_EQ(field.set_mask(field.find("air/masked"), 2), Status::Ok);
    ASSERT_EQ(field.remove(field.find("air/removed")), Status::Ok);
    const Wind in_twister = field.sample({5130, -25, 0}, 50);
    ASSERT_GT(std::abs(in_twister.velocity.z), 1);

    ASSERT_EQ(field.swap_bank(old->bank(), fresh.bank()), Status::Ok);
    EXPECT_EQ(field.swap_bank(old->bank(), fresh.bank()), Status::InvalidArgument);
    old.reset();
    EXPECT_EQ(field.find("air/twister"), twister);
    EXPECT_EQ(field.find("air/still"), still);
    EXPECT_EQ(field.remove(gone), Status::UnknownVolume);
    EXPECT_TRUE(same_bits(field.sample({5130, -25, 0}, 50), in_twister));
    EXPECT_EQ(wind_at(field, {-880, 0, 0}), dvec3(0));
    for (const auto& [z, speed] : {std::pair(100, 0), {200, 7}, {300, 0}, {400, 0}, {440, 9}, {500, 6}, {600, 5}})
      EXPECT_NEAR(wind_at(field, {50, 0, z}).x, speed, 1e-4) << z;
    for (const double z : {200.0, 600.0}) EXPECT_EQ(field.sample({50, 0, z}, 0, 1).velocity.x, 0);
    EXPECT_EQ(restore_from(field, saved(field)), Status::Ok);
  }
}

TEST_F(TwoWindBanks, ASwapThatCannotBeMadeChangesNothing) {
  const SavedWind before = saved(field);
  EXPECT_EQ(field.swap_bank(first.bank(), second.bank()), Status::InvalidArgument);
  EXPECT_EQ(field.swap_bank(first.bank(), Bank()), Status::InvalidArgument);
  EXPECT_EQ(field.swap_bank(first.bank(), wind_bank(first_text, {{"axes", "x,-z,y"}}).bank()), Status::InvalidArgument);
  EXPECT_EQ(field.swap_bank(first.bank(), first.bank()), Status::Ok);
  EXPECT_EQ(saved(field), before);
}

}  // namespace
}  // namespace aerobake::detail
