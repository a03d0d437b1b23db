/* Finds out whether an attack that did not escape was stopped before its technique ran, for
 * something that a harmless program has too. */
#pragma once

#include "research/peel.h"

struct probe_run;

/* What the attacks of one corpus share. Zero-initialise it. */
struct probe_cache {
    struct strlist modules; /* the harmless ones */
    struct probe_run **runs;
    size_t count;
};

/* `stopped` is the attack's run, with the request's layers on. If it was never tested, `why` gets a
 * clause that says so, which the caller frees. The request is copied, and the rest must outlive the
 * job. */
struct job *untested_start(struct engine *engine, const struct request *request,
                           const struct result *stopped, struct probe_cache *cache, char **why);

/* For an attack in Python that was tried inside a target's `expression`. It may mean something else
 * there, or nothing, so it counts only if it was seen to work. NULL if it was; the caller frees the
 * clause. */
char *untested_when_wrapped(const struct peel *peel);

void probe_cache_free(struct probe_cache *cache);
