#include "console/session/session_job.h"

#include <stdlib.h>

#include "console/session/session.h"

bool session_can_start(const struct session *session, struct error *error)
{
    return !session->job.kind ||
           FAIL(error, "%s is still going on: Ctrl-C stops it", session->job.kind->name);
}

void session_end_job(struct session *session, bool done)
{
    struct session_job job = session->job;
    session->job = (struct session_job){0};
    job_cancel(job.job);
    if (job.kind)
        job.kind->conclude(session, job.state, done);
    free(job.state);
    buf_free(&job.progress);
}

static void on_job_done(void *context, const struct error *error)
{
    struct session *session = context;
    session->job.job = NULL;
    if (error)
        session_say(session, TONE_BAD, "%s: %s", session->job.kind->name, error->message);
    session_end_job(session, !error);
}

static void on_job_progress(void *context, const struct job_progress *progress)
{
    struct session_job *job = &((struct session *)context)->job;
    buf_truncate(&job->progress, 0);
    if (progress->text && progress->total <= 1)
        buf_puts(&job->progress, progress->text);
    else
        buf_printf(&job->progress, "%zu of %zu", progress->done, progress->total);
    job->phase = job_phase(job->job);
    job->fraction = progress->total ? (double)progress->done / (double)progress->total : 0;
    if (job->kind->progressed)
        job->kind->progressed(context);
}

bool session_start_job(struct session *session, const struct job_kind *kind, void *state,
                       struct job *job, struct error *error)
{
    bool started = job_started(job, error);
    session->job = (struct session_job){.kind = kind, .job = started ? job : NULL, .state = state};
    if (started)
        job_listen(job, (struct job_listener){on_job_done, on_job_progress, session});
    else
        session_end_job(session, false);
    return started;
}
