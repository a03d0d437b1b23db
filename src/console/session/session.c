#include "console/session/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "console/session/attempts.h"
#include "console/session/run.h"
#include "console/session/trial.h"

#define TYPING_PAUSE_MS 150
#define DRAFT_DELAY_MS 200

void session_open(struct session *session, const struct session_options *options)
{
    const char *profile = options->profile ? options->profile : getenv("SANDBOX_PROFILE");
    *session = (struct session){
        .engine = options->engine,
        .run_engine = options->run_engine,
        .settings = options->settings,
        .base = policy_retain(options->settings.policy),
        .profile_name = xstrdup(profile && *profile ? profile : POLICY_DEFAULT_PROFILE),
        .rules_name = xstrdup(options->rules ? options->rules : POLICY_DEFAULT_RULES),
        .trial = json_object(),
        .changes = 1,
        .corpus_folder = options->corpus_folder ? xstrdup(options->corpus_folder) : NULL,
    };
    policy_retain(session->settings.policy);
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

/* Once is enough: the next keystroke would fail in the same way. */
static void check_stored(struct session *session, bool ok, const struct error *error)
{
    if (!ok && !session->store_failed)
        session_say(session, TONE_WARN, "Drafts and history are not kept: %s", error->message);
    session->store_failed |= !ok;
}

void session_record(struct session *session)
{
    struct error error;
    if (session->attempt)
        check_stored(session, attempts_add(session->attempt, &error), &error);
    session->attempt = NULL;
    session->attempt_at = 0;
}

void session_put_aside(struct session *session)
{
    const struct document *document = &session->document;
    session_record(session);
    if (!document_is_blank(document) && document_is_modified(document))
        session->attempt = attempt_new(document_text(document), NULL);
    session_record(session);
}

static void save_draft(struct session *session)
{
    struct error error;
    check_stored(session, draft_save(&session->draft, &session->document, &error), &error);
    session->draft_at = 0;
}

void session_flush(struct session *session)
{
    session_record(session);
    save_draft(session);
}

void session_note_draft(struct session *session)
{
    /* A large text takes long enough to write that it is written less often. */
    size_t delay = DRAFT_DELAY_MS + session->document.editor.text.len / KIB;
    if (!session->draft_at)
        session->draft_at = clock_ms() + (double)delay;
}

static void notice_changes(struct session *session, double now)
{
    bool edited = session->seen_revision != session->document.editor.revision;
    if (!edited && session->seen_changes == session->changes)
        return;
    session->seen_revision = session->document.editor.revision;
    session->seen_changes = session->changes;
    session_note_draft(session);
    if (run_is_current(session))
        return;
    run_cancel(session);
    session->run_at = session->live ? now + (edited ? TYPING_PAUSE_MS : 0) : 0;
    /* What was on the screen only between two keystrokes is no attempt. */
    if (edited && !session->run.asked) {
        json_decref(session->attempt);
        session->attempt = NULL;
    }
    session_record(session);
    if (document_is_blank(&session->document))
        run_clear(session);
}

int session_tick(struct session *session)
{
    double now = clock_ms();
    notice_changes(session, now);
    if (session->draft_at && session->draft_at <= now)
        save_draft(session);
    if (session->attempt_at && session->attempt_at <= now)
        session_record(session);
    if (session->run_at && session->run_at <= now)
        run_live(session);

    const double times[] = {session->run_at, session->draft_at, session->attempt_at};
    double next = INFINITY;
    for (size_t i = 0; i < ARRAY_LEN(times); i++)
        next = times[i] ? fmin(next, times[i]) : next;
    return isinf(next) ? -1 : (int)ceil(next - now);
}

static struct policy *with_trial(struct policy *base, const json_t *trial, struct error *error)
{
    struct buf yaml = {0};
    trial_format(&yaml, trial, base);
    struct policy *policy =
        yaml.len ? policy_amend(base, "the change", yaml.data, error) : policy_retain(base);
    buf_free(&yaml);
    return policy;
}

static void rename_to(char **slot, const char *name)
{
    char *copy = xstrdup(name ? name : *slot);
    free(*slot);
    *slot = copy;
}

bool session_set_policy(struct session *session, const char *profile, const char *rules,
                        json_t *trial, struct error *error)
{
    const char *given = profile ? profile : rules;
    if (given && strchr(given, '/') && !document_check_readable(given, error))
        return false;
    struct policy *base = given ? policy_load(profile ? profile : session->profile_name,
                                              rules ? rules : session->rules_name, error)
                                : policy_retain(session->base);
    struct policy *policy = base ? with_trial(base, trial ? trial : session->trial, error) : NULL;
    if (!policy) {
        policy_release(base);
        return false;
    }
    policy_release(session->base);
    policy_release(session->settings.policy);
    session->base = base;
    session->settings.policy = policy;
    rename_to(&session->profile_name, profile);
    rename_to(&session->rules_name, rules);
    if (trial) {
        json_decref(session->trial);
        session->trial = json_incref(trial);
    }
    session->trial_unsaved = policy != base && (trial || session->trial_unsaved);
    session->changes++;
    return true;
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

const struct corpus *session_own_corpus(struct session *session)
{
    struct error ignored;
    return session->corpus_folder && session_corpus(session, &ignored) ? &session->corpus : NULL;
}

void session_forget_corpus(struct session *session)
{
    replay_free(&session->replay);
    corpus_free(&session->corpus);
    session->corpus_version++;
}

bool session_can_start(const struct session *session, struct error *error)
{
    return !session->job.name ||
           FAIL(error, "%s is still going on: Ctrl-C stops it", session->job.name);
}

bool session_job_request(struct session *session, struct request *request, struct snippet *snippet,
                         struct error *error)
{
    return session_can_start(session, error) && session_request(session, request, snippet, error);
}

bool session_start_job(struct session *session, struct job job)
{
    if (!job.handle)
        return false;
    job.revision = session->document.editor.revision;
    job.policy = policy_retain(session->settings.policy);
    session->job = job;
    return true;
}

bool session_end_job(struct session *session, const struct error *error)
{
    if (error)
        session_say(session, TONE_BAD, "%s: %s", session->job.name, error->message);
    buf_free(&session->job.progress);
    strlist_free(&session->job.names);
    policy_release(session->job.policy);
    session->job = (struct job){.revision = session->job.revision};
    return !error;
}

bool session_is_busy(const struct session *session)
{
    return session->job.name || session->run.job;
}

bool session_stop(struct session *session)
{
    const char *name = session->job.name;
    if (!session_is_busy(session))
        return false;
    if (name && session->job.stop) {
        session->job.stop(session);
        return true;
    }
    if (name) {
        session->job.cancel(session->job.handle);
        session_end_job(session, NULL);
    } else {
        run_cancel(session);
    }
    session_say(session, TONE_WARN, "Stopped %s.", name ? name : "the run");
    return true;
}

void session_close(struct session *session)
{
    if (session->job.name)
        session->job.cancel(session->job.handle);
    session_end_job(session, NULL);
    run_clear(session);
    json_decref(session->attempt);
    draft_close(&session->draft);
    session_forget_corpus(session);
    document_free(&session->document);
    policy_release(session->base);
    policy_release(session->settings.policy);
    json_decref(session->trial);
    free(session->profile_name);
    free(session->rules_name);
    free(session->corpus_folder);
    free(session->page);
}
