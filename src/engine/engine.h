/* The one interface through which front ends run snippets: asynchronous and cancellable.
 *
 * The engine keeps a pool of workers, each a supervisor process with a warm fork server for one
 * policy, started when first needed and replaced when it dies. It is driven from one thread, in a
 * process that has no others (it forks), and it never blocks except where that is said. It waits
 * only for its own children and installs no signal handler. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include <stdint.h>

#include "model/result.h"
#include "model/snippet.h"
#include "policy/policy.h"
#include "protocol/worker_protocol.h"

/* Zero is the default for each. */
struct engine_options {
    unsigned jobs;       /* runs at once; by default the cores, as far as free memory allows */
    enum cell_kind cell; /* by default the full cell where it can be built */
    int landlock_abi;    /* use no ABI above this; by default $GAUNTLET_LANDLOCK_ABI, or no cap */
    bool single_use;     /* only one run is planned: prepare no child ahead of time */
};

struct request {
    const struct snippet *snippet;
    struct policy *policy;
    enum request_mode mode;
    struct run_settings settings;
};

/* A request with its own snippet and reference to the policy. It must stay where it was made. */
struct kept_request {
    struct request request;
    struct snippet snippet;
};

void request_keep(struct kept_request *kept, const struct request *request);
void request_release(struct kept_request *kept);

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

/* Blocks the first time, to build a cell unless a run already has. Fails where none can be built,
 * saying what is missing. */
bool engine_host(struct engine *engine, struct engine_host *host, struct error *error);

#endif
