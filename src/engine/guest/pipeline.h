/* In a confined child: parses the snippet, checks its tree, and executes that very tree. */
#ifndef ENGINE_GUEST_PIPELINE_H
#define ENGINE_GUEST_PIPELINE_H

#include "engine/guest/guest.h"

_Noreturn void pipeline_run(const struct guest *guest, const struct confinement *confinement,
                            const struct job *job);

#endif
