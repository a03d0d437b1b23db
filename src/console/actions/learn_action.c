#include "console/actions/learn_action.h"

#include <stdlib.h>

#include "base/file.h"
#include "model/program_input.h"
#include "render/corpus/learn_output.h"
#include "research/corpus/header_settings.h"
#include "research/learn/learn_save.h"

struct learning_state {
    struct learning learning;
    struct corpus corpus;
    struct learnt_folder folder;
};

static void conclude(struct session *session, void *context, bool done)
{
    struct learning_state *state = context;
    struct buf text = {0};
    struct error error;
    if (done && !state->learning.refused &&
        !learnt_save(&state->learning, &state->folder, &error)) {
        session_say(session, TONE_BAD, "learn: %s", error.message);
    } else if (done) {
        text_learning(&text, session->front.style, &state->learning, state->folder.path);
        session_show(session, "learn", &text, true);
    }
    learning_free(&state->learning);
    corpus_free(&state->corpus);
    learnt_release(&state->folder);
}

static bool add_snippet(struct invocation *call, struct learning *learning)
{
    struct request request;
    struct snippet snippet;
    if (!session_request(call->session, &request, &snippet, &call->error))
        return false;
    learning_add_example(learning, document_name(&call->session->document), &request);
    snippet_free(&snippet);
    return true;
}

static bool add_file(struct invocation *call, const char *path, struct learning *learning)
{
    struct snippet snippet;
    struct header_settings header;
    if (!file_check_regular(path, &call->error) || !snippet_from_file(&snippet, path, &call->error))
        return false;
    snippet.input = run_setup_input(&call->session->setup, &call->session->document.input);
    bool ok = header_settings_read(&header, path, &snippet, &call->error) &&
              input_fall_back(&snippet.input, header.input, &call->error);
    struct run_settings settings = settings_merge(call->session->setup.settings, header.settings);
    struct strlist remarks = {0};
    if (!call->session->setup.profile_chosen)
        header_pass_over_profile(header.profile, learning->base, &remarks);
    for (size_t i = 0; i < remarks.count; i++)
        session_say(call->session, TONE_WARN, "Warning: %s: %s", path, remarks.items[i]);
    strlist_free(&remarks);
    if (ok)
        learning_add_example(learning, path,
                             &(struct request){.snippet = &snippet, .settings = settings});
    header_settings_free(&header);
    snippet_free(&snippet);
    return ok;
}

bool act_learn(struct invocation *call)
{
    static const struct job_kind kind = {.name = "learn", .conclude = conclude};
    struct session *session = call->session;
    if (session->setup.policy != session->setup.base)
        return FAIL(&call->error, "what is learnt must name its parent: :save-rules FILE, :revert "
                                  "and :rules FILE first");
    if (!session_can_start(session, &call->error))
        return false;
    struct learning_state *state = xcalloc(1, sizeof *state);
    state->learning.base = policy_retain(session->setup.base);
    bool ok = learnt_claim(&state->folder, argument_at(call, 0), session->setup.base,
                           call->force ? NULL : "use :learn! to overwrite it", &call->error) &&
              (call->words.count > 1 || add_snippet(call, &state->learning));
    for (size_t i = 1; ok && i < call->words.count; i++)
        ok = add_file(call, argument_at(call, i), &state->learning);
    if (ok && corpus_load_known(&state->corpus, session->corpus.folder, false, &call->error))
        return session_start_job(session, &kind, state,
                                 learn_start(session->engine, &state->corpus, &state->learning),
                                 &call->error);
    conclude(session, state, false);
    free(state);
    return false;
}
