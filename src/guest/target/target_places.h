/* Puts a target's files where its runs are to find them: see policy/target/target_mounts.h. */
#pragma once

#include "guest/server/guest_defence.h"

/* In the child, once its own mounts are made. It ends in the target's working folder. */
bool target_places_make(const struct target *target, struct error *error);
/* The same, as the `furnish` of a target that needs nothing else. */
bool target_furnish(const struct guest *guest, const struct confinement *confinement,
                    struct error *error);
