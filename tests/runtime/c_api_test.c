/* Uses the whole C API from C99, on the baked samples. It is linked once statically and once dynamically. */
#include <aerobake/aerobake.h>
#include <aerobake/ground.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures = 0;

static void check(bool passed, const char* text, int line) {
  if (passed) return;
  fprintf(stderr, "line %d: %s\n", line, text);
  ++failures;
}
#define CHECK(condition) check(condition, #condition, __LINE__)
#define CHECK_NEAR(value, expected) CHECK(fabsf((value) / (float)(expected)-1) < 1e-3F)

typedef struct {
  aerobake_body body;
  aerobake_vec3 velocity, force, impulse;
} GameObject;

static void test_forces(void) {
  aerobake_custom_body box = {{0}};
  CHECK(!aerobake_body_exists(aerobake_custom_body_body(&box)));
  CHECK(aerobake_custom_body_make_kerner_box(&box, (aerobake_vec3){1, 2, 3}) == AEROBAKE_OK);
  const aerobake_body body = aerobake_custom_body_body(&box);
  CHECK(aerobake_body_get_info(body).model == AEROBAKE_MODEL_PLAIN_BOX);

  aerobake_body_state state = aerobake_default_body_state();
  state.wind_velocity.x = 10;
  state.drag_scale = 2;
  CHECK_NEAR(aerobake_compute_force(body, &state).force.x, 2 * 1.225F * 100 * 6);
  aerobake_step_options step = aerobake_default_step_options();
  step.gravity.y = 0;
  step.dt = 0.1F;
  const aerobake_mass_properties mass = {14.7F, aerobake_body_inertia(body, 14.7F, 1)};
  CHECK_NEAR(aerobake_compute_impulse(body, &state, &mass, &step).linear.x, 14.7F * 5);
  const aerobake_wake_options ground = aerobake_default_wake_options();
  CHECK(aerobake_wind_load(body, &state, 10, &ground) > 1);

  GameObject objects[9];
  memset(objects, 0, sizeof objects);
  for (int i = 1; i < 9; ++i) objects[i].body = body;
  for (int i = 0; i < 9; ++i) objects[i].velocity.z = (float)i + 1;
  aerobake_body_batch batch = {0};
  batch.count = 9;
  batch.body = (aerobake_input){&objects[0].body, sizeof(GameObject)};
  batch.velocity = (aerobake_input){&objects[0].velocity, sizeof(GameObject)};
  const aerobake_output none = {NULL, 0};
  aerobake_mass_batch masses = {.mass = {&mass.mass, 0}, .inertia_body = {&mass.inertia_body, 0}};
  aerobake_compute_forces(&batch, (aerobake_output){&objects[0].force, sizeof(GameObject)}, none);
  aerobake_compute_impulses(&batch, &masses, &step, (aerobake_output){&objects[0].impulse, sizeof(GameObject)}, none);
  CHECK(objects[0].force.z == 0);
  CHECK_NEAR(objects[8].force.z, -1.225F * 81 * 2);
  CHECK_NEAR(objects[8].impulse.z, objects[8].force.z * 0.1F / 1.15F);
  aerobake_wake wakes[2];
  const aerobake_body_batch tail = aerobake_body_batch_slice(&batch, 4, 99);
  CHECK(aerobake_select_wakes(&tail, masses.mass, &ground, wakes, 2) == 2 && wakes[0].index == 4);
  const float weights[] = {1, 2, 3};
  CHECK(aerobake_mass_batch_from(&(aerobake_mass_batch){.mass = AEROBAKE_ARRAY(weights)}, 2).mass.first == &weights[2]);

  /* An acceleration takes the place of gravity. */
  const aerobake_vec3 thrust = {0, 0, 50};
  aerobake_vec3 pushed[9], pulled[9];
  masses.acceleration = (aerobake_input){&thrust, 0};
  aerobake_compute_impulses(&batch, &masses, &step, (aerobake_output)AEROBAKE_ARRAY(pushed), none);
  masses.acceleration.first = NULL;
  step.gravity = thrust;
  aerobake_compute_impulses(&batch, &masses, &step, (aerobake_output)AEROBAKE_ARRAY(pulled), none);
  CHECK(pushed[8].z == pulled[8].z && pushed[8].z < objects[8].impulse.z);
}

