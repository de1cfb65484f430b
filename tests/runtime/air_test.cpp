// What the air promises to any engine. tests/adapters/ has its behaviour in real ones.
#include <numeric>
#include <thread>

#include "support/described.hpp"
#include "support/toy_engine.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

/// Bodies of every kind, in a tornado.
struct Whirl {
  explicit Whirl(EngineHandle first_handle = 1, bool backwards = false, const Allocator& allocator = {})
      : engine{first_handle, {}}, air(engine.calls(), options_with(allocator)) {
    Random random(1);
    for (int i = 0; i < 300; ++i)
      engine.add(place(dvec3(0, 100, 0) + random.in_cube(90)), static_cast<float>(random.power(-2, 2)));
    for (std::size_t k = 0; k < engine.bodies.size(); ++k) {
      const std::size_t i = backwards ? engine.bodies.size() - 1 - k : k;
      EXPECT_EQ(
          air.attach(first_handle + i, i % 50 == 0 ? flap.body() : assorted_bodies()[i % assorted_bodies().size()]),
          Status::Ok);
    }
  }

  AirOptions options_with(const Allocator& allocator) const {
    AirOptions options;
    options.wind = &wind;
    options.allocator = allocator;
    return options;
  }

  void play(int ticks, std::size_t jobs = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      air.begin_tick(time += 1.0 / 60);
      {
        std::vector<std::jthread> threads;
        for (std::size_t job = jobs; job-- > 0;)
          threads.emplace_back([this, job, jobs] { air.step_part(1.0F / 60, job, jobs); });
      }
      air.finish_step(1.0F / 60);
      engine.advance(1.0 / 60);
    }
  }

  std::string saved() const {
    std::string bytes(air.save(nullptr, 0), '\0');
    EXPECT_EQ(air.save(bytes.data(), bytes.size()), bytes.size());
    return bytes;
  }

  Described flap{"[[body.foil]]\narea = 1\nhinge = {control = 'flap', axis = [0, 0, 1]}\n"};
  WindField wind = field_of(test_tornado());
  ToyEngine engine;
  Air air;
  double time = 0;
};

TEST(AnyEngine, AStepGivesTheSameBitsOverAnyNumberOfJobs) {
  Whirl whole;
  whole.play(20);
  EXPECT_GT(glm::length(widen(whole.air.last_load(7).value().wrench.force)), 0);
  for (const std::size_t jobs : {2U, 3U, 9U}) {
    Whirl split;
    split.play(20, jobs);
    EXPECT_TRUE(split.saved() == whole.saved()) << jobs;
  }
}

TEST(AnyEngine, ALateJoinerWithOtherHandlesAndAnotherOrderGetsTheSameBits) {
  Whirl host;
  ASSERT_EQ(host.air.set_angle(51, "flap", 0.3F), Status::Ok);
  ASSERT_EQ(host.air.set_water(101, Water{{1, 0, 0}, 0}), Status::Ok);
  host.play(10);
  Whirl joiner(5000, true);
  const std::string bytes = host.saved();
  joiner.engine.bodies = host.engine.bodies;
  joiner.time = host.time;
  ASSERT_EQ(joiner.air.restore(bytes.data(), bytes.size()), Status::Ok);
  host.play(10);
  joiner.play(10);
  EXPECT_TRUE(joiner.saved() == host.saved());
  EXPECT_TRUE(same_bits(joiner.air.last_load(5050).value(), host.air.last_load(51).value()));
}

TEST(AnyEngine, DamagedAndForeignBytesAreRefusedAndChangeNothing) {
  Whirl whirl;
  const std::string early = whirl.saved();
  whirl.play(2);
  const std::string present = whirl.saved();
  for (std::size_t at = 0; at < early.size(); at += at < 64 ? 1 : 997) {
    std::string damaged = early;
    damaged[at] ^= 1;
    EXPECT_EQ(whirl.air.restore(damaged.data(), damaged.size()), Status::DamagedState) << at;
    EXPECT_EQ(whirl.air.restore(early.data(), at), Status::DamagedState) << at;
  }
  std::string winds(whirl.wind.save(nullptr, 0), '\0');
  whirl.wind.save(winds.data(), winds.size());
  EXPECT_EQ(whirl.air.restore(winds.data(), winds.size()), Status::ForeignState);
  EXPECT_TRUE(whirl.saved() == present);

  ASSERT_EQ(whirl.air.attach(2, whirl.flap.body()), Status::Ok);
  EXPECT_EQ(whirl.air.restore(early.data(), early.size()), Status::ForeignState) << "another baked body";
  ASSERT_EQ(whirl.air.detach(2), Status::Ok);
  EXPECT_EQ(whirl.air.restore(early.data(), early.size()), Status::ForeignState) << "a body is missing";
}

