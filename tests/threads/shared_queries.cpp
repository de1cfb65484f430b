// Several threads sample one bank and one wind field, as a game's jobs do. ThreadSanitizer reports any race,
// and the results must be those of one thread.
#include <array>
#include <cstdio>
#include <cstring>
#include <thread>
#include <vector>

#include "aerobake/aerobake.hpp"

namespace aerobake {
namespace {

constexpr std::size_t job_count = 4;
/// Odd, so that jobs meet in the middle of a SIMD vector's worth of bodies.
constexpr std::size_t job_size = 61;
constexpr int tick_count = 40;

/// Jobs write neighbouring elements of one array, in place.
struct Results {
  Wind wind;
  Wrench wrench, single, cluster;
  Impulse impulse;
  Vec3 force_alone, particle;
  float load;
};

struct World {
  const Bank& bank;
  const WindField& field;
  std::vector<Body> bodies = {};
  std::vector<Position> positions = {};
  std::vector<std::uint32_t> hints = std::vector<std::uint32_t>(job_count * job_size);
  std::vector<Results> results = std::vector<Results>(job_count * job_size);
};

World world_of(const Bank& bank, const WindField& field) {
  World world = {bank, field};
  for (std::uint32_t i = 0; i < job_count * job_size; ++i) {
    world.bodies.push_back(bank.body(i % bank.body_count()));
    const double far = i % 2 == 0 ? 1 : 0.05;
    world.positions.push_back({far * (i * 37 % 600), far * (i * 11 % 90), far * (i * 7 % 120 - 60.0)});
  }
  return world;
}

template <class T>
Strided<T> field_in_results(T& first) {
  return {&first, sizeof(Results)};
}

void run_batches(World& world, std::size_t first, int tick) {
  constexpr SimdPath paths[] = {SimdPath::Best, SimdPath::Scalar, SimdPath::Sse2};
  Results& out = world.results[first];
  WindBatch points;
  points.count = job_size;
  points.position = &world.positions[first];
  points.hint = &world.hints[first];
  points.waking = tick % 2 == 0;
  points.path = paths[tick % 3];
  world.field.sample(points, tick, field_in_results(out.wind.velocity), field_in_results(out.wind.spin));

  BodyBatch all;
  all.count = world.bodies.size();
  all.body = world.bodies.data();
  all.wind_velocity = field_in_results<const Vec3>(world.results[0].wind.velocity);
  all.wind_spin = field_in_results<const Vec3>(world.results[0].wind.spin);
  const float angles[] = {0.2F, -0.1F};
  const PrimitiveState steered = {angles, 2, {}, air_viscosity, {}};
  all.primitives = uniform(steered);
  all.path = points.path;
  const BodyBatch batch = all.slice(first, job_size);
  const Inertia inertia = {1, 2, 2};
  compute_forces(batch, field_in_results(out.wrench.force), field_in_results(out.wrench.torque));
  compute_forces(batch, field_in_results(out.force_alone), {});
  compute_impulses(batch, {{}, uniform(inertia), {}}, {}, field_in_results(out.impulse.linear),
                   field_in_results(out.impulse.angular));
  std::array<Wake, 4> wakes;
  if (select_wakes(batch, {}, {}, wakes.data(), wakes.size()) > 0) out.load = wakes[0].load;
  step_particles({job_size,
                  make_particle(world.bodies[first], 0.01F),
                  world.positions[first],
                  {},
                  field_in_results(out.particle),
                  &world.field},
                 tick);
}

void run_job(World& world, std::size_t job, int tick) {
  run_batches(world, job * job_size, tick);
  for (std::size_t i = job * job_size; i < (job + 1) * job_size; ++i) {
    BodyState state;
    state.wind_velocity = world.field.sample(world.positions[i], tick).velocity;
    const Body body = world.bank.find(world.bodies[i].name());
    world.results[i].single = compute_force(body, state);
    const std::uint32_t piece = body.index();
    if (CustomBody cluster; tick % 10 == 0 && cluster.make_cluster(world.bank, &piece, 1) == Status::Ok)
      world.results[i].cluster = compute_force(cluster.body(), state);
  }
}

/// Changes come between the ticks, as the field's contract asks.
bool change_field(WindField& field, int tick, WindId& tunnel) {
  constexpr TunnelPoint points[] = {{{0, 20, 0}, 30, 10, 0, 0, {}}, {{300, 30, 20}, 40, 20, 0, 0, {}}};
  if (tick == 0) return field.add(Tunnel{points, 2}, &tunnel) == Status::Ok;
  if (tick == tick_count / 4) return field.index_tunnels() == Status::Ok;
  return tick < tick_count / 2 || field.move(tunnel, {1.0 * tick, 20, 0}, {1, 0, 0}, tick) == Status::Ok;
}

int complain(const char* text) {
  std::fprintf(stderr, "%s\n", text);
  return 1;
}

int check_bank(const Bank& bank) {
  WindField field;
  if (bank.body_count() == 0 || field.add_bank(bank) != Status::Ok) return complain("The bank needs bodies and winds.");
  World shared = world_of(bank, field);
  World alone = shared;
  WindId tunnel = WindId::None;
  for (int tick = 0; tick < tick_count; ++tick) {
    if (!change_field(field, tick, tunnel)) return complain("The field refused a change.");
    // The threads go first, so that they meet in anything that is set up on first use.
    std::array<std::thread, job_count> threads;
    for (std::size_t job = 0; job < job_count; ++job) threads[job] = std::thread(run_job, std::ref(shared), job, tick);
    for (std::thread& thread : threads) thread.join();
    for (std::size_t job = 0; job < job_count; ++job) run_job(alone, job, tick);
    const void* expected = alone.results.data();
    if (std::memcmp(shared.results.data(), expected, alone.results.size() * sizeof(Results)) != 0)
      return complain("Threads changed a result.");
  }

  std::size_t pushed = 0;
  std::size_t clusters = 0;
  for (const Results& results : shared.results) {
    pushed += results.wrench.force.x != 0 && results.impulse.linear.x != 0 ? 1 : 0;
    clusters += results.cluster.force.x != 0 ? 1 : 0;
  }
  std::printf("%zu threads, %d ticks: %zu bodies and %zu clusters felt the wind, as on one thread.\n", job_count,
              tick_count, pushed, clusters);
  return pushed > 0 && clusters > 0 ? 0 : complain("The bank needs a fracture set, and wind near the origin.");
}

}  // namespace
}  // namespace aerobake

int main(int argc, char** argv) {
  if (argc != 2) return aerobake::complain("usage: aerobake_shared_queries BANK");
  aerobake::MappedBank mapped;
  const aerobake::Status status = mapped.open(argv[1]);
  return status == aerobake::Status::Ok ? aerobake::check_bank(mapped.bank())
                                        : aerobake::complain(aerobake::describe(status));
}
