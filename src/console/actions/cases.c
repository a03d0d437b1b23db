#include "console/actions/cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/install.h"
#include "base/text.h"
#include "console/actions/files.h"
#include "console/session/matrix.h"
#include "report/corpus_text.h"
#include "research/add.h"

#define LINE_WIDTH 80

bool act_corpus(struct call *call)
{
    struct session *session = call->session;
    if (!session_corpus(session, &call->error))
        return false;
    char *words = strlist_join(&call->words, " ");
    struct buf text = {0};
    for (size_t i = 0; i < session->corpus.count; i++) {
        if (!matrix_matches(session, i, words))
            continue;
        if (!text.len)
            matrix_heading(&text, session, LINE_WIDTH);
        matrix_row(&text, session, i, LINE_WIDTH);
    }
    free(words);
    if (text.len)
        session_show(session, "corpus", &text, false);
    else
        session_say(session, TONE_PLAIN, "No case matches.");
    return true;
}

static char *cases_folder(const struct session *session, struct error *error)
{
    return session->corpus_folder ? xstrdup(session->corpus_folder)
                                  : install_data_path("payloads", error);
}

bool act_folder(struct call *call)
{
    struct session *session = call->session;
    if (call->words.count) {
        if (!session_can_start(session, &call->error))
            return false;
        free(session->corpus_folder);
        session->corpus_folder = xstrdup(call_word(call, 0));
        session_forget_corpus(session);
    }
    char *folder = cases_folder(session, &call->error);
    bool known = folder;
    if (known)
        session_say(session, TONE_PLAIN, "The corpus is %s", folder);
    free(folder);
    return known;
}

bool cases_load(struct session *session, const struct payload *payload, struct error *error)
{
    char *profile = payload_profile(payload);
    bool ok = session_set_policy(session, profile, NULL, NULL, error) &&
              files_take(session, payload->snippet.text + payload->body_at, payload->id, error);
    free(profile);
    if (ok) {
        session->settings.cold = payload->cold;
        session->settings.timeout = payload->timeout;
    }
    return ok;
}

bool act_load(struct call *call)
{
    struct session *session = call->session;
    const char *id = call_word(call, 0);
    if (!session_corpus(session, &call->error))
        return false;
    const char **ids = xcalloc(session->corpus.count, sizeof *ids);
    for (size_t i = 0; i < session->corpus.count; i++)
        ids[i] = session->corpus.cases[i].id;
    int found = text_index(id, ids, session->corpus.count);
    bool ok = found >= 0 ? cases_load(session, &session->corpus.cases[found], &call->error)
                         : FAIL(&call->error, "no case is called \"%s\"; the nearest is %s", id,
                                text_nearest(id, ids, session->corpus.count));
    free(ids);
    return ok;
}

static void on_added(void *context, enum add_status status, const struct payload *saved,
                     const struct error *why)
{
    struct session *session = context;
    if (!session_end_job(session, status == ADD_SAVED ? NULL : why))
        return;
    session_forget_corpus(session);
    session_say(session, TONE_GOOD, "Saved the case as %s", saved->path);
}

static void cancel_add(void *job)
{
    add_cancel(job);
}

bool act_add(struct call *call)
{
    struct session *session = call->session;
    struct request request;
    struct snippet snippet;
    if (!session_job_request(session, &request, &snippet, &call->error))
        return false;
    int class =
        call->words.count > 1 ? text_index(call_word(call, 1), class_names, CLASS_COUNT) : -1;
    size_t title_at = class < 0 ? 1 : 2;
    char *title = strlist_join(
        &(struct strlist){call->words.items + title_at, call->words.count - title_at}, " ");
    char *folder = cases_folder(session, &call->error);
    bool usual_profile = strcmp(session->profile_name, POLICY_DEFAULT_PROFILE) == 0;
    struct add_request add = {
        .snippet = &snippet,
        .folder = folder,
        .name = call_word(call, 0),
        .origin = session->document.path,
        .title = *title ? title : NULL,
        .class = class < 0 ? CLASS_SANDBOX_ESCAPE : (enum payload_class) class,
        .class_given = class >= 0,
        .profile = usual_profile ? NULL : session->profile_name,
        .timeout = request.timeout,
        .cold = request.cold,
    };
    void *job = folder ? add_start(session->engine, &add, on_added, session, &call->error) : NULL;
    free(folder);
    free(title);
    snippet_free(&snippet);
    return session_start_job(session, (struct job){"add", job, cancel_add});
}

static void on_progress(void *context, size_t done, size_t total)
{
    struct job *job = &((struct session *)context)->job;
    buf_truncate(&job->progress, 0);
    buf_printf(&job->progress, "%zu of %zu", done, total);
    job->fraction = total ? (double)done / (double)total : 0;
}

static void on_replayed(void *context, struct replay *replay, const struct error *error)
{
    struct session *session = context;
    if (!session_end_job(session, error))
        return;
    replay_free(&session->replay);
    session->replay = *replay;
    *replay = (struct replay){0};
    session->corpus_version++;
    const size_t *totals = session->replay.totals;
    if (totals[REPLAY_PASSED] == session->replay.count) {
        session_say(session, TONE_GOOD, "Replay: all %zu passed, in %.1f s.", totals[REPLAY_PASSED],
                    session->replay.elapsed_ms / 1000);
        return;
    }
    struct buf text = {0};
    text_replay(&text, session->front.style, &session->replay);
    session_show(session, "replay", &text, true);
}

static void cancel_replay(void *job)
{
    replay_cancel(job);
}

/* A case may have been edited since the corpus was read. */
static bool fresh_corpus(struct call *call)
{
    if (!session_can_start(call->session, &call->error))
        return false;
    session_forget_corpus(call->session);
    return session_corpus(call->session, &call->error);
}

bool act_replay(struct call *call)
{
    struct session *session = call->session;
    struct policy *policy = session->settings.policy;
    struct replay_options options = {.rules = policy->rules.base ? policy : NULL,
                                     .on_progress = on_progress,
                                     .context = session};
    if (!fresh_corpus(call))
        return false;
    void *job =
        replay_start(session->engine, &session->corpus, &options, on_replayed, &call->error);
    return session_start_job(session, (struct job){"replay", job, cancel_replay});
}

static void on_compared(void *context, struct diff *diff, const struct error *error)
{
    struct session *session = context;
    struct buf text = {0};
    if (diff)
        text_diff(&text, session->front.style, diff, session->job.names.items[0],
                  session->job.names.items[1]);
    if (session_end_job(session, error))
        session_show(session, "diff", &text, true);
}

static void cancel_diff(void *job)
{
    diff_cancel(job);
}

bool act_diff(struct call *call)
{
    struct session *session = call->session;
    struct policy *after = session->settings.policy;
    const char *other = call_word(call, 0);
    if (!other && after == session->base)
        return FAIL(&call->error, "no rule is changed: try :deny or :allow, or name a rule set");
    struct policy *before = other ? policy_load(session->profile_name, other, &call->error)
                                  : policy_retain(session->base);
    struct diff_options options = {before, after, .on_progress = on_progress, .context = session};
    void *job = before && fresh_corpus(call) ? diff_start(session->engine, &session->corpus,
                                                          &options, on_compared, &call->error)
                                             : NULL;
    if (job) {
        session_start_job(session, (struct job){"diff", job, cancel_diff});
        strlist_add(&session->job.names, before->rules.name);
        strlist_take(&session->job.names, xasprintf("%s%s", after->rules.name,
                                                    after == session->base ? "" : " + changes"));
    }
    policy_release(before);
    return job;
}
