/* The one interface through which front ends run snippets: asynchronous and cancellable.
 *
 * The engine keeps a pool of workers, each a supervisor process with a warm fork server for one
 * policy, started when first needed and replaced when it dies or is stuck. It is driven from one
 * thread, in a process that has no others (it forks), and it never blocks except where that is
 * said. It waits only for its own children and installs no signal handler. */
#pragma once

#include <stdint.h>

#include "engine/job.h"
#include "model/result.h"
#include "model/snippet.h"
#include "policy/policy.h"
#include "protocol/worker_protocol.h"

/* Zero is the default for each. */
struct engine_options {
    unsigned jobs;        /* runs at once; by default the cores, as far as free memory allows */
    enum cell_kind cell;  /* by default the full cell where it can be built */
    int landlock_abi;     /* use no ABI above this; by default $GAUNTLET_LANDLOCK_ABI, or no cap */
    struct strlist sites; /* from site_add; the list must outlive the engine */
    bool single_use;      /* only one run is planned: prepare no child ahead of time */
};

struct request {
    const struct snippet *snippet;
    struct policy *policy;
    enum request_mode mode;
    struct run_settings settings;
    const char *question; /* for the modes that take one, within QUESTION_LIMIT; or NULL */
    /* For a piped run of a script: pipes for its three standard streams, in the place of the
     * snippet. They stay open until the job has ended. Its timeout is not capped by the profile. */
    const int *piped_streams;
    /* Its job shows progress once the run has started, and whenever there is more evidence. The
     * result then holds the verdict so far. */
    bool wants_interim;
    /* It is expected to run until its time is up. Unless `jobs` was given, several such runs share
     * a core, while no other run is going on. */
    bool outlasts_clock;
};

/* A request with its own snippet and reference to the policy. It must stay where it was made. */
struct kept_request {
    struct request request;
    struct snippet snippet;
    char *question;
};

void request_keep(struct kept_request *kept, const struct request *request);
void request_release(struct kept_request *kept);

struct engine *engine_open(const struct engine_options *options, struct error *error);
/* Cancels what is left, and waits until every process is gone. Accepts NULL. */
void engine_close(struct engine *engine);

/* Queues one run. The request is copied. Runs start in the order queued. The job fails only if
 * Gauntlet could not do its own part (status 2). */
struct job *job_run(struct engine *engine, const struct request *request, struct result *result);
/* Ends at the next dispatch. Long work pauses between its parts, so that no key waits for it. */
struct job *job_pause(struct engine *engine);

/* For a front end's own poll loop: engine_dispatch has work when the descriptor is readable, and
 * when the timeout has passed, unless that is -1. */
int engine_fd(const struct engine *engine);
int engine_timeout_ms(const struct engine *engine);
/* Ends the jobs of finished runs. Waits up to `timeout_ms` (-1: without limit) for something
 * to happen, and may return sooner, as after a signal. */
void engine_dispatch(struct engine *engine, int timeout_ms);
/* Runs that are queued or under way. */
size_t engine_pending(const struct engine *engine);
unsigned engine_jobs(const struct engine *engine);
size_t engine_site_count(const struct engine *engine);
/* The default profile and rule set, loaded once. The engine lends it. */
struct policy *engine_default_policy(struct engine *engine, struct error *error);

/* Blocks the first time, to build a cell unless a run already has. Fails where none can be built,
 * saying what is missing. */
bool engine_host(struct engine *engine, struct engine_host *host, struct error *error);
