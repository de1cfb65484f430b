// Several jobs step one Air, while its bodies wake, fall asleep and are destroyed. ThreadSanitizer reports any race,
// and the motion must be that of one thread.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <thread>
#include <vector>

#include "aerobake/aerobake.hpp"
#include "aerobake/air.hpp"

namespace aerobake {
namespace {

constexpr std::size_t job_count = 4;
constexpr std::size_t body_count = 701;
constexpr std::size_t tick_count = 96;
constexpr float dt = 1.0F / 60;

struct World {
  std::vector<EngineBody> bodies;
  std::vector<EngineHandle> awake;
  std::size_t woken_by_wind = 0, woken_by_game = 0, put_to_sleep = 0, pushed = 0;
};

World& world_at(void* user) { return *static_cast<World*>(user); }

void add_scaled(Vec3& sum, const Vec3& term, float scale) {
  sum = {sum.x + term.x * scale, sum.y + term.y * scale, sum.z + term.z * scale};
}

/// A handle is an index into the bodies. Nothing is locked, so two jobs that took one body would race.
Engine engine_of(World& world, bool lists_awake) {
  Engine engine;
  engine.user = &world;
  engine.read = [](const EngineHandle* handles, std::size_t count, Presence /*wanted*/, EngineBody* read, void* user) {
    for (std::size_t i = 0; i < count; ++i) read[i] = world_at(user).bodies[handles[i]];
  };
  engine.push = [](const EnginePush* pushes, std::size_t count, void* user) {
    for (std::size_t i = 0; i < count; ++i) {
      EngineBody& body = world_at(user).bodies[pushes[i].handle];
      add_scaled(body.velocity, pushes[i].impulse.linear, body.inverse_mass);
      add_scaled(body.spin, pushes[i].spin_gain, 1);
    }
  };
  engine.wake = [](EngineHandle handle, void* user) {
    world_at(user).bodies[handle].presence = Presence::Awake;
    ++world_at(user).woken_by_wind;
  };
  engine.cast_ray = [](EngineHandle /*handle*/, const Position& from, const Vec3& direction, float length,
                       EngineHit& hit, void* /*user*/) {
    hit = {static_cast<float>(from.y), {0, 1, 0}, 0.5F};
    return direction.y < -0.9F && hit.distance < length;
  };
  if (!lists_awake) return engine;
  engine.list_awake = [](std::size_t first, std::size_t capacity, EngineHandle* handles, void* user) {
    const std::vector<EngineHandle>& awake = world_at(user).awake;
    for (std::size_t i = 0; i < capacity && first + i < awake.size(); ++i) handles[i] = awake[first + i];
    return awake.size();
  };
  return engine;
}

/// Light bodies and heavy ones, on the ground and above it. Every other one starts asleep.
EngineBody start_of(std::size_t index) {
  constexpr float inverse_masses[] = {0.002F, 0.1F, 20};
  const float inverse = inverse_masses[index % 3];
  EngineBody body;
  body.position = {static_cast<double>(index * 37 % 600), index % 5 < 3 ? 0.5 : 30,
                   static_cast<double>(index * 7 % 120) - 60};
  body.gravity = {0, -9.81F, 0};
  body.inverse_mass = inverse;
  body.inverse_inertia = {inverse, inverse, inverse};
  body.presence = index % 2 == 0 ? Presence::Awake : Presence::Asleep;
  return body;
}

/// The game's own part of a tick: each body has its turns to sleep and to wake, and one is destroyed.
void disturb(World& world, std::size_t tick) {
  world.bodies[tick * 7 % body_count].presence = Presence::Destroyed;
  world.awake.clear();
  for (std::size_t i = 0; i < body_count; ++i) {
    EngineBody& body = world.bodies[i];
    const std::size_t phase = (i + tick) % 23;
    if (phase == 0 && body.presence == Presence::Awake) {
      body.presence = Presence::Asleep;
      body.velocity = body.spin = {};
      ++world.put_to_sleep;
    } else if (phase == 11 && body.presence == Presence::Asleep) {
      body.presence = Presence::Awake;
      ++world.woken_by_game;
    }
    if (body.presence == Presence::Awake) world.awake.push_back(i);
  }
}

void advance(World& world) {
  for (const EngineHandle handle : world.awake) {
    EngineBody& body = world.bodies[handle];
    const Position& at = body.position;
    add_scaled(body.velocity, body.gravity, dt);
    body.position = {at.x + body.velocity.x * dt, std::max(0.5, at.y + body.velocity.y * dt),
                     at.z + body.velocity.z * dt};
    world.pushed += body.velocity.x != 0 ? 1 : 0;
  }
}

void step_in_jobs(Air& air) {
  std::array<std::thread, job_count> threads;
  for (std::size_t job = 0; job < job_count; ++job)
    threads[job] = std::thread(&Air::step_part, &air, dt, job, job_count);
  for (std::thread& thread : threads) thread.join();
  air.finish_step(dt);
}

/// Returns false if a body could not be attached.
bool simulate(World& world, const Bank& bank, const WindField& field, bool lists_awake, bool in_jobs) {
  Air air(engine_of(world, lists_awake));
  air.options().wind = &field;
  air.options().steady_wind = {15, 0, 0};
  for (std::uint32_t i = 0; i < body_count; ++i) {
    world.bodies.push_back(start_of(i));
    if (air.attach(i, bank.body(i % bank.body_count())) != Status::Ok) return false;
  }
  for (std::size_t tick = 0; tick < tick_count; ++tick) {
    air.begin_tick(static_cast<double>(tick) * dt);
    disturb(world, tick);
    if (in_jobs) {
      step_in_jobs(air);
    } else {
      air.step(dt);
    }
    advance(world);
  }
  return true;
}

int complain(const char* text) {
  std::fprintf(stderr, "%s\n", text);
  return 1;
}

int check_bank(const Bank& bank) {
  WindField field;
  if (bank.body_count() == 0 || field.add_bank(bank) != Status::Ok) return complain("The bank needs bodies and winds.");
  for (const bool lists_awake : {true, false}) {
    World shared, alone;
    // The threads go first, so that they meet in anything that is set up on first use.
    if (!simulate(shared, bank, field, lists_awake, true) || !simulate(alone, bank, field, lists_awake, false))
      return complain("The air refused a body.");
    for (std::size_t i = 0; i < body_count; ++i) {
      const void* found = &shared.bodies[i];
      const void* expected = &alone.bodies[i];
      if (std::memcmp(found, expected, offsetof(EngineBody, presence) + sizeof(Presence)) != 0)
        return complain("Jobs changed a body's motion.");
    }
    std::printf("%zu jobs, %s a list of awake bodies: %zu fell asleep, the wind woke %zu and the game %zu.\n",
                job_count, lists_awake ? "with" : "without", shared.put_to_sleep, shared.woken_by_wind,
                shared.woken_by_game);
    if (std::min({shared.put_to_sleep, shared.woken_by_wind, shared.woken_by_game, shared.pushed}) == 0)
      return complain("Bodies should be pushed, fall asleep, and be woken both by the wind and by the game.");
  }
  return 0;
}

}  // namespace
}  // namespace aerobake

int main(int argc, char** argv) {
  if (argc != 2) return aerobake::complain("usage: aerobake_stepped_air BANK");
  aerobake::MappedBank mapped;
  const aerobake::Status status = mapped.open(argv[1]);
  return status == aerobake::Status::Ok ? aerobake::check_bank(mapped.bank())
                                        : aerobake::complain(aerobake::describe(status));
}
