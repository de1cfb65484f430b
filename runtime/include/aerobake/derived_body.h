/* derived_body.hpp in C99. That header states the contracts, and aerobake.h the conventions. */
#ifndef AEROBAKE_DERIVED_BODY_H
#define AEROBAKE_DERIVED_BODY_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */
#include "aerobake/aerobake.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct aerobake_part {
  aerobake_body body;
  aerobake_vec3 position;
  aerobake_quat rotation;
  aerobake_vec3 stretch;
} aerobake_part;

/* At the compound's zero, neither turned nor stretched. */
AEROBAKE_API aerobake_part aerobake_make_part(aerobake_body body);

typedef struct aerobake_derived_body aerobake_derived_body;

/* `allocator` may be null. Returns null if memory runs out. */
AEROBAKE_API aerobake_derived_body* aerobake_derived_body_create(const aerobake_allocator* allocator);
/* `derived` may be null. */
AEROBAKE_API void aerobake_derived_body_destroy(aerobake_derived_body* derived);
AEROBAKE_API aerobake_status aerobake_derived_body_make_stretched(aerobake_derived_body* derived, aerobake_body body,
                                                                  aerobake_vec3 stretch);
AEROBAKE_API aerobake_status aerobake_derived_body_make_compound(aerobake_derived_body* derived,
                                                                 const aerobake_part* parts, size_t count);
AEROBAKE_API aerobake_body aerobake_derived_body_body(const aerobake_derived_body* derived);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
