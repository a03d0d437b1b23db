#include "console/actions/research.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "console/actions/files.h"
#include "console/session/attempts.h"
#include "console/session/editor_header.h"
#include "render/triage/markdown.h"
#include "render/triage/triage_text.h"
#include "research/import/import_job.h"

struct importing {
    struct issue issue;
    size_t block;
    struct imported imported;
};

static void add_remarks(struct buf *out, struct style style, const struct strlist *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        style_printf(out, style, TONE_PLAIN, "Note: %s.\n", remarks->items[i]);
}

static void list_strings(struct session *session, const struct importing *state)
{
    struct buf text = {0};
    style_printf(&text, session->front.style, TONE_STRONG,
                 "It submits %zu strings. Choose one with :import %s %zu N\n",
                 state->imported.count, state->issue.name, state->block ? state->block : 1);
    imported_list(&text, &state->imported);
    add_remarks(&text, session->front.style, &state->imported.remarks);
    session_show(session, "import", &text, true);
}

static void take_payload(struct session *session, const struct importing *state)
{
    const struct payload *payload = &state->imported.items[0].payload;
    struct buf text = {0};
    struct strlist remarks = {0};
    struct error error;
    issue_format_payload(&text, &state->issue, payload);
    bool switches = payload->profile && !policy_named_profile(NULL);
    if ((!switches ||
         run_setup_set_policy(&session->setup, payload->profile, NULL, NULL, &error)) &&
        files_take(session, buf_text(&text), "Imported", &error)) {
        session->document.editor.cursor = header_body_offset(buf_text(&text));
        imported_remarks(&remarks, &state->imported, 0);
    } else {
        session_say(session, TONE_BAD, "import: %s", error.message);
    }
    buf_free(&text);
    add_remarks(&text, session->front.style, &remarks);
    if (remarks.count)
        session_show(session, "import", &text, true);
    strlist_free(&remarks);
}

static void conclude_import(struct session *session, void *context, bool done)
{
    struct importing *state = context;
    if (done && state->imported.count > 1)
        list_strings(session, state);
    else if (done)
        take_payload(session, state);
    imported_free(&state->imported);
    issue_free(&state->issue);
}

/* If it starts a job, that takes over the issue. */
static bool take_block(struct invocation *call, struct issue *issue, size_t number,
                       const struct import_options *options)
{
    static const struct job_kind kind = {.name = "import", .conclude = conclude_import};
    struct session *session = call->session;
    if (number == 0 && issue->block_count > 1) {
        struct buf text = {0};
        style_printf(&text, session->front.style, TONE_STRONG,
                     "It has %zu blocks of code. Choose one with :import %s N\n",
                     issue->block_count, argument_at(call, 0));
        issue_list_blocks(&text, issue);
        session_show(session, "import", &text, false);
        return true;
    }
    const struct issue_block *block = issue_choose(issue, number, &call->error);
    if (!block || !session_can_start(session, &call->error))
        return false;
    struct importing *state = xcalloc(1, sizeof *state);
    *state = (struct importing){.issue = *issue, .block = number};
    *issue = (struct issue){0};
    struct job *job =
        import_start(session->engine, &state->issue, block, options, &state->imported);
    return session_start_job(session, &kind, state, job, &call->error);
}

bool act_import(struct invocation *call)
{
    const char *profile = call->session->setup.profile_name;
    struct issue issue = {0};
    size_t number = 0;
    struct import_options options = {
        .whole = strlist_remove(&call->words, "--whole"),
        .keeps_profile = profile && !policy_is_shipped(POLICY_PROFILE, profile),
    };
    const char *path = argument_at(call, 0);
    if (!path)
        return fail_with_usage(call);
    bool ok = argument_number(call, 1, &number) && argument_number(call, 2, &options.string) &&
              file_check_regular(path, &call->error) && issue_load(&issue, path, &call->error) &&
              take_block(call, &issue, number, &options);
    issue_free(&issue);
    return ok;
}

struct minimizing {
    struct minimized minimized;
    uint64_t revision; /* the editor's, at the start */
};

