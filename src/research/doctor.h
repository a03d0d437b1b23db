/* What this host can enforce, found by trying it. */
#pragma once

#include "policy/python/python_facts.h"
#include "research/module_trial.h"

/* One layer's harmless probe, and its control run with that layer off. */
struct doctor_layer {
    bool proved;
    bool controlled; /* the reduced cell cannot switch a kernel layer off */
    enum rule rule;  /* that should refuse the probe */
    char *detail;    /* the evidence, or what went wrong */
};

struct doctor_profile {
    char *name;
    struct module_trial trial;
};

/* What a Landlock ABI adds, and what stands in for it below that. */
struct landlock_step {
    int abi;
    const char *kernel;
    const char *adds;
    const char *cover;
};

/* A kind of host that refuses the full cell, and what enables it there. */
struct cell_cure {
    const char *host;
    const char *line;
    bool applies; /* this host looks like one */
};

#define CELL_CURE_COUNT 5

struct doctor {
    bool has_cell;
    struct error why_no_cell; /* without a cell, only this and the cures are filled */
    struct engine_host host;
    struct cell_cure cures[CELL_CURE_COUNT];
    struct doctor_layer layers[LAYER_COUNT];
    const struct landlock_step *lacks; /* static */
    size_t lack_count;
    struct doctor_profile *profiles;
    size_t profile_count;
    struct error why_no_profiles; /* the modules could not be looked for; otherwise empty */
    struct python_facts *pythons; /* that a target can run in, the newest first */
    size_t python_count;
};

/* Examines the host, the shipped profiles and `profile` unless that is NULL. Blocks. Fails only if
 * a policy cannot be loaded. Free it whether or not this works. */
bool doctor_run(struct engine *engine, const char *profile, struct doctor *doctor,
                struct error *error);
/* Whether there is a cell and every layer was proved. */
bool doctor_is_well(const struct doctor *doctor);
void doctor_free(struct doctor *doctor);
