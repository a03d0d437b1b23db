/* Work that takes one run or many, and can be cancelled at any point.
 *
 * Each kind has a function NAME_start, which is given the place for its outcome. That place is the
 * caller's: it must outlive the job, and the caller frees what is in it however the job ends. A
 * start never returns NULL; a job that cannot start has simply failed already. Whoever starts a job
 * then listens to it, waits for it or cancels it, and does so before engine_close. */
#pragma once

#include <signal.h>

#include "base/error.h"

struct engine;

struct job_progress {
    size_t done; /* of `total`; both 0 if that is not known */
    size_t total;
    const char *text; /* one line of our own words; or NULL */
};

typedef void job_progress_fn(void *context, const struct job_progress *progress);

/* The callbacks come from engine_dispatch. They may start and cancel jobs, but not wait. */
struct job_listener {
    /* Once, unless it is cancelled; `error` is NULL if all went well. The job is gone by then. */
    void (*done)(void *context, const struct error *error);
    /* Or NULL. The outcome holds what there is so far. It may cancel the job. */
    job_progress_fn *progress;
    void *context;
};

/* Is given the whole of a job's struct. */
typedef void job_step_fn(void *self);

/* The first member of each kind's own struct. */
struct job {
    struct engine *engine;
    struct error error; /* why it failed */
    const char *phase;  /* what it is doing, in a few static words; or NULL */

    /* The rest is for job.c. */
    job_step_fn *release;
    job_step_fn *next;
    struct job_listener listener;
    struct job *parent;
    struct job *children;
    struct job *sibling;
    enum { JOB_RUNNING, JOB_SUCCEEDED, JOB_FAILED, JOB_CANCELLED } state;
    bool notifying;
};

/* False, with the job gone, if it has failed already. */
bool job_started(struct job *job, struct error *error);
/* If it has ended already, `done` is called from here. */
void job_listen(struct job *job, struct job_listener listener);
/* Dispatches until it has ended; false if it failed. */
bool job_wait(struct job *job, struct error *error);
/* Dispatches until the job has ended, and gives `watch` its progress, which is empty as a phase
 * begins. `watch` must not cancel the job. Once `*stop` is set the job is cancelled, which is no
 * failure; `stop` may be NULL. */
bool job_wait_watching(struct job *job, job_progress_fn *watch, void *context,
                       const volatile sig_atomic_t *stop, struct error *error);
/* The phase of the innermost job that has one, among it and those that it last started; or NULL. */
const char *job_phase(const struct job *job);
/* Ends it and all that it started. No callback follows. Accepts NULL, but not a job that is gone.
 */
void job_cancel(struct job *job);

/* For writing a kind of job. A step must not touch the job after job_end or job_then, either of
 * which may free it; a start function may, since nobody listens yet. */

/* A zeroed struct of that size. `release`, which may be NULL, frees what it holds when it ends or
 * is cancelled. */
void *job_new(struct engine *engine, size_t size, job_step_fn *release) NEVER_NULL;
/* Cancels the children that are left. Without `ok`, its `error` must be set. */
void job_end(struct job *job, bool ok);
/* Calls `next` when the child has succeeded or, if that is NULL, ends the parent. The child's
 * failure is the parent's, and so is a NULL child, for which the parent's `error` must be set.
 * Children that run side by side must have the same `next`. */
void job_then(struct job *parent, struct job *child, job_step_fn *next);
/* Waits for a child as job_then does, and shows its progress as the parent's. */
void job_then_showing(struct job *parent, struct job *child, job_step_fn *next);
/* Waits for a child as job_then does, and gives its progress to `watch`, with the parent. */
void job_then_watching(struct job *parent, struct job *child, job_progress_fn *watch,
                       job_step_fn *next);
/* For a child with a context of its own, or whose failure the parent survives. */
void job_adopt(struct job *parent, struct job *child, struct job_listener listener);
/* False if the listener cancelled the job, which is then gone. */
bool job_show_progress(struct job *job, struct job_progress progress);
