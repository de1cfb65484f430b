// Opens a bank without its checksum, and makes every kind of call on what it holds.
#include <cmath>
#include <cstring>

#include "aerobake/aerobake.hpp"
#include "authoring/description.hpp"
#include "bank/checksum.hpp"
#include "bank/held_bank.hpp"
#include "bank/sections.hpp"
#include "fuzz/targets.hpp"
#include "geometry/axes.hpp"
#include "geometry/solids.hpp"

namespace aerobake::detail {
namespace {

/// One more than the widest path takes at once.
constexpr std::size_t batch_size = 9;
template <class T>
using Row = std::array<T, batch_size>;

struct VectorPairs {
  Row<Vec3> first, second;
};

std::vector<SimdPath> available_paths() {
  std::vector<SimdPath> paths;
  for (int i = static_cast<int>(SimdPath::Scalar); i < 8; ++i) {
    if (is_available(static_cast<SimdPath>(i))) paths.push_back(static_cast<SimdPath>(i));
  }
  return paths;
}

void require_finite(const Row<Vec3>& row, std::string_view what) {
  for (const Vec3& v : row) {
    if (!std::isfinite(double{v.x} + v.y + v.z)) require(false, fmt::format("{} are finite", what));
  }
}

/// `compute(path, first, second)` must give finite vectors, with the same bits on every path.
template <class Compute>
void check_on_every_path(std::string_view what, const Compute& compute) {
  std::string expected;
  for (const SimdPath path : available_paths()) {
    VectorPairs results;
    compute(path, results.first.data(), results.second.data());
    const std::string bits(reinterpret_cast<const char*>(&results), sizeof results);
    if (expected.empty()) expected = bits;
    if (bits != expected) require(false, fmt::format("{} are the same on every path", what));
    require_finite(results.first, what);
    require_finite(results.second, what);
  }
}

void sample_bodies(const Row<Body>& bodies) {
  static constexpr Row<Vec3> velocities = {
      {{10, 0, 0}, {0, -3, 0}, {0, 0, 40}, {-7, 7, 7}, {}, {-90, 2, 1}, {1e-20F, 0, 0}, {3, 1e18F, -4}, {1, 2, -9}}};
  static constexpr Row<Vec3> spins = {
      {{}, {9, 0, 0}, {0, -2, 0}, {5, 5, -5}, {0, 0, 30}, {1, 2, 3}, {0, 1e-20F, 0}, {}, {-300, 8, 2}}};
  static constexpr Quat rotation = {0.1F, 0.2F, 0.3F, 0.9F};
  static constexpr float mass = 0.5F;
  Row<Inertia> inertias;
  for (std::size_t i = 0; i < batch_size; ++i) inertias[i] = bodies[i].inertia(mass);

  BodyBatch batch;
  batch.count = batch_size;
  batch.body = bodies.data();
  batch.velocity = velocities.data();
  batch.spin = spins.data();
  check_on_every_path("forces", [&](SimdPath path, Vec3* force, Vec3* torque) {
    batch.path = path;
    compute_forces(batch, force, torque);
  });
  static constexpr float angles[] = {0.4F, -2};
  static constexpr PrimitiveState steered = {angles, std::size(angles), {{1, 0, -2}}, air_viscosity, {}};
  batch.primitives = uniform(steered);
  batch.rotation = uniform(rotation);
  check_on_every_path("impulses", [&](SimdPath path, Vec3* linear, Vec3* angular) {
    batch.path = path;
    compute_impulses(batch, {uniform(mass), inertias.data(), {}}, {}, linear, angular);
  });

  batch.wind_velocity = std::exchange(batch.velocity, {});
  std::array<Wake, 4> wakes;
  const std::size_t woken = select_wakes(batch, uniform(mass), {}, wakes.data(), wakes.size());
  for (std::size_t i = 0; i < woken; ++i)
    require(wakes.at(i).index < batch_size && wakes.at(i).load > 1, "only loaded bodies of the batch wake");
}

void step_as_particles(const Particle& particle, const WindField* wind, const Row<Position>& points) {
  Row<Vec3> positions;
  for (std::size_t i = 0; i < batch_size; ++i)
    positions[i] = narrow({points[i].x - points[0].x, points[i].y - points[0].y, points[i].z - points[0].z});
  Row<Vec3> velocities = {{{}, {4, -9, 1}}};
  step_particles({batch_size, particle, points[0], positions.data(), velocities.data(), wind}, 3);
  require_finite(velocities, "particles' velocities");
}

void check_primitives(const Body& body) {
  for (std::uint32_t i = 0; i < body.control_count(); ++i)
    require(body.find_control(body.control_name(i)) == i, "a control is found by its name");
  step_as_particles(make_particle(body, 0.01F), nullptr, {});
}

void check_bodies(const Bank& bank) {
  const std::uint32_t count = std::min<std::uint32_t>(bank.body_count(), 4 * batch_size);
  for (std::uint32_t first = 0; first < count; first += batch_size / 2) {
    Row<Body> bodies;
    Row<CustomBody> clusters;
    for (std::uint32_t i = 0; i < batch_size; ++i) {
      const Body body = bodies[i] = bank.body((first + i) % count);
      require(bank.find(body.name()).index() == body.index(), "a body is found by its name");
      const std::uint32_t pieces[] = {body.index(), (body.index() + 1) % count};
      if (i > batch_size / 2 && body.info().parent != no_body &&
          clusters[i].make_cluster(bank, pieces, 1 + i % 2) == Status::Ok)
        bodies[i] = clusters[i].body();
    }
    sample_bodies(bodies);
    check_primitives(bodies[0]);
  }
}

/// At a volume's own position and across its bounds.
void sample_volume(const WindField& field, const Volume& volume, double time) {
  Row<Position> points;
  Row<std::uint32_t> hints = {0, 1, 77, 0xFFFFFFFF};
  for (std::size_t i = 0; i < batch_size; ++i) {
    const auto across = [&](double low, double high, std::size_t step) {
      const double share = static_cast<double>(i * step % batch_size) / (batch_size - 1);
      return i == 0 ? 0 : std::clamp(low + (high - low) * share, -1e6, 1e6) * (i % 3 == 1 ? 0.1 : 1);
    };
    points[i] = {volume.position.x + across(volume.low.x, volume.high.x, 2),
                 volume.position.y + across(volume.low.y, volume.high.y, 1),
                 volume.position.z + across(volume.low.z, volume.high.z, 4)};
  }
  WindBatch batch;
  batch.count = batch_size;
  batch.position = points.data();
  batch.hint = hints.data();
  check_on_every_path("winds", [&](SimdPath path, Vec3* velocity, Vec3* spin) {
    batch.path = path;
    field.sample(batch, time, velocity, spin);
  });
  batch.waking = true;
  field.sample(batch, time, Row<Vec3>().data(), {});
  require(std::isfinite(field.sample(points[1], time).velocity.x), "a single wind is finite");
  step_as_particles({1e-5F, 1e-3F, 0}, &field, points);
}

/// Restores a field's own bytes, and then those bytes with changes that follow from the input, under a valid checksum.
void check_saved_winds(WindField& field, const Bank& bank) {
  const Sections sections = sections_of(bank.data());
  const TunnelPoint points[] = {{{}, 9, 30, 0, 0, {}}, {{40, 0, 0}, 9, 30, 0, 0, {}}};
  require(field.add(Tunnel{points, 2}) == Status::Ok, "a field takes a volume beside a bank's");
  std::vector<char> saved(field.save(nullptr, 0));
  field.save(saved.data(), saved.size());
  require(field.restore(saved.data(), saved.size()) == Status::Ok, "a field restores what it saved");
  std::vector<char> bytes(saved.size());
  require(field.save(bytes.data(), bytes.size()) == saved.size() && bytes == saved, "a restored field saves the same");

  std::mt19937_64 random(xxh64(bank.data(), bank.size(), 0));
  const std::size_t sealed = bytes.size() - sizeof(std::uint64_t);
  for (int i = 0; i < 2; ++i) bytes[static_cast<std::size_t>(random() % sealed)] = static_cast<char>(random());
  const std::uint64_t checksum = xxh64(bytes.data(), sealed, 0);
  std::memcpy(&bytes[sealed], &checksum, sizeof checksum);
  if (field.restore(bytes.data(), bytes.size()) == Status::Ok && sections.winds.size > 0)
    sample_volume(field, sections.volume(0), 6);
  require(field.feature_size() > 0, "features have a size");
  if (sections.wind_arena.size < 4096) field.draw(6, {[](const Position&, const Position&, std::uint32_t, void*) {}});
}

void check_winds(const Bank& bank) {
  const Sections sections = sections_of(bank.data());
  WindField field;
  require(field.add_bank(bank) == Status::Ok, "an empty field takes any bank");
  field.set_focus({}, 100);
  const std::size_t count = std::min<std::size_t>(sections.winds.size, 8);
  for (std::size_t i = 0; i < count; ++i) sample_volume(field, sections.volume(i), 3);
  for (std::size_t i = 0; i < count; ++i) {
    const WindId id = field.find(&sections.names[sections.winds[i].name]);
    Position center;
    require(field.move(id, {5, 0, 5}, {1, 0, 2}, 4) == Status::Ok && field.fade(id, 2, 10, 4) == Status::Ok &&
                field.center(id, 0.5F, 6, center) == Status::Ok,
            "a volume is found by its name");
    const auto read_solid = [](const WindSolid& solid, void* /*user*/) {
      require(solid.rows == 0 || std::isfinite(solid.heights[solid.rows * solid.columns - 1]), "heights are finite");
    };
    require(outline_wind(field, id, 6, read_solid, nullptr) == Status::Ok && inspect_wind(field, id).record != nullptr,
            "a volume can be inspected");
    Volume moved = sections.volume(i);
    moved.position = {5, 0, 5};
    sample_volume(field, moved, 6);
  }
  check_saved_winds(field, bank);
  field.remove_bank(bank);
}

}  // namespace

void fuzz_bank(const std::string& bytes) {
  // Of the exact size, so that ASan sees a read of even one byte more.
  const std::vector<char> copy(bytes.begin(), bytes.end());
  Bank bank;
  if (bank.open(copy.data(), copy.size(), {.verify_checksum = false}) != Status::Ok) return;
  check_bodies(bank);
  check_winds(bank);
}

void fuzz_description(const std::string& bytes) {
  static const BakedAsset hull = [] {
    AssetPlan plan;
    plan.bodies = {{"", no_node, box_mesh({4, 1, 2}), {}, dmat4(1), {}}};
    plan.bodies[0].options.law = Law::Basic;
    plan.bodies[0].options.model = ModelChoice::Box;
    return bake_asset("hull", plan, {});
  }();
  const MeshBaker any_hull = [](const std::string& /*path*/, const std::string& /*name*/) { return hull; };
  BakedAsset asset;
  if (!succeeds([&] { asset = bake_description("fuzz", "fuzz.aero.toml", bytes, {}, any_hull); })) return;
  // Throws, and so is a finding, if the runtime refuses what the baker wrote.
  const HeldBank held(asset.bank);
  check_bodies(held.bank());
  check_winds(held.bank());
}

/// A bank states its own size, so most of libFuzzer's changes are refused at once. These change one word.
bool mutate_bank(std::string& bytes, std::minstd_rand& random) {
  if (bytes.size() < 4 || random() % 4 == 0) return false;
  constexpr float extremes[] = {0, -0.0F, 1, -1, 1e-44F, 1e-20F, 1e-6F, 1e6F, -1e9F, 1e19F, 3e38F, -3e38F};
  const auto any_word = [&] { return &bytes[random() % (bytes.size() / 4) * 4]; };
  char* const place = any_word();
  std::uint32_t word = 0;
  std::memcpy(&word, random() % 4 == 0 ? any_word() : place, sizeof word);
  const auto change = random() % 4;
  if (change == 0) word += static_cast<std::uint32_t>(random() % 17) - 8;
  if (change == 1) word ^= 1U << random() % 32;
  if (change >= 2) std::memcpy(&word, &extremes[random() % std::size(extremes)], sizeof word);
  std::memcpy(place, &word, sizeof word);
  return true;
}

}  // namespace aerobake::detail
