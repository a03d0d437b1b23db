#include "console/actions/cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "console/actions/files.h"
#include "console/session/corpus_job.h"
#include "console/session/matrix.h"
#include "os/install.h"
#include "policy/defence.h"
#include "render/corpus/audit_text.h"
#include "render/corpus/corpus_text.h"
#include "research/replay/add.h"
#include "research/replay/replay_caveats.h"

#define LINE_WIDTH 80

void cases_mind_spoilers(struct invocation *call)
{
    struct play *play = &call->session->play;
    play->shows_attacks |= call->force;
    if (play->level && !play->shows_attacks)
        session_say(call->session, TONE_INFO,
                    "The attacks are hidden while you play; :corpus! shows them.");
}

bool act_corpus(struct invocation *call)
{
    struct session *session = call->session;
    if (!session_corpus_load(&session->corpus, &call->error))
        return false;
    cases_mind_spoilers(call);
    char *words = strlist_join(&call->words, " ");
    struct buf text = {0};
    for (size_t i = 0; i < session->corpus.loaded.count; i++) {
        if (!matrix_matches(&session->corpus, &session->play, i, words))
            continue;
        if (!text.len)
            matrix_heading(&text, session->front.style, &session->corpus, LINE_WIDTH);
        matrix_row(&text, session->front.style, &session->corpus, session->setup.base, i,
                   LINE_WIDTH);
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
    return session->corpus.folder ? xstrdup(session->corpus.folder)
                                  : install_data_path("payloads", error);
}

bool act_folder(struct invocation *call)
{
    struct session *session = call->session;
    if (call->words.count) {
        if (!session_can_start(session, &call->error))
            return false;
        xreplace(&session->corpus.folder, argument_at(call, 0));
        session_corpus_forget(&session->corpus);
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
    if (play_hides(&session->play, payload))
        return FAIL(error, "the attacks are hidden while you play: :corpus! shows them");
    char *profile = payload_profile(payload);
    struct policy_cache cache = {0};
    struct snippet code = payload_code(payload);
    /* The session keeps a profile by its name, so this is loaded only to be checked. */
    bool ok = payload_policy(payload, &cache, NULL,
                             (struct policy_part){.from = session->setup.base}, error) &&
              run_setup_set_policy(&session->setup, profile, NULL, NULL, error) &&
              files_take_bytes(session, code.raw ? code.raw : code.text,
                               code.raw ? code.raw_len : code.len, payload->id, error);
    policy_cache_free(&cache);
    free(profile);
    if (ok) {
        struct run_settings *settings = &session->setup.settings;
        struct run_settings layers = {.off = settings->off, .observe = settings->observe};
        *settings = settings_merge(payload->settings, layers);
        run_setup_keep_case_input(&session->setup, payload->snippet.input);
    }
    return ok;
}

bool act_load(struct invocation *call)
{
    struct session *session = call->session;
    const char *id = argument_at(call, 0);
    if (!session_corpus_load(&session->corpus, &call->error))
        return false;
    const char **ids = xcalloc(session->corpus.loaded.count, sizeof *ids);
    for (size_t i = 0; i < session->corpus.loaded.count; i++)
        ids[i] = session->corpus.loaded.cases[i].id;
    int found = text_index(id, ids, session->corpus.loaded.count);
    bool ok = found >= 0 ? cases_load(session, &session->corpus.loaded.cases[found], &call->error)
                         : FAIL(&call->error, "no case is called \"%s\"", id) ||
                               suggest_word(&call->error, "the nearest is", "", id, ids,
                                            session->corpus.loaded.count);
    free(ids);
    return ok;
}

void cases_conclude_add(struct session *session, void *state, bool done)
{
    struct added *added = state;
    if (done) {
        session_corpus_forget(&session->corpus);
        session_say(session, TONE_GOOD, "Saved the case as %s", added->saved.path);
    }
    payload_free(&added->saved);
}

bool cases_add(struct invocation *call, const struct request *request, const struct job_kind *kind,
               struct added *added)
{
    struct session *session = call->session;
    int class =
        call->words.count > 1 ? text_index(argument_at(call, 1), class_names, CLASS_COUNT) : -1;
    size_t title_at = class < 0 ? 1 : 2;
    char *title = strlist_join(
        &(struct strlist){call->words.items + title_at, call->words.count - title_at}, " ");
    char *folder = cases_folder(session, &call->error);
    struct add_request add = {
        .snippet = request->snippet,
        .folder = folder,
        .name = argument_at(call, 0),
        .origin = session->document.path,
        .title = *title ? title : NULL,
        .class = class < 0 ? CLASS_SANDBOX_ESCAPE : (enum payload_class) class,
        .class_given = class >= 0,
        .profile = session->setup.profile_name,
        .rules = defence_file(session->setup.base) ? session->setup.base : NULL,
        .settings = request->settings,
        .keeps_comments = true,
    };
    bool ok = folder && session_start_job(session, kind, added,
                                          add_start(session->engine, &add, added), &call->error);
    if (!folder)
        free(added);
    free(folder);
    free(title);
    return ok;
}

bool act_add(struct invocation *call)
{
    static const struct job_kind kind = {.name = "add", .conclude = cases_conclude_add};
    struct request request;
    struct snippet snippet;
    if (!session_job_request(call->session, &request, &snippet, &call->error))
        return false;
    bool ok = cases_add(call, &request, &kind, xcalloc(1, sizeof(struct added)));
    snippet_free(&snippet);
    return ok;
}

static void conclude_replay(struct session *session, void *state, bool done)
{
    replay_free(done ? &session->corpus.replay : state);
    if (!done)
        return;
    session->corpus.replay = *(struct replay *)state;
    session->corpus.version++;
    const size_t *totals = session->corpus.replay.totals;
    if (totals[REPLAY_PASSED] == session->corpus.replay.count &&
        replay_is_conclusive(&session->corpus.replay, IGNORE_ERROR)) {
        session_say(session, TONE_GOOD, "Replay: all %zu passed, in %.1f s.", totals[REPLAY_PASSED],
                    session->corpus.replay.elapsed_ms / 1000);
        return;
    }
    struct buf text = {0};
    text_replay(&text, session->front.style, &session->corpus.replay);
    session_show(session, "replay", &text, true);
}

static struct job *start_replay(struct session *session, struct policy *policy, void *replay)
{
    return replay_start(session->engine, &session->corpus.loaded,
                        &(struct replay_options){.rules = policy}, replay);
}

bool act_replay(struct invocation *call)
{
    static const struct job_kind kind = {.name = "replay", .conclude = conclude_replay};
    return session_can_start(call->session, &call->error) &&
           corpus_job_start(call->session, &kind, xcalloc(1, sizeof(struct replay)), start_replay,
                            &call->error);
}

static void conclude_audit(struct session *session, void *state, bool done)
{
    struct buf text = {0};
    if (done) {
        text_audit(&text, session->front.style, state, true, ":hunt");
        session_show(session, "audit", &text, true);
    }
    audit_free(state);
}

static struct job *start_audit(struct session *session, struct policy *policy, void *audit)
{
    return audit_start(session->engine, &session->corpus.loaded,
                       &(struct audit_options){.policy = policy}, audit);
}

bool act_audit(struct invocation *call)
{
    static const struct job_kind kind = {.name = "audit", .conclude = conclude_audit};
    return session_can_start(call->session, &call->error) &&
           corpus_job_start(call->session, &kind, xcalloc(1, sizeof(struct audit)), start_audit,
                            &call->error);
}

struct comparing {
    struct diff diff;
    struct policy *before;
    char *after; /* what that side is called */
};

static void conclude_diff(struct session *session, void *context, bool done)
{
    struct comparing *state = context;
    struct buf text = {0};
    if (done) {
        text_diff(&text, session->front.style, &state->diff, state->before->rules.origin.label,
                  state->after);
        session_show(session, "diff", &text, true);
    }
    diff_free(&state->diff);
    policy_release(state->before);
    free(state->after);
}

static struct job *start_diff(struct session *session, struct policy *policy, void *context)
{
    struct comparing *state = context;
    return diff_start(session->engine, &session->corpus.loaded,
                      &(struct diff_options){.before = state->before, .after = policy},
                      &state->diff);
}

bool act_diff(struct invocation *call)
{
    struct session *session = call->session;
    const char *other = argument_at(call, 0);
    if (!other && session->setup.policy == session->setup.base)
        return FAIL(&call->error, "no rule is changed: try :deny or :allow, or name a rule set");
    struct policy *before = other ? run_setup_load(&session->setup, defence_named_by(other), NULL,
                                                   other, session->setup.python_name, &call->error)
                                  : policy_retain(session->setup.base);
    static const struct job_kind kind = {.name = "diff", .conclude = conclude_diff};
    if (!before || !session_can_start(session, &call->error)) {
        policy_release(before);
        return false;
    }
    const struct policy *after = session->setup.policy;
    struct comparing *state = xcalloc(1, sizeof *state);
    state->before = before;
    state->after = xasprintf("%s%s", after->rules.origin.label,
                             after == session->setup.base ? "" : " + changes");
    return corpus_job_start(session, &kind, state, start_diff, &call->error);
}
