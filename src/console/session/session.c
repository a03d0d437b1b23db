#include "console/session/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "console/session/live_run.h"
#include "console/session/rule_changes.h"
#include "console/session/target_watch.h"
#include "policy/dead_entries.h"

#define TYPING_PAUSE_MS 150

static void warn_of_dead_entry(void *session, const char *message)
{
    session_say(session, TONE_WARN, "Warning: %s", message);
}

void session_warn_of_policy(struct session *session)
{
    if (session->base->dead.count)
        warn_of_dead_entry(session, session->base->dead.items[0]);
}

/* Bytes that are not text stay as they were given. */
static void move_input_to_pane(struct session *session)
{
    const json_t *given = json_object_get(session->given_input, "stdin");
    const char *bytes = json_string_value(given);
    size_t len = json_string_length(given);
    if (!len || strlen(bytes) != len || utf8_valid_prefix(bytes, len) != len ||
        !editor_set(&session->document.input, bytes, IGNORE_ERROR))
        return;
    editor_forget_changes(&session->document.input);
    json_t *rest = json_copy(session->given_input);
    json_object_del(rest, "stdin");
    json_decref(session->given_input);
    session->given_input = json_object_size(rest) ? json_incref(rest) : NULL;
    json_decref(rest);
}

void session_open(struct session *session, const struct session_options *options)
{
    const char *profile = policy_named_profile(options->profile);
    *session = (struct session){
        .engine = options->engine,
        .run_engine = options->run_engine,
        .request = options->request,
        .base = policy_retain(options->request.policy),
        .profile_name = xstrdup(profile ? profile : POLICY_DEFAULT_PROFILE),
        .rules_name = xstrdup(options->rules ? options->rules : POLICY_DEFAULT_RULES),
        .profile_chosen = options->profile,
        .given_input = json_incref(options->input),
        .rule_changes = json_object(),
        .changes = 1,
        .play.folder = xstrdup_or_null(options->levels_folder),
        .corpus_folder = xstrdup_or_null(options->corpus_folder),
    };
    policy_retain(session->request.policy);
    move_input_to_pane(session);
    dead_entries_listen(warn_of_dead_entry, session);
}

void session_say(struct session *session, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *message = xvasprintf(format, args);
    va_end(args);
    session->front.say(session->front.context, tone, message);
    free(message);
}

void session_show(struct session *session, const char *title, struct buf *text, bool late)
{
    session_offer(session, title, text, late, &(struct choices){0});
}

void session_offer(struct session *session, const char *title, struct buf *text, bool late,
                   struct choices *choices)
{
    choices_free(&session->choices);
    session->choices = *choices;
    struct buf plain = {0};
    for (const char *at = buf_text(text); *at;) {
        size_t len = strcspn(at, "\033");
        buf_add(&plain, at, len);
        at += len + strcspn(at + len, "m");
        at += *at != '\0';
    }
    free(session->page);
    session->page = buf_take(&plain);
    session->front.show(session->front.context, title, buf_text(text), late);
    buf_free(text);
}

static void notice_changes(struct session *session, double now)
{
    bool edited = session->seen_revision != document_revision(&session->document);
    if (!edited && session->seen_changes == session->changes)
        return;
    session->seen_revision = document_revision(&session->document);
    session->pause_at = edited ? now + TYPING_PAUSE_MS : session->pause_at;
    session->seen_changes = session->changes;
    session_note_draft(session);
    if (live_run_is_current(session))
        return;
    live_run_cancel(session);
    session->run_at = session->live ? now + (edited ? TYPING_PAUSE_MS : 0) : 0;
    /* What was on the screen only between two keystrokes is no attempt. */
    if (edited && !session->run.asked) {
        json_decref(session->attempt);
        session->attempt = NULL;
    }
    session_record_soon(session);
    if (document_is_blank(&session->document))
        live_run_clear(session);
}

int session_tick(struct session *session)
{
    double now = clock_ms();
    double look_at = target_watch_tick(session, now);
    notice_changes(session, now);
    double store_at = session_store_due(session, now);
    if (session->run_at && session->run_at <= now)
        live_run_start(session);
    if (session->pause_at <= now)
        session->pause_at = 0;
    insights_tick(session);
    play_judge(session);

    const double times[] = {session->run_at, session->pause_at, store_at, look_at};
    double next = INFINITY;
    for (size_t i = 0; i < ARRAY_LEN(times); i++)
        next = times[i] ? fmin(next, times[i]) : next;
    return isinf(next) ? -1 : (int)ceil(next - now);
}

static struct policy *with_changes(struct policy *base, const json_t *changes, struct error *error)
{
    struct buf yaml = {0};
    rule_changes_format(&yaml, changes, base);
    struct policy *policy =
        yaml.len ? policy_amend(base, "the change", yaml.data, error) : policy_retain(base);
    buf_free(&yaml);
    return policy;
}

