#include "console/actions/research.h"

#include <stdlib.h>
#include <string.h>

#include "console/actions/files.h"
#include "console/session/attempts.h"
#include "report/markdown.h"
#include "report/triage_text.h"

static bool take_block(struct call *call, const struct issue *issue, size_t number)
{
    struct session *session = call->session;
    struct buf text = {0};
    if (number == 0 && issue->block_count > 1) {
        style_printf(&text, session->front.style, TONE_STRONG,
                     "It has %zu blocks of code. Choose one with :import %s N\n",
                     issue->block_count, call_word(call, 0));
        issue_list_blocks(&text, issue);
        session_show(session, "import", &text, false);
        return true;
    }
    const struct issue_block *block = issue_choose(issue, number, &call->error);
    if (!block)
        return false;
    issue_format_payload(&text, issue, block);
    bool ok = (!issue->profile ||
               session_set_policy(session, issue->profile, NULL, NULL, &call->error)) &&
              files_take(session, buf_text(&text), "Imported", &call->error);
    if (ok)
        session->document.editor.cursor = payload_body_offset(buf_text(&text));
    buf_free(&text);
    return ok;
}

bool act_import(struct call *call)
{
    const char *path = call_word(call, 0);
    struct issue issue = {0};
    size_t number = 0;
    bool ok = call_whole_number(call, 1, &number) && document_check_readable(path, &call->error) &&
              issue_load(&issue, path, &call->error) && take_block(call, &issue, number);
    issue_free(&issue);
    return ok;
}

static void on_progress(void *context, const struct minimize_progress *progress)
{
    struct job *job = &((struct session *)context)->job;
    buf_truncate(&job->progress, 0);
    text_minimize_progress(&job->progress, progress);
}

/* What was typed in the meantime is never replaced. */
static void deliver(struct session *session, const struct minimized *minimized)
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
    bool edited = editor->revision != session->job.revision;
    if (edited) {
        attempts_add(attempt_new(snippet->text, NULL), &error);
    } else {
        session_put_aside(session);
        editor_set(editor, snippet->text, &error);
    }
    if (edited || session->front.has_no_editor) {
        style_block(&text, "", snippet->text, snippet->len);
        session_show(session, "minimized snippet", &text, true);
    }
    text_minimize_progress(&text, &minimized->progress);
    if (!edited)
        session_say(session, TONE_GOOD, "%s: %s.", reason ? "The best so far" : "Minimized",
                    buf_text(&text));
    buf_free(&text);
}

static void on_minimized(void *context, struct minimized *minimized, const struct error *error)
{
    if (session_end_job(context, error))
        deliver(context, minimized);
}

static void stop_minimize(void *context)
{
    struct session *session = context;
    struct minimized best = {0};
    minimize_stop(session->job.handle, &best);
    on_minimized(session, &best, NULL);
    minimized_free(&best);
}

static void cancel_minimize(void *job)
{
    minimize_cancel(job);
}

bool act_minimize(struct call *call)
{
    struct session *session = call->session;
    struct request request;
    struct snippet snippet;
    if (!session_job_request(session, &request, &snippet, &call->error))
        return false;
    struct minimize_options options = {.on_progress = on_progress, .context = session};
    void *job = minimize_start(session->engine, &request, &options, on_minimized);
    snippet_free(&snippet);
    return session_start_job(session,
                             (struct job){"minimize", job, cancel_minimize, stop_minimize});
}

static void show_report(struct session *session, const struct evidence *evidence)
{
    char **names = session->job.names.items;
    struct markdown_options options = {strcmp(names[0], "ctf") == 0 ? FORM_CTF : FORM_ESCAPE_VECTOR,
                                       names[1], names[2]};
    struct buf markdown = {0};
    struct buf text = {0};
    markdown_report(&markdown, evidence, &options);
    style_block(&text, "", markdown.data, markdown.len);
    session_show(session, "report", &text, true);
    /* What is exported has the payload as it is, not as it is shown. */
    free(session->page);
    session->page = buf_take(&markdown);
}

static void on_evidence(void *context, struct evidence *evidence, const struct error *error)
{
    struct session *session = context;
    if (evidence && evidence->minimal.end == MINIMIZE_INVALID)
        session_say(session, TONE_WARN, "There is nothing to report: it is not valid Python.");
    else if (evidence)
        show_report(session, evidence);
    session_end_job(session, error);
}

static void cancel_evidence(void *job)
{
    evidence_cancel(job);
}

bool act_report(struct call *call)
{
    struct session *session = call->session;
    const char *form = call->words.count ? call_word(call, 0) : "vector";
    struct request request;
    struct snippet snippet;
    if (strcmp(form, "ctf") != 0 && strcmp(form, "vector") != 0)
        return call_misused(call);
    if (session->settings.policy != session->base)
        return FAIL(&call->error, "a report must name its rules: :save-rules FILE, :revert and "
                                  ":rules FILE first");
    if (!session_job_request(session, &request, &snippet, &call->error))
        return false;
    struct evidence_options options = {session_own_corpus(session), on_progress, session};
    void *job = evidence_start(session->engine, &request, &options, on_evidence, &call->error);
    snippet_free(&snippet);
    if (!session_start_job(session, (struct job){"report", job, cancel_evidence}))
        return false;
    strlist_add(&session->job.names, form);
    strlist_add(&session->job.names, session->profile_name);
    strlist_add(&session->job.names, session->rules_name);
    return true;
}

static void on_reached(void *context, struct reach *reach, const struct error *error)
{
    struct session *session = context;
    struct buf text = {0};
    if (reach)
        text_reach(&text, session->front.style, session->job.policy, reach);
    if (session_end_job(session, error))
        session_show(session, "reach", &text, true);
}

static void cancel_reach(void *job)
{
    reach_cancel(job);
}

bool act_reach(struct call *call)
{
    struct session *session = call->session;
    size_t depth = 0;
    if (!session_can_start(session, &call->error) || !call_whole_number(call, 0, &depth))
        return false;
    if (depth > REACH_MOST_DEPTH)
        return FAIL(&call->error, "the depth is at most %d", REACH_MOST_DEPTH);
    struct reach_options options = {.depth = (int)depth, .context = session};
    void *job = reach_start(session->engine, session->settings.policy, &options, on_reached);
    return session_start_job(session, (struct job){"reach", job, cancel_reach});
}
