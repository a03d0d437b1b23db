#include "engine/job.h"

#include <stdlib.h>

#include "engine/engine.h"

/* How late `stop` is seen, should a signal set it just before the wait. */
#define STOP_CHECK_MS 100

void *job_new(struct engine *engine, size_t size, job_step_fn *release)
{
    struct job *job = xcalloc(1, size);
    job->engine = engine;
    job->release = release;
    return job;
}

/* Children first, since their outcomes lie in what `release` frees. */
static void wind_up(struct job *job)
{
    if (job->state != JOB_RUNNING)
        return;
    for (struct job *child; (child = job->children); job_cancel(child)) {
        job->children = child->sibling;
        child->parent = NULL;
    }
    if (job->release)
        job->release(job);
}

void job_cancel(struct job *job)
{
    if (!job)
        return;
    wind_up(job);
    struct job **link = job->parent ? &job->parent->children : NULL;
    while (link && *link != job)
        link = &(*link)->sibling;
    if (link)
        *link = job->sibling;
    job->state = JOB_CANCELLED;
    if (!job->notifying)
        free(job);
}

static void tell_if_ended(struct job *job)
{
    struct job_listener listener = job->listener;
    if (!listener.done || job->state == JOB_RUNNING)
        return;
    struct error error = job->error;
    bool failed = job->state == JOB_FAILED;
    job_cancel(job);
    listener.done(listener.context, failed ? &error : NULL);
}

void job_end(struct job *job, bool ok)
{
    wind_up(job);
    job->state = ok ? JOB_SUCCEEDED : JOB_FAILED;
    tell_if_ended(job);
}

bool job_started(struct job *job, struct error *error)
{
    if (job->state != JOB_FAILED)
        return true;
    *error = job->error;
    job_cancel(job);
    return false;
}

void job_listen(struct job *job, struct job_listener listener)
{
    job->listener = listener;
    tell_if_ended(job);
}

void job_adopt(struct job *parent, struct job *child, struct job_listener listener)
{
    child->parent = parent;
    child->sibling = parent->children;
    parent->children = child;
    job_listen(child, listener);
}

bool job_show_progress(struct job *job, struct job_progress progress)
{
    job->notifying = true;
    if (job->listener.progress)
        job->listener.progress(job->listener.context, &progress);
    job->notifying = false;
    if (job->state != JOB_CANCELLED)
        return true;
    free(job);
    return false;
}

static void take_next_step(void *context, const struct error *error)
{
    struct job *job = context;
    if (error)
        job->error = *error;
    if (error || !job->next)
        job_end(job, !error);
    else
        job->next(job);
}

static void pass_progress_on(void *context, const struct job_progress *progress)
{
    job_show_progress(context, *progress);
}

void job_then_watching(struct job *parent, struct job *child, job_progress_fn *watch,
                       job_step_fn *next)
{
    parent->next = next;
    if (child)
        job_adopt(parent, child, (struct job_listener){take_next_step, watch, parent});
    else
        job_end(parent, false);
}

void job_then(struct job *parent, struct job *child, job_step_fn *next)
{
    job_then_watching(parent, child, NULL, next);
}

void job_then_showing(struct job *parent, struct job *child, job_step_fn *next)
{
    job_then_watching(parent, child, pass_progress_on, next);
}

const char *job_phase(const struct job *job)
{
    const char *phase = NULL;
    for (; job; job = job->children)
        phase = job->phase ? job->phase : phase;
    return phase;
}

/* With no `done` to call, a job that has ended stays for us to look at. */
bool job_wait_watching(struct job *job, job_progress_fn *watch, void *context,
                       const volatile sig_atomic_t *stop, struct error *error)
{
    job->listener = (struct job_listener){.progress = watch, .context = context};
    for (const char *phase = NULL; job->state == JOB_RUNNING && !(stop && *stop);) {
        if (watch && phase != job_phase(job))
            watch(context, &(struct job_progress){0});
        phase = job_phase(job);
        engine_dispatch(job->engine, stop ? STOP_CHECK_MS : -1);
    }
    if (!job_started(job, error))
        return false;
    job_cancel(job);
    return true;
}

bool job_wait(struct job *job, struct error *error)
{
    return job_wait_watching(job, NULL, NULL, NULL, error);
}
