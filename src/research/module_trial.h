/* Imports a profile's modules in the cell, each in a run of its own, to see that they work. */
#pragma once

#include "engine/engine.h"

/* Zero-initialise it. */
struct module_trial {
    struct strlist missing; /* modules that cannot be imported, in the profile's order */
    struct strlist reasons; /* for each: "" if it is not installed, or else the error */
};

/* `working` has the modules that need no trial, and gains those that pass. It may block once, as
 * engine_host does. */
struct job *module_trial_start(struct engine *engine, const struct profile *profile,
                               struct strlist *working, struct module_trial *trial);
/* Each missing module, with why. */
json_t *module_trial_to_json(const struct module_trial *trial);
void module_trial_free(struct module_trial *trial);
