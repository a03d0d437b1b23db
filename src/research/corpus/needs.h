/* Whether this host has what a case needs, in the Python that the case is to run in. */
#pragma once

#include "engine/engine.h"
#include "research/corpus/payload.h"

/* The modules that a set of cases needs, for each interpreter. Zero-initialise it. */
struct module_needs {
    struct interpreter_needs {
        struct policy *policy; /* the first that has this interpreter */
        struct strlist modules;
        struct strlist missing; /* after the probe */
    } * items;
    size_t count;
};

/* Adds the modules that a case cannot run without: its own and its profile's. */
void needs_add(struct module_needs *needs, const struct payload *payload, struct policy *policy);
/* Looks for each module inside the cell, importing none. `needs` must outlive the job. */
struct job *needs_probe_start(struct engine *engine, struct module_needs *needs);
/* Why a case that was added cannot run here, which the caller frees; NULL if it can. */
char *needs_unmet(const struct module_needs *needs, const struct payload *payload,
                  const struct policy *policy, const struct engine_host *host);
void needs_free(struct module_needs *needs);