static void test_bank(aerobake_bank bank) {
  const aerobake_body crate = aerobake_bank_find(bank, "crate");
  CHECK(strcmp(aerobake_body_name(aerobake_bank_body(bank, aerobake_body_index(crate))), "crate") == 0);
  CHECK_NEAR(aerobake_body_get_info(crate).origin.y, 0.5F);
  CHECK_NEAR(aerobake_body_get_info(crate).rest_rotation.w, 1);
  CHECK(aerobake_bank_body_count(bank) > 500 && aerobake_bank_format(bank) == AEROBAKE_FORMAT_VERSION);
  CHECK(aerobake_bank_holds(bank, crate) && !aerobake_bank_holds((aerobake_bank){NULL}, crate));
  aerobake_bank again = {NULL};
  CHECK(aerobake_bank_open(&again, aerobake_bank_data(bank), aerobake_bank_size(bank), NULL) == AEROBAKE_OK);
  CHECK(aerobake_body_up(crate).y == 1);
  CHECK(aerobake_bank_up(bank).y == 1 && aerobake_bank_axes(bank).authored[2] == 3);
  CHECK(aerobake_body_index(aerobake_bank_find(bank, "nothing")) == AEROBAKE_NO_BODY);

  aerobake_custom_body cluster = {{0}};
  const uint32_t wall = aerobake_body_index(aerobake_bank_find(bank, "wall"));
  CHECK(aerobake_custom_body_make_cluster(&cluster, bank, &wall, 1) == AEROBAKE_OK);
  CHECK_NEAR(aerobake_body_get_info(aerobake_custom_body_body(&cluster)).size.x, 4);

  const uint64_t garbage[4] = {0};
  const aerobake_open_options options = aerobake_default_open_options();
  CHECK(options.verify_checksum && aerobake_bank_open(&bank, garbage, sizeof garbage, &options) == AEROBAKE_NOT_A_BANK);
  CHECK(strstr(aerobake_describe(AEROBAKE_TRUNCATED), "cut short") != NULL);
  CHECK(aerobake_is_available(AEROBAKE_SIMD_SCALAR));
}

static void test_primitives(aerobake_bank bank) {
  const aerobake_body glider = aerobake_bank_find(bank, "glider");
  CHECK(aerobake_body_get_info(glider).model == AEROBAKE_MODEL_PRIMITIVES &&
        aerobake_body_get_info(glider).primitive_count == 5);
  CHECK(aerobake_body_control_count(glider) == 2 && strcmp(aerobake_body_control_name(glider, 1), "rudder") == 0);
  CHECK(aerobake_body_find_control(glider, "flaps") == AEROBAKE_NO_CONTROL);

  float angles[2] = {0, 0};
  aerobake_body_state state = aerobake_default_body_state();
  state.velocity.x = 10;
  state.primitives = aerobake_default_primitive_state();
  state.primitives.angles = angles;
  state.primitives.angle_count = 2;
  const float level = aerobake_compute_force(glider, &state).torque.z;
  angles[aerobake_body_find_control(glider, "elevator")] = -0.1F;
  CHECK(aerobake_compute_force(glider, &state).torque.z > level + 0.5F);

  aerobake_vec3 velocities[2] = {{0, 0, 0}, {0, 0, 0}};
  aerobake_particle_batch rain = aerobake_default_particle_batch();
  rain.count = 2;
  rain.particle = aerobake_make_particle(aerobake_bank_find(bank, "particles/raindrop"), 14.1e-6F, 1);
  rain.velocity = (aerobake_output)AEROBAKE_ARRAY(velocities);
  const aerobake_particle_batch second = aerobake_particle_batch_slice(&rain, 1, 9);
  const aerobake_step_options step = aerobake_default_step_options();
  for (int i = 0; i < 600; ++i) aerobake_step_particles(&second, 0, &step);
  CHECK(velocities[0].y == 0 && fabsf(velocities[1].y + 8.06F) < 0.8F);
}

static aerobake_vec3 wind_at(const aerobake_wind_field* field, double x, double y, double z) {
  return aerobake_wind_field_sample(field, (aerobake_position){x, y, z}, 0, AEROBAKE_ALL_LAYERS, NULL).velocity;
}

