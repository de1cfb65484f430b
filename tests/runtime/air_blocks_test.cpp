// The air's blocks of awake bodies, its two steps, and its sleepers, in the least engine.
#include "aerobake/ground.hpp"
#include "support/toy_engine.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

TEST(AirBlocks, HeavyAndLightBodiesGetTheImpulseOfTheImplicitStep) {
  const DefaultBaked table(shard_mesh(1, {0.6, 0.1, 0.4}), {{"model", "table"}});
  const DefaultBaked box(shard_mesh(2, {0.3, 0.3, 0.5}), {{"model", "box"}});
  Random random(1);
  for (const Body& body : {table.body(), box.body()}) {
    // From stone to paper, and finely through the change of step.
    for (double mass = 100; mass > 1e-3; mass /= 1.05) {
      ToyEngine engine;
      EngineBody& moving = engine.at(engine.add({}, static_cast<float>(mass)));
      moving.rotation = quat_of(random.rotation());
      moving.velocity = narrow(random.direction() * 20.0);
      moving.spin = narrow(random.in_cube(5));
      const auto moment = static_cast<float>(0.02 * mass);
      moving.inverse_inertia = {1 / moment, 1 / moment, 1 / moment};
      BodyState state;
      state.rotation = moving.rotation;
      state.velocity = moving.velocity;
      state.spin = moving.spin;
      const Impulse expected = compute_impulse(body, state, {static_cast<float>(mass), {moment, moment, moment}}, {});

      Air air(engine.calls());
      ASSERT_EQ(air.attach(1, body), Status::Ok);
      air.step(1.0F / 60);
      const Wrench load = air.last_load(1).value().wrench;
      const double size = glm::length(widen(expected.linear)) + glm::length(widen(expected.angular)) / 0.14;
      ASSERT_TRUE(is_near(widen(load.force) / 60.0, widen(expected.linear), 0.03 * size)) << mass;
      ASSERT_TRUE(is_near(widen(load.torque) / 60.0, widen(expected.angular), 0.03 * 0.14 * size)) << mass;
    }
  }
}

TEST(AirBlocks, ABodyFliesAlikeAloneAndAmongOthersThatComeAndGo) {
  const WindField wind = field_of(test_tornado());
  const std::vector<Body>& shapes = assorted_bodies();
  for (std::size_t watched = 0; watched < shapes.size(); ++watched) {
    EngineBody ends[2];
    for (const int others : {0, 60}) {
      ToyEngine engine;
      Air air(engine.calls(), {&wind});
      Random random(3);
      ASSERT_EQ(air.attach(engine.add({50, 100, 0}, 30), shapes[watched]), Status::Ok);
      for (int i = 0; i < others; ++i)
        engine.add(place(random.in_cube(90) + dvec3(0, 100, 0)), static_cast<float>(random.power(-2, 3)));
      for (int tick = 0; tick < 60; ++tick) {
        for (int change = 0; change < others / 6; ++change) {
          const EngineHandle other = 2 + random.below(static_cast<std::size_t>(others));
          engine.at(other).presence = random.below(3) == 0 ? Presence::Asleep : Presence::Awake;
          if (random.below(4) == 0)
            air.detach(other);
          else
            ASSERT_EQ(air.attach(other, shapes[random.below(shapes.size())]), Status::Ok);
        }
        air.begin_tick(tick / 60.0);
        air.step(1.0F / 60);
        engine.advance(1.0 / 60);
      }
      ends[others / 60] = engine.at(1);
    }
    EXPECT_TRUE(same_bits(ends[0].position, ends[1].position) && same_bits(ends[0].spin, ends[1].spin)) << watched;
  }
}

/// Lists its awake bodies, and counts what is asked of it.
struct ListingEngine : ToyEngine {
  Engine listing_calls(bool lists) {
    Engine engine = calls();
    engine.user = this;
    engine.read = [](const EngineHandle* handles, std::size_t count, Presence, EngineBody* read, void* user) {
      auto& self = *static_cast<ListingEngine*>(user);
      self.reads += count;
      for (std::size_t i = 0; i < count; ++i) read[i] = self.at(handles[i]);
    };
    engine.push = [](const EnginePush* pushes, std::size_t count, void* user) {
      for (std::size_t i = 0; i < count; ++i) static_cast<ListingEngine*>(user)->pushed.push_back(pushes[i].handle);
    };
    if (!lists) return engine;
    engine.list_awake = [](std::size_t first, std::size_t capacity, EngineHandle* handles, void* user) {
      const std::vector<EngineHandle> all = static_cast<ListingEngine*>(user)->awake();
      for (std::size_t i = 0; i < capacity; ++i) handles[i] = all.at(first + i);
      return all.size();
    };
    return engine;
  }

