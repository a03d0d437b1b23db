/* Work that takes many runs. A session has at most one such job at a time. */
#pragma once

#include "base/buf.h"
#include "engine/job.h"

struct session;

/* What the session does with one kind of job. */
struct job_kind {
    const char *name;
    /* Is given the job's state; shows its outcome if `done`; and frees what it holds. */
    void (*conclude)(struct session *session, void *state, bool done);
    /* Is called whenever the outcome may have grown; or NULL. */
    void (*progressed)(struct session *session);
    bool keeps_best; /* what it has when it is stopped is worth showing */
};

struct session_job {
    const struct job_kind *kind; /* NULL if there is none */
    struct job *job;
    void *state;
    struct buf progress;
    const char *phase; /* that `progress` is of */
    double fraction;   /* that is done; 0 if that is not known */
};

/* Fails if a job is going on. */
bool session_can_start(const struct session *session, struct error *error);
/* Takes over `state`, which is from malloc and holds the job's outcome. Fails if the job has. */
bool session_start_job(struct session *session, const struct job_kind *kind, void *state,
                       struct job *job, struct error *error);
/* Cancels the job, if there is one, and concludes it. */
void session_end_job(struct session *session, bool done);
