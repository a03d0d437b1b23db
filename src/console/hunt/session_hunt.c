#include "console/hunt/session_hunt.h"

#include <string.h>

#include "console/actions/files.h"
#include "console/hunt/hunt_pages.h"
#include "console/session/editor_header.h"
#include "render/hunt/hunt_text.h"

#define HOW_TO_SEE "M-m or :routes shows it."

static void announce(struct session *session, const struct finding *finding)
{
    struct buf effect = {0};
    text_finding_effect(&effect, finding);
    session_say(session, TONE_WARN, "The hunt has found an %s. %s", buf_text(&effect),
                session->front.has_no_editor ? finding->cause : HOW_TO_SEE);
    buf_free(&effect);
}

static void on_progress(struct session *session)
{
    struct session_hunt *hunt = &session->hunt;
    hunt->version++;
    for (; hunt->announced < hunt->outcome.finding_count; hunt->announced++)
        if (!hunt->is_on_show)
            announce(session, &hunt->outcome.findings[hunt->announced]);
}

static void conclude(struct session *session, void *state, bool done)
{
    (void)state;
    struct session_hunt *hunt = &session->hunt;
    hunt->version++;
    if (!done)
        return;
    if (session->front.has_no_editor)
        hunt_pages_show_all(session);
    struct buf result = {0};
    text_hunt_result(&result, &hunt->outcome);
    if (hunt_obstacle(&hunt->outcome))
        session_say(session, TONE_BAD, "hunt: %s", result.data);
    else if (!session->front.has_no_editor && !hunt->is_on_show)
        session_say(session, TONE_INFO, "The hunt has ended: %s. " HOW_TO_SEE, result.data);
    buf_free(&result);
}

static const struct job_kind hunt_kind = {
    .name = "hunt", .conclude = conclude, .progressed = on_progress, .keeps_best = true};

static void end_and_drop(struct session *session)
{
    if (session_hunt_is_running(session))
        session_end_job(session, false);
    session_hunt_drop(&session->hunt);
}

/* The level loses its points only once the hunt has started, and before anything is shown. */
bool session_hunt_start(struct session *session, struct hunt_options options, struct error *error)
{
    struct session_hunt *hunt = &session->hunt;
    struct play *play = &session->play;
    if (!session_can_start(session, error))
        return false;
    target_watch_check(&session->target_watch);
    session_hunt_drop(hunt);
    hunt->policy = policy_retain(session->setup.policy);
    hunt->settings = session->setup.settings;
    hunt->level = play->level;
    options.win = play->level ? play->level->win : 0;
    struct request request = {.policy = hunt->policy, .settings = hunt->settings};
    struct job *job = hunt_start(session->engine, &request, options, &hunt->outcome);
    bool ok = job_started(job, error);
    if (ok && play->level && !play_record_hunt(&play->record, play->level, error)) {
        job_cancel(job);
        ok = false;
    }
    play->version++;
    ok = ok && session_start_job(session, &hunt_kind, NULL, job, error);
    if (!ok)
        session_hunt_drop(hunt);
    return ok;
}

bool session_hunt_is_running(const struct session *session)
{
    return session->job.kind == &hunt_kind;
}

bool session_hunt_is_stale(const struct session *session)
{
    const struct session_hunt *hunt = &session->hunt;
    const struct run_settings *now = &session->setup.settings;
    return hunt->policy &&
           (hunt->settings.off != now->off || hunt->settings.observe != now->observe ||
            !policy_equals(hunt->policy, session->setup.policy));
}

/* Levels may share a sandbox, and then one hunt has the answers to them all. */
void session_hunt_tick(struct session *session)
{
    const struct level *level = session->play.level;
    if (session->hunt.policy && level && level != session->hunt.level) {
        end_and_drop(session);
    } else if (session_hunt_is_running(session) && session_hunt_is_stale(session)) {
        session_end_job(session, false);
        session_say(session, TONE_WARN, "The hunt has stopped, because the defence has changed.");
    }
}

/* The text that it replaces may have a header, whose profile was the one hunted. */
bool session_hunt_take(struct session *session, const char *code, struct error *error)
{
    editor_header_keep(&session->setup, &session->document);
    return files_take_bytes(session, code, strlen(code), "From the hunt", error);
}

void session_hunt_drop(struct session_hunt *hunt)
{
    hunt_free(&hunt->outcome);
    policy_release(hunt->policy);
    *hunt = (struct session_hunt){.serial = hunt->serial + 1, .version = hunt->version + 1};
}