static void test_columns(aerobake_wind_field* field) {
  aerobake_wind_id id = 0;
  aerobake_storm storm = aerobake_default_storm();
  storm.height = 50;
  CHECK(aerobake_wind_field_add_storm(field, &storm, &id) == AEROBAKE_INVALID_ARGUMENT && id == 0);
  CHECK(strcmp(aerobake_check_storm(&storm).key, "radius") == 0);
  storm.radius = 50;
  CHECK(aerobake_check_storm(&storm).key == NULL);
  storm.velocity.x = 20;
  CHECK(aerobake_wind_field_add_storm(field, &storm, &id) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_move(field, id, (aerobake_position){-500, 0, 0}, (aerobake_vec3){0, 0, 0}, 0) ==
        AEROBAKE_OK);
  CHECK(aerobake_wind_field_fade(field, id, 0.5F, 0, 0) == AEROBAKE_OK);
  CHECK_NEAR(wind_at(field, -500, 1, 0).x, 10);
  CHECK(aerobake_wind_field_set_mask(field, id, 0) == AEROBAKE_OK && wind_at(field, -500, 1, 0).x == 0);
  CHECK(aerobake_wind_field_remove(field, id) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_remove(field, id) == AEROBAKE_UNKNOWN_VOLUME);

  const aerobake_curve_point radius = {0, 30};
  aerobake_tornado tornado = aerobake_default_tornado();
  tornado.base.x = 1000;
  tornado.height = 100;
  tornado.radius = (aerobake_curve){&radius, 1};
  tornado.up_speed = 7;
  aerobake_position center;
  CHECK(aerobake_wind_field_add_tornado(field, &tornado, &id) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_center(field, id, 0.5F, 0, &center) == AEROBAKE_OK && center.y == 50);
  CHECK_NEAR(wind_at(field, 1010, 50, 0).y, 7);
}

static void test_other_volumes(aerobake_wind_field* field) {
  const aerobake_tunnel_point points[] = {{{2000, 0, 0}, 9, 12, 0, 0, {0, 0, 0}},
                                          {{2000, 0, 90}, 9, 12, 0, 0, {0, 0, 0}}};
  aerobake_tunnel tunnel = aerobake_default_tunnel();
  tunnel.points = points;
  tunnel.count = 2;
  CHECK(aerobake_wind_field_add_tunnel(field, &tunnel, NULL) == AEROBAKE_OK &&
        aerobake_wind_field_index_tunnels(field) == AEROBAKE_OK);
  CHECK_NEAR(wind_at(field, 2000, 0, 40).z, 12);

  aerobake_vortex vortex = aerobake_default_vortex();
  vortex.start.x = 3000;
  vortex.end.x = 3100;
  vortex.core_radius = 2;
  vortex.radius = vortex.speed = 10;
  CHECK(aerobake_wind_field_add_vortex(field, &vortex, NULL) == AEROBAKE_OK);
  CHECK_NEAR(wind_at(field, 3050, 1, 0).z, 5);

  const float slope[] = {0, 7.5F, 0, 7.5F};
  aerobake_ambient ambient = aerobake_default_ambient();
  aerobake_terrain terrain = aerobake_default_terrain();
  aerobake_shelter shelter = aerobake_default_shelter();
  ambient.velocity.x = 10;
  terrain.spacing = 10;
  terrain.heights = slope;
  terrain.columns = terrain.rows = 2;
  shelter.center.x = 4000;
  shelter.radius = 3;
  CHECK(aerobake_wind_field_add_ambient(field, &ambient, NULL) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_add_terrain(field, &terrain, NULL) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_add_shelter(field, &shelter, NULL) == AEROBAKE_OK);
  CHECK_NEAR(wind_at(field, 0, 0, 5).y, 6);
  CHECK_NEAR(wind_at(field, 4003, 0, 0).x, 2);

  const aerobake_position places[] = {{5000, 0, 0}, {6000, 0, 0}};
  aerobake_vec3 winds[2];
  aerobake_wind_batch batch = {0};
  batch.count = 2;
  batch.position = (aerobake_input){places, sizeof places[0]};
  batch.waking = true;
  aerobake_wind_field_set_focus(field, places[0], 10);
  aerobake_wind_field_sample_batch(field, &batch, 0, (aerobake_output){winds, sizeof winds[0]},
                                   (aerobake_output){NULL, 0});
  CHECK(winds[0].x == 10 && winds[1].x == 0);
  const aerobake_wind_batch tail = aerobake_wind_batch_slice(&batch, 1, 9);
  CHECK(tail.count == 1 && tail.position.first == &places[1] && tail.waking);

  aerobake_jet jet = aerobake_default_jet();
  aerobake_wind_id fan = 0;
  jet.end.z = 10;
  jet.radius = 1;
  jet.speed = 7;
  CHECK(aerobake_wind_field_add_jet(field, &jet, &fan) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_place(field, fan, places[1], (aerobake_vec3){0, 0, 0}, 0) == AEROBAKE_OK);
  CHECK_NEAR(wind_at(field, 6000, 0, 0).z, 7);
  CHECK(aerobake_wind_field_remove(field, fan) == AEROBAKE_OK);

  aerobake_blast blast = aerobake_default_blast();
  blast.center.x = 5990;
  blast.radius = 20;
  blast.speed = 60;
  blast.duration = 0.3F;
  blast.birth = 0.5;
  CHECK(aerobake_wind_field_add_blast(field, &blast, NULL) == AEROBAKE_OK);
  aerobake_wind_field_sample_step(field, &tail, 0, 1, (aerobake_output){winds, sizeof winds[0]},
                                  (aerobake_output){NULL, 0});
  CHECK_NEAR(winds[0].x, 12);
  batch.dt = 1;
  aerobake_wind_field_sample_batch(field, &batch, 0, (aerobake_output)AEROBAKE_ARRAY(winds),
                                   (aerobake_output){NULL, 0});
  CHECK_NEAR(winds[1].x, 12);
}

