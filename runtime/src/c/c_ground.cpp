// The C calls for the ground. They only forward.
#include "aerobake/ground.h"
#include "aerobake/ground.hpp"
#include "c/c_twins.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

aerobake_wrench aerobake_ground_force(aerobake_body body, const aerobake_body_state* state,
                                      const aerobake_ground* ground) {
  return as<aerobake_wrench>(ground_force(body_of(body), as<BodyState>(*state), as<Ground>(*ground)));
}
aerobake_impulse aerobake_ground_impulse(aerobake_body body, const aerobake_body_state* state,
                                         const aerobake_mass_properties* mass, const aerobake_ground* ground,
                                         float dt) {
  return as<aerobake_impulse>(
      ground_impulse(body_of(body), as<BodyState>(*state), as<MassProperties>(*mass), as<Ground>(*ground), dt));
}
float aerobake_ground_wind_load(aerobake_body body, const aerobake_body_state* state, float mass,
                                const aerobake_wake_options* options, const aerobake_ground* ground) {
  return wind_load(body_of(body), as<BodyState>(*state), mass, as<WakeOptions>(*options), as<Ground>(*ground));
}
