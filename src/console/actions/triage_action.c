#include "console/actions/triage_action.h"

#include <stdlib.h>

#include "policy/defence.h"
#include "render/triage/triage_text.h"
#include "research/triage/triage_batch.h"

struct triaging {
    struct style style;
    struct strlist files;
    char *profile;
    struct lineup lineup;
    bool saves;
    struct buf table;
    struct buf details;
};

static bool add_report(void *context, const char *path, const struct triage *triage,
                       const struct error *error)
{
    struct triaging *state = context;
    int width = text_triage_width(&state->files);
    bool is_row = state->files.count > 1 || (triage && triage->has_siblings);
    if (is_row && !state->table.len)
        text_triage_heading(&state->table, state->style, width, &state->lineup);
    if (!triage) {
        text_triage_failure(&state->table, state->style, width, path, error);
        return true;
    }
    if (is_row) {
        text_triage_row(&state->table, state->style, width, triage);
        buf_putc(&state->details, '\n');
    }
    text_triage(&state->details, state->style, triage);
    return true;
}

static void conclude(struct session *session, void *context, bool done)
{
    struct triaging *state = context;
    if (state->saves)
        session_corpus_forget(&session->corpus);
    buf_puts(&state->table, buf_text(&state->details));
    if (done)
        session_show(session, "triage", &state->table, true);
    strlist_free(&state->files);
    free(state->profile);
    lineup_free(&state->lineup);
    buf_free(&state->table);
    buf_free(&state->details);
}

bool act_triage(struct invocation *call)
{
    static const struct job_kind kind = {.name = "triage", .conclude = conclude};
    struct session *session = call->session;
    bool saves = false;
    while (strlist_remove(&call->words, "--save"))
        saves = true;
    bool of_snippet = call->words.count == 0;
    struct request request;
    struct snippet snippet = {0};
    if (!session_can_start(session, &call->error) ||
        (of_snippet && !session_request(session, &request, &snippet, &call->error)))
        return false;

    /* Under a shipped rule set, both of those are tried, as by the command with no flag. */
    struct lineup lineup;
    struct policy *base = session->setup.base;
    if (!lineup_make(&lineup, &base, defence_file(base) ? 1 : 0, &call->error)) {
        lineup_free(&lineup);
        snippet_free(&snippet);
        return false;
    }
    struct triaging *state = xcalloc(1, sizeof *state);
    *state = (struct triaging){
        .style = session->front.style, .files = call->words, .lineup = lineup, .saves = saves};
    call->words = (struct strlist){0};
    if (of_snippet) {
        strlist_add(&state->files, document_name(&session->document));
        state->profile = xstrdup(session->setup.profile_name);
    }
    struct triage_batch batch = {
        .files = &state->files,
        .snippet = of_snippet ? &snippet : NULL,
        .regular_files_only = true,
        .lineup = &state->lineup,
        .profile = state->profile,
        .settings.timeout = session->setup.settings.timeout,
        .corpus_folder = session->corpus.folder,
        .may_be_new = true,
        .save = saves,
        .on_report = add_report,
        .context = state,
    };
    struct job *job = triage_batch_start(session->engine, &batch);
    snippet_free(&snippet);
    return session_start_job(session, &kind, state, job, &call->error);
}