static void count_line(const aerobake_position* from, const aerobake_position* to, uint32_t color, void* user) {
  *(int*)user += from->x > 4990 && to->x > 4990 && color != 0;
}

static void test_wind_state(aerobake_bank bank, const char* path) {
  aerobake_wind_field* field = aerobake_wind_field_create(NULL, NULL);
  CHECK(isinf(aerobake_wind_field_feature_size(field)));
  CHECK(aerobake_wind_field_add_bank(field, bank) == AEROBAKE_OK && aerobake_wind_field_feature_size(field) < 100);
  const aerobake_wind_id twister = aerobake_wind_field_find(field, "tornado/twister");
  const aerobake_focus foci[] = {{{0, 0, 0}, 9}, {{90, 0, 0}, 9}, {{0, 0, 0}, -1}};
  CHECK(aerobake_wind_field_set_foci(field, foci, 2) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_set_foci(field, foci, 3) == AEROBAKE_INVALID_ARGUMENT);
  CHECK(aerobake_wind_field_move(field, twister, (aerobake_position){50000, 0, 0}, (aerobake_vec3){0, 0, 0}, 0) ==
        AEROBAKE_OK);

  char bytes[4096];
  const size_t size = aerobake_wind_field_save(field, bytes, sizeof bytes);
  CHECK(size <= sizeof bytes && aerobake_wind_field_remove(field, twister) == AEROBAKE_OK);
  int without = 0;
  aerobake_wind_field_draw(field, 900, (aerobake_line_sink){count_line, &without});
  CHECK(aerobake_wind_field_restore(field, bytes, size - 1) == AEROBAKE_DAMAGED_STATE);
  CHECK(aerobake_wind_field_restore(field, bytes, size) == AEROBAKE_OK);

  aerobake_mapped_bank again = {{0}};
  CHECK(aerobake_mapped_bank_open(&again, path, NULL) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_swap_bank(field, bank, aerobake_mapped_bank_bank(&again)) == AEROBAKE_OK);
  CHECK(aerobake_wind_field_find(field, "tornado/twister") == twister);
  int with = 0;
  aerobake_wind_field_draw(field, 900, (aerobake_line_sink){count_line, &with});
  CHECK(with > without + 100);
  aerobake_wind_field_destroy(field);
  aerobake_mapped_bank_close(&again);
}

