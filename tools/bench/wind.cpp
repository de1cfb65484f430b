// Wind queries, alone and as part of a whole tick.
#include "bench/crowd.hpp"
#include "bench/measure.hpp"
#include "bench/wind_scene.hpp"

namespace aerobake::detail {
namespace {

void wind_query(benchmark::State& state, std::size_t tunnels, bool hinted) {
  WindScene scene(tunnels);
  std::vector<Vec3> velocities(crowd_size);
  std::vector<Vec3> spins(crowd_size);
  measure(state, velocities, [&] { scene.sample(hinted, velocities.data(), spins.data()); });
  const auto windy =
      std::count_if(velocities.begin(), velocities.end(), [](const Vec3& v) { return v.x != 0 || v.z != 0; });
  state.counters["inside"] = static_cast<double>(windy) / crowd_size;
}

void tick(benchmark::State& state) {
  WindScene scene(100);
  Crowd crowd(bench_bank(ModelChoice::Table), crowd_size);
  std::vector<Vec3> wind_spins(crowd_size);
  BodyBatch batch = crowd.batch();
  batch.wind_spin = wind_spins.data();
  measure(state, crowd.linear, [&] {
    scene.sample(true, crowd.winds.data(), wind_spins.data());
    compute_impulses(batch, crowd.mass_batch(), {}, crowd.linear.data(), crowd.angular.data());
  });
}

void rebuild_tunnel(benchmark::State& state) {
  std::vector<TunnelPoint> points;
  points.reserve(10);
  for (int i = 0; i < 10; ++i) points.push_back({{100.0 * i, 50, 40.0 * (i % 2)}, 20, 30, 4, 6, {}});
  WindField field;
  WindId id = WindId::None;
  while (state.KeepRunning()) {
    field.remove(id);
    if (field.add(Tunnel{points.data(), points.size()}, &id) != Status::Ok)
      state.SkipWithError("the tunnel was refused");
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void register_wind_benchmarks() {
  using benchmark::State;
  add_benchmark("WindQuery", [](State& state) { wind_query(state, 100, true); });
  add_benchmark("ManyTunnels", [](State& state) { wind_query(state, 10'000, true); });
  add_benchmark("NoHints", [](State& state) { wind_query(state, 100, false); });
  add_benchmark("ManyTunnelsNoHints", [](State& state) { wind_query(state, 10'000, false); });
  add_benchmark("Tick", tick);
  add_benchmark("RebuildTunnel", rebuild_tunnel);
}

}  // namespace aerobake::detail