/* Takes over `base`, which may be NULL. */
static bool adopt_policy(struct session *session, struct policy *base, const char *profile,
                         const char *rules, json_t *changes, struct error *error)
{
    struct policy *policy =
        base ? with_changes(base, changes ? changes : session->rule_changes, error) : NULL;
    if (!policy) {
        policy_release(base);
        return false;
    }
    policy_release(session->base);
    policy_release(session->request.policy);
    session->base = base;
    session->request.policy = policy;
    xreplace(&session->profile_name, profile ? profile : session->profile_name);
    if (profile)
        xreplace(&session->displaced_profile, NULL);
    xreplace(&session->rules_name, rules ? rules : session->rules_name);
    if (changes) {
        json_decref(session->rule_changes);
        session->rule_changes = json_incref(changes);
    }
    session->rule_changes_unsaved = policy != base && (changes || session->rule_changes_unsaved);
    session->changes++;
    return true;
}

bool session_set_policy(struct session *session, const char *profile, const char *rules,
                        json_t *changes, struct error *error)
{
    const char *given = profile ? profile : rules;
    if (given && strchr(given, '/') && !file_check_regular(given, error))
        return false;
    bool keeps_target = !rules && session->base->rules.target;
    struct policy *base = given ? (keeps_target ? policy_load_target : policy_load)(
                                      profile ? profile : session->profile_name,
                                      rules ? rules : session->rules_name, error)
                                : policy_retain(session->base);
    return adopt_policy(session, base, profile, rules, changes, error);
}

bool session_switch(struct session *session, const char *profile, const char *rules, bool of_target,
                    struct error *error)
{
    if (session->request.policy != session->base)
        return FAIL(error, "rule changes are on trial: :save-rules FILE and :revert first");
    json_t *no_changes = json_object();
    struct policy *base = (of_target ? policy_load_target : policy_load)(
        profile ? profile : session->profile_name, rules, error);
    bool ok = adopt_policy(session, base, profile, rules, no_changes, error);
    json_decref(no_changes);
    return ok;
}

bool session_set_target(struct session *session, const char *target, struct error *error)
{
    return session_switch(session, NULL, target, true, error);
}

bool session_corpus(struct session *session, struct error *error)
{
    if (session->corpus.count > 0)
        return true;
    struct strlist paths = {&session->corpus_folder, session->corpus_folder ? 1 : 0};
    session->corpus_version++;
    if (corpus_load(&session->corpus, &paths, error))
        return true;
    corpus_free(&session->corpus);
    return false;
}

void session_forget_corpus(struct session *session)
{
    replay_free(&session->replay);
    corpus_free(&session->corpus);
    session->corpus_version++;
}

bool session_can_start(const struct session *session, struct error *error)
{
    return !session->job.kind ||
           FAIL(error, "%s is still going on: Ctrl-C stops it", session->job.kind->name);
}

bool session_job_request(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error)
{
    return session_can_start(session, error) && session_request(session, request, snippet, error);
}

static void end_job(struct session *session, bool done)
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
    end_job(session, !error);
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
}

bool session_start_job(struct session *session, const struct job_kind *kind, void *state,
                       struct job *job, struct error *error)
{
    bool started = job_started(job, error);
    session->job = (struct session_job){.kind = kind, .job = started ? job : NULL, .state = state};
    if (started)
        job_listen(job, (struct job_listener){on_job_done, on_job_progress, session});
    else
        end_job(session, false);
    return started;
}

bool session_is_busy(const struct session *session)
{
    return session->job.kind || session->run.job;
}

bool session_stop(struct session *session)
{
    const struct job_kind *kind = session->job.kind;
    insights_cancel(session);
    completion_cancel(&session->completion);
    if (!session_is_busy(session))
        return false;
    if (kind)
        end_job(session, kind->keeps_best);
    else
        live_run_cancel(session);
    if (!kind || !kind->keeps_best)
        session_say(session, TONE_WARN, "Stopped %s.", kind ? kind->name : "the run");
    return true;
}

void session_close(struct session *session)
{
    dead_entries_listen(NULL, NULL);
    end_job(session, false);
    live_run_clear(session);
    insights_free(session);
    play_free(&session->play);
    completion_cancel(&session->completion);
    choices_free(&session->choices);
    json_decref(session->attempt);
    json_decref(session->attempt_written);
    draft_close(&session->draft);
    session_forget_corpus(session);
    document_free(&session->document);
    policy_release(session->base);
    policy_release(session->request.policy);
    json_decref(session->given_input);
    json_decref(session->case_input);
    json_decref(session->rule_changes);
    free(session->profile_name);
    free(session->displaced_profile);
    free(session->rules_name);
    free(session->corpus_folder);
    free(session->page);
}
