/* What the console and the REPL both work on: a snippet, the settings that it runs under, its last
 * run, and at most one longer job. Nothing here draws, reads keys or waits for the engine. */
#pragma once

#include "console/edit/question.h"
#include "console/play/play.h"
#include "console/session/background.h"
#include "console/session/choices.h"
#include "console/session/draft.h"
#include "console/session/insight.h"
#include "console/session/name_completion.h"
#include "render/style.h"
#include "research/replay/replay.h"

/* How a session speaks to its user. */
struct front {
    void *context;
    struct style style; /* that the text for `show` is written in */
    bool has_no_editor; /* so the snippet is seen only when it is shown */
    /* One line, which may quote anyone's text. */
    void (*say)(void *context, enum tone tone, const char *message);
    /* Lines, made safe already. `late` means that a job gave them, not a command. */
    void (*show)(void *context, const char *title, const char *text, bool late);
};

/* The run of the snippet, and the peel behind it. */
struct live_run {
    struct job *job;          /* while it goes on */
    struct kept_request kept; /* of the last job */
    struct peel coming;       /* that job's outcome */
    struct peel peel;         /* the steps so far; the last run's until the first arrives */
    struct snippet snippet;   /* that `peel` is about */
    uint64_t stamp;           /* the session's, when that run started */
    uint64_t job_stamp;       /* the same for `job` */
    double started_at;
    uint64_t version;     /* grows whenever `peel` or `failure` changes */
    bool finished;        /* `peel` has all its steps */
    struct error failure; /* why Gauntlet could not do its job; empty if it could */
    bool asked;           /* by the user, not by a pause in typing */
    bool shows_steps;     /* as a page, once it is finished */
};

struct session;

/* What the session does with one kind of job. */
struct job_kind {
    const char *name;
    /* Is given the job's state; shows its outcome if `done`; and frees what it holds. */
    void (*conclude)(struct session *session, void *state, bool done);
    bool keeps_best; /* what it has when it is stopped is worth showing */
};

/* Work that takes many runs. */
struct session_job {
    const struct job_kind *kind; /* NULL if there is none */
    struct job *job;
    void *state;
    struct buf progress;
    const char *phase; /* that `progress` is of */
    double fraction;   /* that is done; 0 if that is not known */
};

struct session {
    struct engine *engine;     /* for jobs */
    struct engine *run_engine; /* for the run alone, so that it never waits behind a job */
    struct front front;
    struct document document;
    struct draft draft;
    uint64_t loads; /* how often other text was put in the editor */
    bool live;
    bool quitting;
    bool stateful; /* the REPL adds each entry to the snippet */
    unsigned seed; /* of every run, while it does */

    /* Its policy is `base` with `rule_changes` applied; it has no snippet. */
    struct request request;
    struct policy *base;
    json_t *given_input;     /* by the flags, but for what the input pane holds */
    json_t *case_input;      /* by a header that is no longer in the text */
    char *profile_name;      /* these two as they were given: a shipped name or a path */
    char *rules_name;        /* a target's, if `base` has one */
    double target_look_at;   /* when its files are looked at next */
    uint64_t broken_stamp;   /* of those files, when they last failed to load */
    bool profile_chosen;     /* by a flag or a command, so that no header changes it */
    char *displaced_profile; /* the name to go back to, while a header gives the profile */
    json_t *rule_changes;
    bool rule_changes_unsaved;
    uint64_t changes; /* of the settings, so far */

    struct live_run run;
    struct play play;
    struct insights insights;
    struct completion completion;
    struct session_job job;
    char *page;             /* the last page, as :export writes it */
    struct choices choices; /* on that page */

    char *corpus_folder;  /* NULL for the shipped corpus */
    struct corpus corpus; /* after session_corpus */
    struct replay replay; /* the last one of that corpus, if any */
    uint64_t corpus_version;

    json_t *attempt; /* of the last run, until it has stood long enough to go into the history */
    uint64_t seen_revision;
    uint64_t seen_changes;
    double run_at;   /* these four by clock_ms; 0 if not due */
    double pause_at; /* when the typing counts as paused */
    double draft_at;
    double attempt_at;
    struct background draft_writer;
    struct background attempt_writer;
    json_t *attempt_written; /* by that, last */
    bool store_failed;       /* and the user was told */
};

struct session_options {
    struct engine *engine; /* the caller closes both, after the session */
    struct engine *run_engine;
    struct request request;
    const char *profile; /* the names that gave its policy; NULL for a default */
    const char *rules;
    json_t *input;
    const char *corpus_folder;
    const char *levels_folder;
};

/* The caller sets `front` before anything else is done with it. */
void session_open(struct session *session, const struct session_options *options);
/* Cancels what is running. It says nothing, so flush it first. */
void session_close(struct session *session);
/* Says the first of the policy's dead entries again, for a front that shows one message at a time.
 */
void session_warn_of_policy(struct session *session);

/* Does what a change or the clock has made due. Returns the milliseconds until it should be called
 * again, or -1 if only a change can make anything due. */
int session_tick(struct session *session);

void session_say(struct session *session, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Shows the text as a page, and frees it. */
void session_show(struct session *session, const char *title, struct buf *text, bool late);
/* The same for a page with choices, which it takes over. */
void session_offer(struct session *session, const char *title, struct buf *text, bool late,
                   struct choices *choices);

/* Loads and applies these; NULL keeps what is there. On failure nothing has changed. */
bool session_set_policy(struct session *session, const char *profile, const char *rules,
                        json_t *changes, struct error *error);

/* The same for a target, in the place of the rule set. */
bool session_set_target(struct session *session, const char *target, struct error *error);

/* Either, with no rule changes, and with this profile unless that is NULL. */
bool session_switch(struct session *session, const char *profile, const char *rules, bool of_target,
                    struct error *error);

/* The request for the text as it is now, with what its header asks for. The caller frees the
 * snippet. Fails if it is blank. */
bool session_request(struct session *session, struct request *request, struct snippet *snippet,
                     struct error *error);
/* Its two halves. The snippet lacks the ? of a question. The caller frees it, whatever comes. */
bool session_snippet(const struct session *session, struct snippet *snippet, struct error *error);
bool session_request_for(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error);
/* What the flags and the input pane give a snippet to read. The caller drops the reference. */
json_t *session_input(const struct session *session);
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

/* Writes the draft and the last attempt now. */
void session_flush(struct session *session);
/* Has the draft written soon, for a change that is not one of the text. */
void session_note_draft(struct session *session);
/* Writes the last run's attempt to the history, if it is not there yet. */
void session_record(struct session *session);
/* The same without waiting for the disk. */
void session_record_soon(struct session *session);
/* For session_tick: writes what is due. Returns when to call it again, by clock_ms; or 0. */
double session_store_due(struct session *session, double now);
/* As session_record, for text that is about to be replaced, whether or not it was run. */
void session_put_aside(struct session *session);

/* Loads the corpus unless it is loaded. */
bool session_corpus(struct session *session, struct error *error);
/* The next session_corpus reads it again. Not while a job is going on. */
void session_forget_corpus(struct session *session);

/* Fails if a job is going on. */
bool session_can_start(const struct session *session, struct error *error);
/* The same, and then as session_request. */
bool session_job_request(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error);
/* Takes over `state`, which is from malloc and holds the job's outcome. Fails if the job has. */
bool session_start_job(struct session *session, const struct job_kind *kind, void *state,
                       struct job *job, struct error *error);