  std::vector<EngineHandle> awake() {
    std::vector<EngineHandle> handles;
    for (EngineHandle handle = 1; handle <= bodies.size(); ++handle) {
      if (at(handle).presence == Presence::Awake) handles.push_back(handle);
    }
    return handles;
  }

  std::size_t reads = 0;
  std::vector<EngineHandle> pushed;
};

TEST(AirBlocks, EveryAwakeBodyIsPushedOnceInEveryStepAndNoSleeperEver) {
  const Baked cube(box_mesh({1, 1, 1}));
  for (const bool lists : {false, true}) {
    ListingEngine engine;
    Air air(engine.listing_calls(lists));
    for (int i = 0; i < 400; ++i) ASSERT_EQ(air.attach(engine.add({}, 1), cube.body()), Status::Ok);
    Random random(4);
    for (int step = 0; step < 100; ++step) {
      for (int change = 0; change < 150; ++change)
        engine.at(1 + random.below(400)).presence = random.between(0, 100) < step ? Presence::Asleep : Presence::Awake;
      engine.pushed.clear();
      for (std::size_t part = 0; part < 3; ++part) air.step_part(0.01F, part, 3);
      air.finish_step(0.01F);
      std::sort(engine.pushed.begin(), engine.pushed.end());
      ASSERT_EQ(engine.pushed, engine.awake()) << step;
    }
  }
}

TEST(AirSleepers, FewAreReadInAWindThatCannotMoveThemAndAllWakeInOneThatCan) {
  const DefaultBaked crate(box_mesh({1, 1, 1}));
  WindField wind = field_of(Ambient{{3, 0, 0}, {}, {0.7F, 2, 20, 1}});
  add_to(wind, test_tornado({5000, 0, 0}));
  ListingEngine engine;
  Air air(engine.listing_calls(true), {&wind});
  air.options().max_wakes = SIZE_MAX;
  constexpr int count = 20'000;
  for (int i = 0; i < count; ++i) {
    const EngineHandle handle = engine.add(place(dvec3(i % 100, 0, i / 100) * 2.0), 40);
    engine.at(handle).presence = Presence::Asleep;
    ASSERT_EQ(air.attach(handle, crate.body()), Status::Ok);
  }
  engine.reads = 0;
  int tick = 0;
  for (; tick < 60; ++tick) {
    ASSERT_EQ(air.begin_tick(tick / 60.0), 0U);
    air.step(1.0F / 60);
  }
  EXPECT_LT(engine.reads, 60U * count / 25);

  add_to(wind, Storm{{0, -50, 0}, 2000, 100, {0, 0, 30}});
  for (const int end = tick + 4; tick < end; ++tick) air.begin_tick(tick / 60.0);
  EXPECT_EQ(engine.awake().size(), std::size_t{count});
}

TEST(AirSleepers, NoneSleepsThroughAWindThatWouldMoveIt) {
  const DefaultBaked meshes[] = {DefaultBaked(box_mesh({1, 1, 1})), DefaultBaked(box_mesh({2, 0.02, 1})),
                                 DefaultBaked(box_mesh({0.05, 2, 1})), DefaultBaked(box_mesh({3, 0.1, 0.1})),
                                 DefaultBaked(shard_mesh(1, {0.6, 0.2, 0.4}))};
  Random random(5);
  for (int trial = 0; trial < 1000; ++trial) {
    const Body body = meshes[trial % 5].body();
    BodyState state;
    state.rotation = quat_of(glm::angleAxis(random.between(0, 7), dvec3(0, 1, 0)));
    state.wind_velocity = narrow(random.direction());
    const BodyInfo info = body.info();
    const auto load_in = [&](const BodyState& blown) {
      return wind_load(body, blown, 10, {}, {bank_up, info.centroid.y - info.origin.y + info.size.y / 2});
    };
    if (load_in(state) < 1e-5F) continue;

    ToyEngine engine;
    EngineBody& sleeper = engine.at(engine.add({}, 10));
    sleeper.rotation = state.rotation;
    sleeper.presence = Presence::Asleep;
    Air air(engine.calls());
    ASSERT_EQ(air.attach(1, body), Status::Ok);
    // The load goes about with the square of the speed.
    const auto wind_for = [&](double wanted) {
      BodyState blown = state;
      for (int pass = 0; pass < 8; ++pass)
        blown.wind_velocity = narrow(widen(blown.wind_velocity) * std::sqrt(wanted / double{load_in(blown)}));
      return blown.wind_velocity;
    };
    air.options().steady_wind = wind_for(0.9);
    ASSERT_EQ(air.begin_tick(0), 0U) << trial;
    air.options().steady_wind = wind_for(1.1);
    ASSERT_EQ(air.begin_tick(1), 1U) << trial;
  }
}

}  // namespace
}  // namespace aerobake::detail
