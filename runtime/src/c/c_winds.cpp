// The C calls for wind and particles. They only forward.
#include "c/casts.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

static_assert(std::is_standard_layout_v<aerobake_wind_field>);

aerobake_wind_field* aerobake_wind_field_create(const aerobake_axes* axes, const aerobake_allocator* allocator) {
  const auto source = as_or_default<Allocator>(allocator);
  void* memory = allocate(source, sizeof(aerobake_wind_field));
  if (memory == nullptr) return nullptr;
  return new (memory) aerobake_wind_field{WindField(axes == nullptr ? y_up_axes : as<Axes>(*axes), source), source};
}
void aerobake_wind_field_destroy(aerobake_wind_field* field) { destroy_handle(field); }
aerobake_status aerobake_wind_field_add_bank(aerobake_wind_field* field, aerobake_bank bank) {
  return c_status(field->field.add_bank(as<Bank>(bank)));
}
void aerobake_wind_field_remove_bank(aerobake_wind_field* field, aerobake_bank bank) {
  field->field.remove_bank(as<Bank>(bank));
}
aerobake_status aerobake_wind_field_swap_bank(aerobake_wind_field* field, aerobake_bank from, aerobake_bank to) {
  return c_status(field->field.swap_bank(as<Bank>(from), as<Bank>(to)));
}
aerobake_wind_id aerobake_wind_field_find(const aerobake_wind_field* field, const char* name) {
  return as<aerobake_wind_id>(field->field.find(name));
}

#define AEROBAKE_KIND(Kind, word)                                                                                \
  aerobake_wind_complaint aerobake_check_##word(const aerobake_##word* description) {                            \
    return as<aerobake_wind_complaint>(check_volume(as<Kind>(*description)));                                    \
  }                                                                                                              \
  aerobake_status aerobake_wind_field_add_##word(aerobake_wind_field* field, const aerobake_##word* description, \
                                                 aerobake_wind_id* id) {                                         \
    WindId added = WindId::None;                                                                                 \
    const Status status = field->field.add(as<Kind>(*description), &added);                                      \
    if (id != nullptr && status == Status::Ok) *id = static_cast<aerobake_wind_id>(added);                       \
    return c_status(status);                                                                                     \
  }
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

aerobake_status aerobake_wind_field_remove(aerobake_wind_field* field, aerobake_wind_id id) {
  return c_status(field->field.remove(WindId{id}));
}
aerobake_status aerobake_wind_field_move(aerobake_wind_field* field, aerobake_wind_id id, aerobake_position position,
                                         aerobake_vec3 velocity, double time) {
  return c_status(field->field.move(WindId{id}, as<Position>(position), as<Vec3>(velocity), time));
}
aerobake_status aerobake_wind_field_place(aerobake_wind_field* field, aerobake_wind_id id, aerobake_position position,
                                          aerobake_vec3 velocity, double time) {
  return c_status(field->field.place(WindId{id}, as<Position>(position), as<Vec3>(velocity), time));
}
aerobake_status aerobake_wind_field_fade(aerobake_wind_field* field, aerobake_wind_id id, float strength, float seconds,
                                         double time) {
  return c_status(field->field.fade(WindId{id}, strength, seconds, time));
}
aerobake_status aerobake_wind_field_set_mask(aerobake_wind_field* field, aerobake_wind_id id, uint32_t mask) {
  return c_status(field->field.set_mask(WindId{id}, mask));
}
void aerobake_wind_field_set_focus(aerobake_wind_field* field, aerobake_position position, float radius) {
  field->field.set_focus(as<Position>(position), radius);
}
aerobake_status aerobake_wind_field_set_foci(aerobake_wind_field* field, const aerobake_focus* foci, size_t count) {
  return c_status(field->field.set_foci(reinterpret_cast<const Focus*>(foci), count));
}
aerobake_status aerobake_wind_field_index_tunnels(aerobake_wind_field* field) {
  return c_status(field->field.index_tunnels());
}
aerobake_status aerobake_wind_field_center(const aerobake_wind_field* field, aerobake_wind_id id, float share,
                                           double time, aerobake_position* center) {
  Position found;
  const Status status = field->field.center(WindId{id}, share, time, found);
  if (status == Status::Ok) *center = as<aerobake_position>(found);
  return c_status(status);
}
float aerobake_wind_field_feature_size(const aerobake_wind_field* field) { return field->field.feature_size(); }
void aerobake_wind_field_draw(const aerobake_wind_field* field, double time, aerobake_line_sink sink) {
  field->field.draw(time, sink_of(sink));
}
size_t aerobake_wind_field_save(const aerobake_wind_field* field, void* bytes, size_t capacity) {
  return field->field.save(bytes, capacity);
}
aerobake_status aerobake_wind_field_restore(aerobake_wind_field* field, const void* bytes, size_t size) {
  return c_status(field->field.restore(bytes, size));
}
aerobake_wind aerobake_wind_field_sample(const aerobake_wind_field* field, aerobake_position position, double time,
                                         uint32_t mask, uint32_t* hint) {
  return as<aerobake_wind>(field->field.sample(as<Position>(position), time, mask, hint));
}
aerobake_wind_batch aerobake_wind_batch_slice(const aerobake_wind_batch* batch, size_t first, size_t length) {
  return as<aerobake_wind_batch>(as<WindBatch>(*batch).slice(first, length));
}
void aerobake_wind_field_sample_batch(const aerobake_wind_field* field, const aerobake_wind_batch* batch, double time,
                                      aerobake_output velocity, aerobake_output spin) {
  field->field.sample(as<WindBatch>(*batch), time, as<Strided<Vec3>>(velocity), as<Strided<Vec3>>(spin));
}
void aerobake_wind_field_sample_step(const aerobake_wind_field* field, const aerobake_wind_batch* batch, double time,
                                     float dt, aerobake_output velocity, aerobake_output spin) {
  auto stepped = as<WindBatch>(*batch);
  stepped.dt = dt;
  field->field.sample(stepped, time, as<Strided<Vec3>>(velocity), as<Strided<Vec3>>(spin));
}

aerobake_particle aerobake_make_particle(aerobake_body body, float mass, float scale) {
  return as<aerobake_particle>(make_particle(body_of(body), mass, scale));
}
aerobake_particle_batch aerobake_particle_batch_slice(const aerobake_particle_batch* batch, size_t first,
                                                      size_t length) {
  return as<aerobake_particle_batch>(as<ParticleBatch>(*batch).slice(first, length));
}
void aerobake_step_particles(const aerobake_particle_batch* batch, double time, const aerobake_step_options* options) {
  auto particles = as<ParticleBatch>(*batch);
  Vec3& up = particles.particle.up;
  if (up.x == 0 && up.y == 0 && up.z == 0) up = Particle().up;
  step_particles(particles, time, as<StepOptions>(*options));
}
