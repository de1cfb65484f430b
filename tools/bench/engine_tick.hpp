// All that an adapter does in one tick. The engine's own update runs between ticks, off the clock.
#pragma once

#include "bench/crowd.hpp"
#include "bench/measure.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {

/// Times `begin_tick` and `step` for `bodies` bodies, after some ticks to settle. `update(dt)` steps the engine.
void time_ticks(benchmark::State& state, auto& air, std::size_t bodies, int settling_ticks, const auto& update) {
  constexpr float dt = 1.0F / 60;
  double time = 0;
  const auto tick = [&] {
    air.begin_tick(time += double{dt});
    air.step(dt);
  };
  for (int i = 0; i < settling_ticks; ++i) {
    tick();
    update(dt);
  }
  while (state.KeepRunning()) {
    tick();
    state.PauseTiming();
    update(dt);
    state.ResumeTiming();
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(bodies));
}

/// Debris in a tornado. `add_box(size, mass, center)` makes an engine body. Pieces get boxes by default.
void measure_ticks(benchmark::State& state, auto& air, const auto& add_box, const auto& update,
                   ModelChoice model = ModelChoice::Box) {
  static constexpr CurvePoint radius[] = {{0, 150}, {1, 400}};
  Tornado tornado;
  tornado.height = 1500;
  tornado.radius = {radius, 2};
  tornado.tangential_speed = 45;
  tornado.radial_speed = -20;
  tornado.up_speed = 25;
  WindField field;
  Bank bank;
  const std::vector<std::uint8_t>& bytes = bench_bank(model);
  if (field.add(tornado) != Status::Ok || bank.open(bytes.data(), bytes.size()) != Status::Ok)
    return state.SkipWithError("the scene was refused");
  air.options().wind = &field;

  constexpr float scale = 0.25F;
  constexpr float density = 600;
  std::mt19937 random(1);
  for (std::size_t i = 0; i < crowd_size; ++i) {
    const Body body = bank.body(static_cast<std::uint32_t>(random() % bank.body_count()));
    const dvec3 center = within_ball(random, 90) + dvec3(0, 200, 0);
    const auto handle = add_box(narrow(widen(body.info().size) * double{scale}),
                                density * body.info().volume * scale * scale * scale, narrow(center));
    if (!air.attach(handle, body, {scale, 1, all_layers, {}, {}})) return state.SkipWithError("a body was refused");
  }

  time_ticks(state, air, crowd_size, 30, update);
}

}  // namespace aerobake::detail
