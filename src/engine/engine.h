/* The one interface through which front ends run snippets: asynchronous and cancellable.
 *
 * The engine keeps a pool of workers, each a supervisor process with a warm fork server for one
 * policy, started when first needed and replaced when it dies. It is driven from one thread, in a
 * process that has no others (it forks), and it never blocks except where that is said. It waits
 * only for its own children and installs no signal handler. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include <stdint.h>

#include "engine/result.h"
#include "engine/snippet.h"
#include "policy/policy.h"

#define ENGINE_DEFAULT_TIMEOUT 10.0

/* Zero is the default for each. */
struct engine_options {
    unsigned jobs;       /* runs at once; by default the cores, as far as free memory allows */
    enum cell_kind cell; /* by default the full cell where it can be built */
    int landlock_abi;    /* use no ABI above this; by default $GAUNTLET_LANDLOCK_ABI, or no cap */
    bool single_use;     /* only one run is planned: prepare no child ahead of time */
};

enum request_mode {
    MODE_RUN,
    MODE_CHECK,   /* the ast layer alone; nothing is executed */
    MODE_OUTLINE, /* parses the snippet; the result's `answer` describes its tree */
    MODE_REACH,   /* searches the objects that the policy exposes; `answer` lists the routes */
};

struct request {
    const struct snippet *snippet;
    struct policy *policy;
    enum request_mode mode;
    unsigned off;     /* layers switched off */
    unsigned observe; /* layers that report but let through; of LAYERS_OBSERVABLE */
    double timeout;   /* seconds; 0 is the default; capped by the profile's timeout_max */
    bool cold;
};

/* Called from engine_dispatch with one of the two, the other NULL. An error means that Gauntlet
 * could not do its job (status 2). The result is freed on return: to keep it, copy the struct and
 * zero the original. The callback may submit and cancel, but not dispatch or close. */
typedef void engine_done_fn(void *context, struct result *result, const struct error *error);

struct engine;

struct engine *engine_open(const struct engine_options *options, struct error *error);
/* Cancels what is left, and waits until every process is gone. Accepts NULL. */
void engine_close(struct engine *engine);

/* Queues a run and returns its id, never 0. The request is copied, and its policy retained. Runs
 * start in the order submitted. `done` is called once, unless the run is cancelled. */
uint64_t engine_submit(struct engine *engine, const struct request *request, engine_done_fn *done,
                       void *context);
/* Ends a queued or running run; its callback will not be called. Ignores a finished id, and 0. */
void engine_cancel(struct engine *engine, uint64_t id);

/* Readable whenever engine_dispatch has work: for a front end's own poll loop. */
int engine_fd(const struct engine *engine);
/* Calls the callbacks of finished runs. Waits up to `timeout_ms` (-1: without limit) for something
 * to happen, and may return sooner, as after a signal. */
void engine_dispatch(struct engine *engine, int timeout_ms);
/* Runs whose callback is still to come. */
size_t engine_pending(const struct engine *engine);
unsigned engine_jobs(const struct engine *engine);

/* Submits one run and blocks until it is done. The caller frees the result. */
bool engine_run(struct engine *engine, const struct request *request, struct result *result,
                struct error *error);

/* What this host gives the engine. */
struct engine_host {
    enum cell_kind cell;
    struct error why_reduced; /* why the full cell is not in use; empty if it is */
    int landlock_abi;         /* in use, after any cap; 0 if the kernel has none */
};

/* Blocks the first time, to build a cell unless a run already has. Fails where none can be built,
 * saying what is missing. */
bool engine_host(struct engine *engine, struct engine_host *host, struct error *error);

#endif