struct Ledger {
  int taken = 0;
  int given_back = 0;
  int limit = 1 << 30;

  Allocator allocator() {
    return {[](std::size_t bytes, void* user) {
              auto& ledger = *static_cast<Ledger*>(user);
              if (ledger.taken == ledger.limit) return static_cast<void*>(nullptr);
              ++ledger.taken;
              return std::malloc(bytes);
            },
            [](void* memory, void* user) {
              ++static_cast<Ledger*>(user)->given_back;
              std::free(memory);
            },
            this};
  }
};

TEST(AnyEngine, ItTakesTheGamesAllocatorButNotInATickOrARollback) {
  Ledger ledger;
  {
    Whirl whirl(1, false, ledger.allocator());
    const int attached = ledger.taken;
    EXPECT_GT(attached, 0);
    const std::string bytes = whirl.saved();
    whirl.engine.at(9).presence = Presence::Asleep;
    whirl.play(3);
    ASSERT_EQ(whirl.air.restore(bytes.data(), bytes.size()), Status::Ok);
    whirl.engine.at(51).presence = Presence::Destroyed;
    whirl.play(1);
    EXPECT_EQ(whirl.air.attached_count(), 299U);
    EXPECT_EQ(ledger.taken, attached);
  }
  EXPECT_EQ(ledger.given_back, ledger.taken);
}

TEST(AnyEngine, AnAttachThatRunsOutOfMemoryChangesNothing) {
  const Baked cube(box_mesh({1, 1, 1}));
  const Part parts[] = {{cube.body(), {}, {}}, {cube.body(), {2, 0, 0}, {}}};
  Status status = Status::OutOfMemory;
  int limit = 0;
  for (; status == Status::OutOfMemory; ++limit) {
    Ledger ledger = {0, 0, limit};
    ToyEngine engine;
    {
      AirOptions options;
      options.allocator = ledger.allocator();
      Air air(engine.calls(), options);
      status = air.attach(engine.add({}, 1), parts, 2, {-1, 1, all_layers, {}, {}});
      EXPECT_EQ(air.attached_count(), status == Status::Ok ? 1U : 0U);
      air.step(0.01F);
    }
    EXPECT_EQ(ledger.given_back, ledger.taken) << limit;
  }
  EXPECT_EQ(status, Status::Ok);
  EXPECT_GT(limit, 6);
}

TEST(AnyEngine, ASwapOfBanksThatRunsOutOfMemoryChangesNothing) {
  const Baked small(box_mesh({1, 1, 1}));
  const Baked large(box_mesh({2, 2, 2}));
  const Part parts[] = {{small.body(), {}, {}}, {small.body(), {3, 0, 0}, {}}};
  Ledger ledger;
  {
    ToyEngine engine;
    AirOptions options;
    options.allocator = ledger.allocator();
    options.steady_wind = {0, 10, 0};
    Air air(engine.calls(), options);
    ASSERT_EQ(air.attach(engine.add({}, 1e6F), small.body()), Status::Ok);
    ASSERT_EQ(air.attach(engine.add({}, 1e6F), small.body(), {1, 1, all_layers, {}, {}, Vec3{1, 2, 1}}), Status::Ok);
    ASSERT_EQ(air.attach(engine.add({}, 1e6F), parts, 2), Status::Ok);
    for (EngineBody& body : engine.bodies) body.gravity = {};
    const auto lifts = [&] {
      air.step(1e-3F);
      return dvec3(air.last_load(1).value().wrench.force.y, air.last_load(2).value().wrench.force.y,
                   air.last_load(3).value().wrench.force.y);
    };
    const dvec3 before = lifts();

    int failures = 0;
    for (Status status = Status::Ok;; ++failures) {
      ledger.limit = ledger.taken + failures;
      if (air.swap_bank(small.bank(), large.bank(), &status) == 0) break;
      ASSERT_EQ(status, Status::OutOfMemory);
      ASSERT_EQ(air.attached_count(), 3U);
      ASSERT_TRUE(is_near(lifts(), before, 0.01)) << failures;
    }
    EXPECT_GT(failures, 4);
    EXPECT_TRUE(is_near(lifts() / before, dvec3(4), 0.1));

    ledger.limit = ledger.taken;
    EXPECT_EQ(air.swap_bank(large.bank(), Bank()), 3U) << "unloading needs no memory";
  }
  EXPECT_EQ(ledger.given_back, ledger.taken);
}

