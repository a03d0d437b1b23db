/* The run of the snippet in the editor, and the peel behind it. */
#pragma once

#include "research/peel.h"

struct session;

struct live_run {
    struct job *job;          /* while it goes on */
    struct kept_request kept; /* of the last job */
    struct peel coming;       /* that job's outcome */
    struct peel peel;         /* the steps so far; the last run's until the first arrives */
    struct snippet snippet;   /* that `peel` is about */
    uint64_t stamp;           /* the session's, when that run started */
    uint64_t job_stamp;       /* the session's, when `job` started */
    double started_at;
    uint64_t version;     /* grows whenever `peel` or `failure` changes */
    bool finished;        /* `peel` has all its steps */
    struct error failure; /* why Gauntlet could not do its job; empty if it could */
    bool asked;           /* by the user, not by a pause in typing */
    bool shows_steps;     /* as a page, once it is finished */
};

/* Starts the run that a pause in typing calls for. */
void live_run_start(struct session *session);
/* Whether a run is going on, and is of the present text and settings. */
bool live_run_is_current(const struct session *session);
/* Stops the run. Its steps so far stay on show. */
void live_run_cancel(struct session *session);
/* Stops the run, and drops its steps. */
void live_run_clear(struct session *session);