/* What was typed in the meantime is never replaced. */
static void deliver(struct session *session, const struct minimized *minimized, bool edited)
{
    struct editor *editor = &session->document.editor;
    const struct snippet *snippet = &minimized->snippet;
    const char *reason = minimize_end_reason(minimized->end);
    struct buf text = {0};
    struct error error;
    if (minimized->end != MINIMIZE_COMPLETE && minimized->end != MINIMIZE_STOPPED) {
        session_say(session, TONE_WARN, "Not minimized: %s.", reason);
        return;
    }
    if (edited) {
        attempts_add(attempt_new(snippet->text, NULL), &error);
    } else {
        storage_put_aside(&session->storage);
        editor_header_keep(&session->setup, &session->document);
        editor_set(editor, snippet->text, &error);
    }
    if (edited || session->front.has_no_editor) {
        style_block(&text, "", snippet->text, snippet->len);
        session_show(session, "minimized snippet", &text, true);
    }
    minimize_describe(&text, &minimized->progress);
    if (!edited)
        session_say(session, TONE_GOOD, "%s: %s.", reason ? "The best so far" : "Minimized",
                    buf_text(&text));
    buf_free(&text);
}

static void conclude_minimize(struct session *session, void *context, bool done)
{
    struct minimizing *state = context;
    if (done)
        deliver(session, &state->minimized, session->document.editor.revision != state->revision);
    minimized_free(&state->minimized);
}

bool act_minimize(struct invocation *call)
{
    struct session *session = call->session;
    struct request request;
    struct snippet snippet;
    if (!session_job_request(session, &request, &snippet, &call->error))
        return false;
    static const struct job_kind kind = {
        .name = "minimize", .conclude = conclude_minimize, .keeps_best = true};
    struct minimizing *state = xcalloc(1, sizeof *state);
    state->revision = session->document.editor.revision;
    struct job *job =
        minimize_start(session->engine, &request, (struct minimize_options){0}, &state->minimized);
    snippet_free(&snippet);
    return session_start_job(session, &kind, state, job, &call->error);
}

/* With the names that were in use at the start. */
struct reporting {
    struct report_facts facts;
    enum report_form form;
    char *profile;
    char *rules;
};

static void show_report(struct session *session, const struct reporting *state)
{
    struct markdown_options options = {state->form, state->profile, state->rules};
    struct buf markdown = {0};
    struct buf text = {0};
    markdown_report(&markdown, &state->facts, &options);
    style_block(&text, "", markdown.data, markdown.len);
    session_show(session, "report", &text, true);
    /* What is exported has the payload as it is, not as it is shown. */
    free(session->page.text);
    session->page.text = buf_take(&markdown);
}

static void conclude_report(struct session *session, void *context, bool done)
{
    struct reporting *state = context;
    if (done && state->facts.minimal.end == MINIMIZE_INVALID)
        session_say(session, TONE_WARN, "There is nothing to report: it is not valid Python.");
    else if (done)
        show_report(session, state);
    report_facts_free(&state->facts);
    free(state->profile);
    free(state->rules);
}

bool act_report(struct invocation *call)
{
    struct session *session = call->session;
    const char *form = call->words.count ? argument_at(call, 0) : "vector";
    struct request request;
    struct snippet snippet;
    if (strcmp(form, "ctf") != 0 && strcmp(form, "vector") != 0)
        return fail_with_usage(call);
    if (session->setup.policy != session->setup.base)
        return FAIL(&call->error, "a report must name its rules: :save-rules FILE, :revert and "
                                  ":rules FILE first");
    if (!session_job_request(session, &request, &snippet, &call->error))
        return false;
    static const struct job_kind kind = {.name = "report", .conclude = conclude_report};
    struct reporting *state = xcalloc(1, sizeof *state);
    state->form = strcmp(form, "ctf") == 0 ? FORM_CTF : FORM_ESCAPE_VECTOR;
    state->profile = xstrdup(session->setup.profile_name);
    state->rules = xstrdup(session->setup.rules_name);
    struct job *job =
        report_facts_start(session->engine, &request, session->corpus.folder, true, &state->facts);
    snippet_free(&snippet);
    return session_start_job(session, &kind, state, job, &call->error);
}
