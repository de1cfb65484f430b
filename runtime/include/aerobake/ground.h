/* ground.hpp in C99, under the rules of aerobake.h. */
#ifndef AEROBAKE_GROUND_H
#define AEROBAKE_GROUND_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */
#include "aerobake/aerobake.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct aerobake_ground {
  aerobake_vec3 normal;
  float height;
} aerobake_ground;

AEROBAKE_API aerobake_ground aerobake_default_ground(void);
AEROBAKE_API aerobake_wrench aerobake_ground_force(aerobake_body body, const aerobake_body_state* state,
                                                   const aerobake_ground* ground);
AEROBAKE_API aerobake_impulse aerobake_ground_impulse(aerobake_body body, const aerobake_body_state* state,
                                                      const aerobake_mass_properties* mass,
                                                      const aerobake_ground* ground, float dt);
AEROBAKE_API float aerobake_ground_wind_load(aerobake_body body, const aerobake_body_state* state, float mass,
                                             const aerobake_wake_options* options, const aerobake_ground* ground);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
