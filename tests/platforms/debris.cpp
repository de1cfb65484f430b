#include <algorithm>
#include <iterator>
#include <map>

#include "scene.hpp"

namespace scene {
namespace {

std::vector<aerobake::CustomBody> make_bodies(const aerobake::Bank& bank) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> children;
  for (std::uint32_t i = 0; i < bank.body_count(); ++i) children[bank.body(i).info().parent].push_back(i);
  children.erase(aerobake::no_body);

  std::vector<aerobake::CustomBody> made;
  require_ok(made.emplace_back().make_kerner_box({1.2F, 0.1F, 0.7F}));
  // The scene of format 1 stays as its release had it, and so does its hash.
  if (bank.format() > 1) {
    const aerobake::Vec3 corners[] = {{0, 0, 0}, {0.9F, 0.1F, 0}, {0.2F, 0.3F, 0.1F}, {0.1F, 0, 0.6F}};
    const std::uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    require_ok(made.emplace_back().make_convex(corners, 4, triangles, 4));
    require_ok(made.emplace_back().make_box({1.2F, 0.01F, 0.7F}));
  }
  for (const auto& [parent, pieces] : children) {
    require_ok(made.emplace_back().make_cluster(bank, pieces.data(), (pieces.size() + 1) / 2));
  }
  return made;
}

/// Every whole body, but only a few pieces of each parent, since the scene must also run in emulators.
std::vector<aerobake::Body> choose_shapes(const aerobake::Bank& bank) {
  std::map<std::pair<std::uint32_t, aerobake::Model>, int> taken;
  std::vector<aerobake::Body> shapes;
  for (std::uint32_t i = 0; i < bank.body_count(); ++i) {
    const aerobake::BodyInfo info = bank.body(i).info();
    if (info.parent == aerobake::no_body || ++taken[{info.parent, info.model}] <= 4) shapes.push_back(bank.body(i));
  }
  return shapes;
}

RigidBody scatter(const aerobake::Body& shape, Dice& dice) {
  const aerobake::BodyInfo info = shape.info();
  RigidBody body;
  body.shape = shape;
  body.position = {dice.between(-110, 110), dice.between(0, 40), dice.between(-110, 110)};
  body.state.rotation = dice.rotation();
  body.state.velocity = dice.vector(8);
  body.state.spin = dice.vector(5);
  body.state.center_of_mass_body = info.centroid;
  body.state.density = dice.between(1, 1.3F);
  body.state.scale = dice.between(0.5F, 2);
  body.state.drag_scale = dice.between(0.8F, 1.2F);
  body.state.primitives.water.velocity = dice.vector(3);
  body.state.primitives.water.density = dice.below(2) == 0 ? 0 : dice.between(1, 1000);
  // From paper to planks, in kilograms for each square metre of surface.
  const float weight = dice.between(0.2F, 5);
  body.mass.mass = weight * weight * std::max(info.area, 1e-4F) * body.state.scale * body.state.scale;
  body.mass.inertia_body = shape.inertia(body.mass.mass, body.state.scale);
  return body;
}

}  // namespace

Debris::Debris(const aerobake::Bank& bank) : made_(make_bodies(bank)) {
  std::vector<aerobake::Body> shapes = choose_shapes(bank);
  for (const aerobake::CustomBody& made : made_) shapes.push_back(made.body());

  // An odd count ends in a part of a SIMD block. The first third stays sorted by model, for blocks of one model.
  const std::size_t count = std::max<std::size_t>(shapes.size(), 64) | 1;
  Dice dice;
  for (std::size_t i = 0; i < count; ++i) bodies.push_back(scatter(shapes[i % shapes.size()], dice));
  std::stable_sort(bodies.begin(), bodies.begin() + static_cast<std::ptrdiff_t>(count / 3),
                   [](const RigidBody& a, const RigidBody& b) { return a.shape.info().model < b.shape.info().model; });
  for (RigidBody& body : bodies) {
    body.state.primitives.angles = angles;
    body.state.primitives.angle_count = std::size(angles);
  }
}

void Debris::steer(Dice& dice) {
  for (float& angle : angles) angle = dice.between(-1.5F, 1.5F);
}

aerobake::BodyBatch Debris::batch(aerobake::SimdPath path) const {
  const aerobake::BodyState& state = bodies[0].state;
  aerobake::BodyBatch batch;
  batch.count = bodies.size();
  batch.body = read(bodies[0].shape);
  batch.rotation = read(state.rotation);
  batch.velocity = read(state.velocity);
  batch.spin = read(state.spin);
  batch.wind_velocity = read(state.wind_velocity);
  batch.wind_spin = read(state.wind_spin);
  batch.center_of_mass_body = read(state.center_of_mass_body);
  batch.density = read(state.density);
  batch.scale = read(state.scale);
  batch.drag_scale = read(state.drag_scale);
  batch.primitives = read(state.primitives);
  batch.path = path;
  return batch;
}

void Debris::blow(const aerobake::WindField& field, double time, aerobake::SimdPath path) {
  RigidBody& first = bodies[0];
  aerobake::WindBatch points;
  points.count = bodies.size();
  points.position = read(first.position);
  points.hint = each(first.hint);
  points.path = path;
  field.sample(points, time, each(first.state.wind_velocity), each(first.state.wind_spin));
}

void Debris::push(const aerobake::StepOptions& step, aerobake::SimdPath path) {
  RigidBody& first = bodies[0];
  aerobake::MassBatch masses;
  masses.mass = read(first.mass.mass);
  masses.inertia_body = read(first.mass.inertia_body);
  compute_impulses(batch(path), masses, step, each(first.impulse.linear), each(first.impulse.angular));
}

void Debris::record_forces(aerobake::SimdPath path, Digest& digest) const {
  // Arrays without gaps take other code than fields of a struct.
  std::vector<aerobake::Vec3> velocity;
  velocity.reserve(bodies.size());
  for (const RigidBody& body : bodies) velocity.push_back(body.state.velocity);
  aerobake::BodyBatch packed = batch(path);
  packed.velocity = velocity.data();
  std::vector<aerobake::Vec3> force(bodies.size());
  std::vector<aerobake::Vec3> torque(bodies.size());
  compute_forces(packed, force.data(), torque.data());
  digest.add(force);
  digest.add(torque);

  std::vector<aerobake::Wake> wakes(16);
  wakes.resize(select_wakes(packed, read(bodies[0].mass.mass), {}, wakes.data(), wakes.size()));
  digest.add(wakes);

  for (std::size_t i = 0; i < bodies.size(); i += 7) {
    digest.add(compute_force(bodies[i].shape, bodies[i].state));
    digest.add(compute_impulse(bodies[i].shape, bodies[i].state, bodies[i].mass, {}));
  }
}

}  // namespace scene