/// Tries every change from within each of its callbacks.
struct MeddlingEngine : ToyEngine {
  void meddle() {
    const Part part = {cube.body(), {}, {}};
    const AirPiece piece = {2, cube.body()};
    Status swapped = Status::Ok;
    EXPECT_EQ(air->swap_bank(cube.bank(), Bank(), &swapped), swap_failed);
    for (const Status status :
         {air->detach(1), air->attach(2, cube.body()), air->add_part(1, part), air->remove_part(1, 0),
          air->set_exposure(1, 0), air->set_water(1, {}), air->set_angle(1, "flap", 0), air->break_into(1, &piece, 1),
          air->restore(saved.data(), saved.size()), swapped})
      EXPECT_EQ(status, Status::Busy);
    EXPECT_EQ(air->begin_tick(99), 0U);
    air->step(1);
    ++meddlings;
  }

  Baked cube{box_mesh({1, 1, 1})};
  Air* air = nullptr;
  std::string saved;
  int meddlings = 0;
};

TEST(AnyEngine, ACallbackThatChangesTheAirIsToldThatItIsBusy) {
  MeddlingEngine engine;
  Engine calls = engine.calls();
  calls.user = &engine;
  calls.push = [](const EnginePush*, std::size_t, void* user) { static_cast<MeddlingEngine*>(user)->meddle(); };
  calls.wake = [](EngineHandle, void* user) { static_cast<MeddlingEngine*>(user)->meddle(); };
  calls.exchange_damping = [](EngineHandle, EngineDamping&, void* user) {
    static_cast<MeddlingEngine*>(user)->meddle();
  };
  Air air(calls);
  engine.air = &air;
  engine.saved.resize(air.save(nullptr, 0));
  air.save(engine.saved.data(), engine.saved.size());
  air.options().steady_wind = {50, 0, 0};
  engine.add({}, 1);
  engine.add({}, 1);

  ASSERT_EQ(air.attach(1, engine.cube.body()), Status::Ok);
  air.step(0.01F);
  air.draw({[](const Position&, const Position&, std::uint32_t, void* user) {
              static_cast<MeddlingEngine*>(user)->meddle();
            },
            &engine},
           {false, 0, 1});
  EXPECT_EQ(engine.meddlings, 5) << "the damping, the push and an arrow's three lines";
  engine.at(1).presence = Presence::Asleep;
  air.step(0.01F);
  air.options().steady_wind = {-90, 0, 0};
  EXPECT_EQ(air.begin_tick(1), 1U);
  EXPECT_EQ(air.attached_count(), 1U);
  EXPECT_EQ(air.detach(1), Status::Ok);
  EXPECT_EQ(engine.meddlings, 7);
}

TEST(AnyEngine, BodiesAreFoundAfterAnyHistoryOfAttachingAndDetaching) {
  const Baked cube(box_mesh({1, 1, 1}));
  ToyEngine engine;
  for (int i = 0; i < 500; ++i) engine.add({}, 1);
  Air air(engine.calls());
  std::vector<int> attached(501);
  Random random(2);
  for (int turn = 0; turn < 20'000; ++turn) {
    const EngineHandle handle = 1 + random.below(500);
    ASSERT_EQ(air.last_load(handle).has_value(), attached[handle] == 1);
    ASSERT_EQ(attached[handle] == 1 ? air.detach(handle) : air.attach(handle, cube.body()), Status::Ok);
    attached[handle] ^= 1;
  }
  EXPECT_EQ(static_cast<int>(air.attached_count()), std::accumulate(attached.begin(), attached.end(), 0));
}

TEST(AnyEngine, ACallThatCannotBeDoneSaysWhy) {
  const Baked cube(box_mesh({1, 1, 1}));
  ToyEngine engine;
  const EngineHandle handle = engine.add({}, 1);
  EXPECT_EQ(Air(Engine()).attach(handle, cube.body()), Status::InvalidArgument);
  Air air(engine.calls());
  EXPECT_EQ(air.attach(handle, Body()), Status::InvalidArgument);
  EXPECT_EQ(air.attach(handle, cube.body(), {1, 1, all_layers, {}, {}, Vec3{1, 0, 1}}), Status::InvalidArgument);
  EXPECT_EQ(air.detach(handle), Status::UnknownBody);
  engine.at(handle).presence = Presence::Destroyed;
  EXPECT_EQ(air.attach(handle, cube.body()), Status::UnknownBody);
}

}  // namespace
}  // namespace aerobake::detail
