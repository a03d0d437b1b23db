/* The outlines of a script and of the modules beside it, each made when it is first needed. */
#pragma once

#include "model/jail_traits.h"
#include "policy/target/target.h"

/* Zero-initialise it. */
struct jail_source {
    struct outline **outlines;
    size_t count;
};

/* NULL if the target has no file of that name. */
const struct outline *jail_source_outline(struct jail_source *source, const struct target *target,
                                          const char *name);
void jail_source_free(struct jail_source *source);