static void test_convex(void) {
  const aerobake_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  const aerobake_input vertices = AEROBAKE_ARRAY(corners);
  aerobake_custom_body made = {{0}};
  CHECK(aerobake_custom_body_make_convex(&made, vertices, 4, indices, 3) == AEROBAKE_NOT_CONVEX);
  CHECK(aerobake_custom_body_make_convex(&made, vertices, 4, indices, 4) == AEROBAKE_OK);
  CHECK_NEAR(aerobake_body_get_info(aerobake_custom_body_body(&made)).volume, 1);
  CHECK(aerobake_custom_body_make_cuboid(&made, (aerobake_vec3){1, 2, 3}) == AEROBAKE_OK);
  CHECK(aerobake_body_get_info(aerobake_custom_body_body(&made)).model == AEROBAKE_MODEL_BOX);
  aerobake_custom_body box = {{0}};
  CHECK(aerobake_custom_body_make_box(&box, (aerobake_vec3){1, 2, 3}) == AEROBAKE_OK);
  aerobake_body_state state = aerobake_default_body_state();
  state.velocity.x = 10;
  CHECK(aerobake_compute_force(aerobake_custom_body_body(&box), &state).force.x ==
        aerobake_compute_force(aerobake_custom_body_body(&made), &state).force.x);
}

static void test_version(void) {
  char text[32];
  snprintf(text, sizeof text, "%d.%d.%d", AEROBAKE_VERSION_MAJOR, AEROBAKE_VERSION_MINOR, AEROBAKE_VERSION_PATCH);
  CHECK(strcmp(text, AEROBAKE_PROJECT_VERSION) == 0);
  CHECK(aerobake_version() == AEROBAKE_VERSION);
}

static void test_the_easy_way(aerobake_bank bank) {
  const aerobake_body chair = aerobake_bank_find(bank, "chair");
  const aerobake_body_info info = aerobake_body_get_info(chair);
  CHECK_NEAR(aerobake_make_state(chair).center_of_mass_body.y, info.centroid.y);
  CHECK_NEAR(aerobake_make_mass(chair, 3, 2).inertia_body.yy, 12 * info.inertia_per_kg.yy);
  CHECK_NEAR(aerobake_make_step_options(bank, 0.1F).gravity.y, -9.81F);

  aerobake_body_state made = aerobake_make_state(chair), plain = aerobake_default_body_state();
  made.velocity.x = plain.velocity.x = 10;
  const aerobake_mass_properties whole = aerobake_make_mass(chair, 1, 1), bare = aerobake_default_mass_properties();
  const aerobake_step_options step = aerobake_default_step_options();
  CHECK_NEAR(aerobake_compute_impulse(chair, &plain, &bare, &step).angular.z,
             aerobake_compute_impulse(chair, &made, &whole, &step).angular.z);
}

static void test_defaults(void) {
  CHECK(aerobake_default_body_state().center_of_mass_body.x == AEROBAKE_DEFAULT_MARK);
  CHECK(aerobake_default_mass_properties().inertia_body.yy == AEROBAKE_DEFAULT_MARK);
  CHECK(aerobake_default_step_options().gravity.x == AEROBAKE_DEFAULT_MARK);
  CHECK(aerobake_default_wake_options().gravity.x == AEROBAKE_DEFAULT_MARK);
  CHECK(aerobake_default_ground().normal.x == AEROBAKE_DEFAULT_MARK);
  CHECK(aerobake_default_water().density == 1000 && aerobake_default_gust().period == 10);
  CHECK(aerobake_default_particle().up.y == 1);

  aerobake_vec3 velocity = {0, 0, 0};
  aerobake_particle_batch stone = aerobake_default_particle_batch();
  stone.count = 1;
  stone.particle = (aerobake_particle){.mass = 1};
  stone.velocity = (aerobake_output)AEROBAKE_ARRAY(&velocity);
  const aerobake_step_options second = {1, AEROBAKE_BANK_GRAVITY};
  aerobake_step_particles(&stone, 0, &second);
  CHECK_NEAR(velocity.y, -9.81F);
}

