#include "scene.hpp"

namespace scene {

Spray::Spray(const aerobake::Bank& bank) {
  std::vector<aerobake::Particle> kinds = {{4e-6F, 1e-3F, 0}, {0, 1e-5F, 0}, {2e-3F, 0.01F, 1e-3F}};
  for (std::uint32_t i = 0; i < bank.body_count(); ++i) {
    const aerobake::Body body = bank.body(i);
    const bool wanted = i < 2 || body.info().primitive_count > 0;
    if (wanted && kinds.size() < 10) kinds.push_back(make_particle(body, 0.01F + body.info().area));
  }

  Dice dice;
  for (const aerobake::Particle& kind : kinds) {
    Cloud& cloud = clouds.emplace_back();
    cloud.particle = kind;
    // Enough to fill the widest SIMD block and start another.
    for (int i = 0; i < 19; ++i) {
      cloud.positions.push_back({dice.between(-100, 100), dice.between(0, 40), dice.between(-100, 100)});
      cloud.velocities.push_back(dice.vector(10));
    }
  }
}

void Spray::advance(const aerobake::WindField& field, double time, const aerobake::StepOptions& step, Digest& digest) {
  for (Cloud& cloud : clouds) {
    aerobake::ParticleBatch batch;
    batch.count = cloud.positions.size();
    batch.particle = cloud.particle;
    batch.anchor = {-20.25, 0, 7.1};
    batch.position = cloud.positions.data();
    batch.velocity = cloud.velocities.data();
    batch.wind = &field;
    step_particles(batch, time, step);
    digest.add(cloud.velocities);

    for (std::size_t i = 0; i < batch.count; ++i) {
      aerobake::Vec3& p = cloud.positions[i];
      const aerobake::Vec3& v = cloud.velocities[i];
      p = {p.x + v.x * step.dt, p.y + v.y * step.dt, p.z + v.z * step.dt};
      if (p.y < 0) p.y = 30;
    }
  }
}

}  // namespace scene
