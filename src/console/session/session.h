/* What the console and the REPL both work on: a snippet, the setup that it runs under, its last
 * run, and at most one longer job. Each part has a header of its own, and the functions here are
 * those that need several parts. Nothing here draws, reads keys or waits for the engine. */
#pragma once

#include "console/edit/question.h"
#include "console/hunt/session_hunt.h"
#include "console/jail/dialogue.h"
#include "console/play/play.h"
#include "console/session/insight.h"
#include "console/session/last_page.h"
#include "console/session/live_run.h"
#include "console/session/name_completion.h"
#include "console/session/run_setup.h"
#include "console/session/session_corpus.h"
#include "console/session/session_job.h"
#include "console/session/storage.h"
#include "console/session/target_watch.h"

/* When a change leads to a run. */
struct pacing {
    bool live;              /* the snippet runs whenever the typing pauses */
    uint64_t seen_revision; /* of the document, at the last tick */
    uint64_t seen_changes;  /* of the setup, at the last tick */
    double run_at;          /* these two by clock_ms; 0 if not due */
    double pause_at;        /* when the typing counts as paused */
};

/* Its parts point at each other, so it must stay where it was opened. */
struct session {
    struct engine *engine;     /* for jobs */
    struct engine *run_engine; /* for the run alone, so that it never waits behind a job */
    struct front front;
    bool quitting;

    struct document document;
    struct storage storage;
    struct run_setup setup;
    struct target_watch target_watch;

    struct pacing pacing;
    struct live_run run;
    struct insights insights;
    struct completion completion;
    struct play play;
    struct dialogue dialogue;

    struct session_job job;
    struct session_hunt hunt;
    struct session_corpus corpus;
    struct last_page page;
};

struct session_options {
    struct engine *engine; /* the caller closes all three, after the session */
    struct engine *run_engine;
    struct engine *dialogue_engine;
    struct request request; /* for its policy and its settings */
    const char *profile;    /* the names that gave the policy; NULL for a default */
    const char *rules;
    json_t *input;
    const char *corpus_folder;
    const char *levels_folder;
};

/* The caller sets `front` before anything else is done with it. */
void session_open(struct session *session, const struct session_options *options);
/* Cancels what is running. It says nothing, so flush it first. */
void session_close(struct session *session);
/* Says the first warning from the policy's loading again, for a front that shows one message at a
 * time.
 */
void session_warn_of_policy(struct session *session);

/* Does what a change or the clock has made due. Returns the milliseconds until it should be called
 * again, or -1 if only a change can make anything due. */
int session_tick(struct session *session);

void session_say(struct session *session, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Shows the text as a page, and frees it. */
void session_show(struct session *session, const char *title, struct buf *text, bool late);
/* Shows the text as a page with choices. It frees the text, and takes over the choices. */
void session_offer(struct session *session, const char *title, struct buf *text, bool late,
                   struct choices *choices);

/* The request for the text as it is now, with what its header asks for. The caller frees the
 * snippet. Fails if it is blank. */
bool session_request(struct session *session, struct request *request, struct snippet *snippet,
                     struct error *error);
/* Makes that request for a job, so it also fails if one is going on. */
bool session_job_request(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error);
/* Makes the request for a snippet that the caller has made and will free. */
bool session_request_for(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error);
/* Asks the question under the request's policy and settings: see research/inspect.h. */
struct job *session_inspect(struct session *session, const struct request *request,
                            const struct question *question, json_t **answer);
/* Never 0. */
unsigned session_new_seed(void);
/* Starts the run and its peel, in the place of any that is going on. */
bool session_run(struct session *session, bool lift_rlimit, struct error *error);
/* Whether the run on show is of other text or other settings. */
bool session_is_stale(const struct session *session);
/* Whether that run has points to show: it had every layer on, and no level has its own. */
bool session_earns_tier(const struct session *session);
bool session_is_busy(const struct session *session);
/* Stops the job or, if there is none, the run. False if neither was going on. Insights
 * and completion stop too. */
bool session_stop(struct session *session);