static void test_inspecting_bodies(aerobake_bank bank) {
  const aerobake_body crate = aerobake_bank_find(bank, "crate");
  const aerobake_body_storage stored = aerobake_inspect_body(bank, aerobake_body_index(crate));
  CHECK(stored.law == AEROBAKE_LAW_CALIBRATED && stored.role == AEROBAKE_ROLE_WHOLE && stored.precision == 16);
  CHECK(strcmp(aerobake_law_name(stored.law), "calibrated") == 0 &&
        strcmp(aerobake_role_name(stored.role), "whole") == 0);
  CHECK(strcmp(aerobake_blend_name(stored.blend), "euclid") == 0);
  CHECK(aerobake_inspect_body(bank, aerobake_bank_body_count(bank)).bytes == 0);

  const aerobake_body chair = aerobake_bank_find(bank, "chair");
  CHECK(strcmp(aerobake_model_name(aerobake_body_get_info(chair).model), "table") == 0);
  const double along_x[3] = {1, 0, 0};
  double values[19];
  aerobake_inspect_table(chair, along_x, values);
  aerobake_body_state state = aerobake_make_state(chair);
  state.velocity.x = 10;
  state.primitives.viscosity = 0; /* The table holds the forces before any Reynolds number. */
  CHECK_NEAR(aerobake_compute_force(chair, &state).force.x, 0.5 * 1.225 * 100 * values[0]);

  const aerobake_body glider = aerobake_bank_find(bank, "glider");
  int elevators = 0;
  for (uint32_t i = 0; i < aerobake_body_get_info(glider).primitive_count; ++i) {
    const aerobake_primitive_info part = aerobake_inspect_primitive(glider, i);
    CHECK(strcmp(aerobake_medium_name((aerobake_medium)part.medium), "air") == 0);
    if (part.hinge_count == 0 || aerobake_inspect_hinge(glider, i, 0) != aerobake_body_find_control(glider, "elevator"))
      continue;
    CHECK(strcmp(aerobake_primitive_kind_name((aerobake_primitive_kind)part.kind), "plate") == 0);
    ++elevators;
  }
  CHECK(elevators == 1);
}

static void note_top(const aerobake_wind_solid* solid, void* user) {
  CHECK(solid->form == AEROBAKE_FORM_FRUSTUM);
  *(double*)user = solid->end.y;
}

static void test_inspecting_winds(aerobake_bank bank) {
  const uint32_t count = aerobake_bank_wind_count(bank);
  CHECK(aerobake_inspect_wind(bank, count).record == NULL);
  int twisters = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const aerobake_wind_info info = aerobake_inspect_wind(bank, i);
    twisters += strcmp(info.name, "tornado/twister") == 0 && strcmp(aerobake_wind_kind_name(info.kind), "tornado") == 0;
  }
  CHECK(twisters == 1);

  aerobake_wind_field* field = aerobake_wind_field_create(NULL, NULL);
  aerobake_storm storm = aerobake_default_storm();
  storm.radius = storm.height = 50;
  aerobake_wind_id id = 0;
  CHECK(aerobake_wind_field_add_storm(field, &storm, &id) == AEROBAKE_OK);
  const aerobake_wind_info info = aerobake_wind_field_inspect(field, id);
  CHECK(info.kind == AEROBAKE_WIND_STORM && info.bounded && info.high.x == 50);
  double top = 0;
  CHECK(aerobake_wind_field_outline(field, id, 0, note_top, &top) == AEROBAKE_OK && top == 50);
  CHECK(aerobake_wind_field_outline(field, id, 0, NULL, NULL) == AEROBAKE_INVALID_ARGUMENT);
  CHECK(aerobake_wind_field_outline(field, 0, 0, note_top, &top) == AEROBAKE_UNKNOWN_VOLUME);
  aerobake_wind_field_destroy(field);
}

int main(int argc, char** argv) {
  aerobake_mapped_bank file = {{0}};
  if (argc != 2 || aerobake_mapped_bank_open(&file, argv[1], NULL) != AEROBAKE_OK) return EXIT_FAILURE;
  const aerobake_bank bank = aerobake_mapped_bank_bank(&file);
  test_forces();
  test_bank(bank);
  test_primitives(bank);
  test_convex();
  test_version();
  test_the_easy_way(bank);
  test_defaults();
  test_inspecting_bodies(bank);
  test_inspecting_winds(bank);
  test_wind_state(bank, argv[1]);

  aerobake_wind_field* field = aerobake_wind_field_create(NULL, NULL);
  CHECK(aerobake_wind_field_add_bank(field, bank) == AEROBAKE_OK &&
        aerobake_wind_field_find(field, "tornado/twister") != 0);
  aerobake_wind_field_remove_bank(field, bank);
  aerobake_mapped_bank_close(&file);
  test_columns(field);
  test_other_volumes(field);
  aerobake_wind_field_destroy(field);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
