#include "console/session/insight.h"

#include <stdlib.h>

#include "base/json.h"
#include "console/edit/question.h"
#include "console/session/session.h"
#include "research/inspect.h"

static void cancel(struct insight *insight)
{
    if (!insight->job)
        return;
    job_cancel(insight->job);
    insight->job = NULL;
    json_decref(insight->answer);
    insight->answer = json_pack("{ss}", "error", "it was stopped");
    insight->owner->version++;
}

static void forget(struct insight *insight)
{
    cancel(insight);
    result_free(&insight->result);
    json_decref(insight->answer);
    free(insight->subject);
    *insight = (struct insight){0};
}

static void on_done(void *context, const struct error *error)
{
    struct insight *insight = context;
    struct insights *insights = insight->owner;
    insight->job = NULL;
    if (error || insight != &insights->of[INSIGHT_MEMBERS]) {
        json_decref(insight->answer);
        insight->answer = error ? json_pack("{so}", "error", json_text(error->message))
                          : insight->result.trace.recorded ? json_object()
                                                           : inspect_read_answer(&insight->result);
    }
    insights->version++;
}

static void follow(struct insights *insights, struct insight *insight, struct job *job)
{
    insight->owner = insights;
    insight->job = job;
    job_listen(job, (struct job_listener){.done = on_done, .context = insight});
}

static void repeat_step(struct session *session, enum insight_kind kind, size_t step)
{
    struct insight *insight = &session->insights.of[kind];
    struct request request = session->run.kept.request;
    for (size_t i = 0; i < step; i++)
        request.settings.off |= LAYER_BIT(rule_layer(session->run.peel.chain[i]));
    request.settings.observe &= ~request.settings.off;
    request.settings.trace = kind == INSIGHT_TRACE;
    request.mode = kind == INSIGHT_TRACE ? MODE_RUN : MODE_VALUE;
    request.question = session->setup.stateful ? QUESTION_RUN_ANYWAY : NULL;
    insight->step = step;
    follow(&session->insights, insight, job_run(session->run_engine, &request, &insight->result));
}

static void ask_members(struct session *session)
{
    struct insight *insight = &session->insights.of[INSIGHT_MEMBERS];
    const char *text = document_text(&session->document);
    size_t mark = document_question_mark(&session->document);
    if (mark == SIZE_MAX)
        return;
    struct question question = question_before_mark(text, mark);
    insight->subject = xstrdup(question.subject);
    follow(&session->insights, insight,
           session_inspect(session, &session->run.kept.request, &question, &insight->answer));
    question_free(&question);
}

static void ask_about_run(struct session *session, enum insight_kind kind)
{
    const struct peel *peel = &session->run.peel;
    size_t step = kind == INSIGHT_PEELED_VALUE ? peel->step_count - 1 : 0;
    while (kind == INSIGHT_TRACE && step + 1 < peel->step_count && !peel->steps[step].executed)
        step++;
    if (kind != INSIGHT_TRACE && session->document.is_text)
        return;
    if (kind == INSIGHT_MEMBERS)
        ask_members(session);
    else if (kind == INSIGHT_TRACE
                 ? peel->steps[step].executed
                 : result_ran_to_its_end(&peel->steps[step]) && (step > 0 || kind == INSIGHT_VALUE))
        repeat_step(session, kind, step);
}

const json_t *insights_listing(const struct insights *insights, const struct editor *editor)
{
    return insights->listed == editor->revision ? insights->of[INSIGHT_LISTING].answer : NULL;
}

/* Of a long snippet it has only the lines about the cursor. */
static bool listing_will_do(struct insights *insights, const struct editor *editor)
{
    const json_t *answer = insights_listing(insights, editor);
    if (!insights->of[INSIGHT_LISTING].asked || insights->listed != editor->revision)
        return false;
    if (!json_object_get(answer, "to") || insights->cursor == editor->cursor)
        return true;
    insights->cursor = editor->cursor;
    int line = editor_line_of(editor, editor->cursor);
    return line >= json_integer_value(json_object_get(answer, "from")) &&
           line <= json_integer_value(json_object_get(answer, "to"));
}

/* On the engine of the jobs, since the run's has room for only one policy. */
static void ask_listing(struct session *session)
{
    struct insights *insights = &session->insights;
    struct insight *insight = &insights->of[INSIGHT_LISTING];
    const struct editor *editor = &session->document.editor;
    struct snippet snippet = {0};
    struct error error;
    forget(insight);
    *insight = (struct insight){.owner = insights, .asked = true};
    insights->listed = editor->revision;
    insights->cursor = editor->cursor;
    if (!insights->plain)
        insights->plain = policy_load(POLICY_DEFAULT_PROFILE, POLICY_DEFAULT_RULES, &error);
    if (!insights->plain || !document_snippet(&session->document, &snippet, &error)) {
        on_done(insight, &error);
        return;
    }
    char *line = xasprintf("%d", editor_line_of(editor, editor->cursor));
    struct request request = {
        .snippet = &snippet, .policy = insights->plain, .mode = MODE_LISTING, .question = line};
    follow(insights, insight, job_run(session->engine, &request, &insight->result));
    free(line);
    snippet_free(&snippet);
}

void insights_tick(struct session *session)
{
    struct insights *insights = &session->insights;
    bool run_stands =
        !session->run.job && session->run.peel.step_count && !session_is_stale(session);
    for (enum insight_kind kind = 0; run_stands && kind < INSIGHT_LISTING; kind++) {
        if (insights->wanted & INSIGHT_BIT(kind) && !insights->of[kind].asked) {
            insights->of[kind].asked = true;
            insights->version++;
            ask_about_run(session, kind);
        }
    }
    if (insights->wanted & INSIGHT_BIT(INSIGHT_LISTING) && !session->pacing.pause_at &&
        !listing_will_do(insights, &session->document.editor))
        ask_listing(session);
}

bool insights_are_busy(const struct insights *insights)
{
    for (enum insight_kind kind = 0; kind < INSIGHT_COUNT; kind++)
        if (insights->of[kind].job)
            return true;
    return false;
}

void insights_cancel(struct insights *insights)
{
    for (enum insight_kind kind = 0; kind < INSIGHT_LISTING; kind++)
        cancel(&insights->of[kind]);
}

void insights_forget(struct insights *insights)
{
    for (enum insight_kind kind = 0; kind < INSIGHT_LISTING; kind++)
        forget(&insights->of[kind]);
    insights->version++;
}

void insights_free(struct insights *insights)
{
    insights_forget(insights);
    forget(&insights->of[INSIGHT_LISTING]);
    policy_release(insights->plain);
}
