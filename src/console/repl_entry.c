#include "console/repl_entry.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "console/signals.h"
#include "render/inquiry_text.h"
#include "render/result_text.h"
#include "research/assess.h"

static void print(struct session *session, struct buf *text)
{
    session->front.show(session->front.context, "", buf_text(text), false);
    buf_free(text);
}

static void print_result(struct entry_runner *runner)
{
    struct session *session = runner->session;
    struct style style = session->front.style;
    struct result news = transcript_news(&runner->transcript, &session->run.peel.steps[0]);
    struct buf text = {0};
    if (news.verdict != VERDICT_INVALID || !news.syntax_error.message)
        text_output(&text, style, &news);
    text_value(&text, style, session->insights.of[INSIGHT_VALUE].answer, &news);
    buf_puts(&text, text.len ? "\n" : "");
    text_judgement(&text, style,
                   &(struct text_source){document_name(&session->document), &session->run.snippet},
                   &news);
    free(news.events);
    print(session, &text);
}

static void print_peel(struct session *session)
{
    const struct peel *peel = &session->run.peel;
    struct style style = session->front.style;
    struct tier tier = assess(peel).tier;
    struct buf text = {0};
    if (peel->chain_length) {
        style_printf(&text, style, TONE_STRONG, "peel:    ");
        peel_describe(&text, peel);
        if (peel->stop != PEEL_COMPLETE)
            buf_printf(&text, " (%s)", peel_stop_reason(peel));
        buf_putc(&text, '\n');
    }
    if (tier.points && session_earns_tier(session)) {
        style_printf(&text, style, TONE_STRONG, "tier:    ");
        buf_printf(&text, "%s, %d point%s\n", tier.name, tier.points,
                   text_plural((size_t)tier.points));
    }
    print(session, &text);
}

static bool is_going_on(struct session *session)
{
    insights_tick(session);
    return (session_is_busy(session) || insights_are_busy(session) || session->completion.job) &&
           !signals_ending();
}

static void wait_once(struct session *session)
{
    signals_wait(session, -1, -1);
    if (signals_take(SIGTSTP))
        signals_suspend();
    if (signals_take(SIGINT))
        session_stop(session);
}

void entry_runner_wait(struct session *session)
{
    while (is_going_on(session))
        wait_once(session);
}

/* The verdict is printed before the peel has ended, unless a value may come before it. */
void entry_runner_settle(struct entry_runner *runner)
{
    struct session *session = runner->session;
    const struct live_run *run = &session->run;
    uint64_t version = run->version;
    bool runs = run->job;
    bool prints = runs && !run->shows_steps;
    bool printed = false;
    session->insights.wanted = prints ? INSIGHT_BIT(INSIGHT_VALUE) : 0;
    for (bool going_on = true; going_on;) {
        going_on = is_going_on(session);
        if (prints && !printed && run->version != version && run->peel.step_count &&
            (!going_on || !result_ran_to_its_end(&run->peel.steps[0]))) {
            print_result(runner);
            printed = true;
        }
        if (going_on)
            wait_once(session);
    }
    if (printed && run->finished)
        print_peel(session);
    if (runs && run->version != version && *run->failure.message)
        session_say(session, TONE_BAD, "%s", run->failure.message);
    play_judge(session);
}

void entry_runner_context(struct entry_runner *runner, struct buf *out)
{
    const struct session *session = runner->session;
    const struct document *document = &session->document;
    /* Text that a command has put there, as :open or :new does, is where it goes on from. */
    if (session->stateful && runner->revision != document->editor.revision)
        transcript_keep(&runner->transcript, document_text(document),
                        session_is_stale(session) ? NULL : &session->run.peel.steps[0]);
    runner->revision = document->editor.revision;
    buf_puts(out, buf_text(&runner->transcript.code));
}

struct asking {
    struct question question;
    json_t *answer;
};

static void show_answer(struct session *session, void *context, bool done)
{
    struct asking *state = context;
    struct buf text = {0};
    if (done) {
        text_members(&text, session->front.style, state->question.subject, state->answer);
        session_show(session, "answer", &text, true);
    }
    json_decref(state->answer);
    question_free(&state->question);
}

static void ask(struct session *session, const char *code, size_t mark)
{
    static const struct job_kind kind = {.name = "the question", .conclude = show_answer};
    struct snippet snippet = {0};
    struct request request;
    struct error error;
    bool ok = snippet_from_text(&snippet, code, mark, &error) &&
              session_request_for(session, &request, &snippet, &error);
    if (ok) {
        struct asking *state = xcalloc(1, sizeof *state);
        state->question = question_before_mark(code, mark);
        struct job *job = session_inspect(session, &request, &state->question, &state->answer);
        ok = session_start_job(session, &kind, state, job, &error);
    }
    if (!ok)
        session_say(session, TONE_BAD, "%s", error.message);
    snippet_free(&snippet);
    entry_runner_wait(session);
}

/* A script's exit status says nothing of the code that it ran. */
static bool entry_stands(const struct session *session)
{
    const struct result *result = &session->run.peel.steps[0];
    const struct target *target = session->request.policy->rules.target;
    if (session_is_stale(session) || !session->run.peel.step_count || result_first_denial(result) ||
        result->verdict == VERDICT_INVALID)
        return false;
    return (target && target_is_script(target)) ||
           json_is_true(json_object_get(session->insights.of[INSIGHT_VALUE].answer, "finished"));
}

static void run_code(struct entry_runner *runner, const char *code)
{
    struct session *session = runner->session;
    struct error error;
    if (session_is_stale(session))
        session_put_aside(session);
    if (!document_replace(&session->document, code, &error) ||
        !session_run(session, false, &error)) {
        session_say(session, TONE_BAD, "%s", error.message);
        return;
    }
    runner->revision = session->document.editor.revision;
    entry_runner_settle(runner);
    if (session->stateful && entry_stands(session))
        transcript_keep(&runner->transcript, code, &session->run.peel.steps[0]);
    else if (session->stateful)
        session_say(session, TONE_FAINT, "The next entry goes on without this one.");
}

void entry_runner_run(struct entry_runner *runner, const char *text, size_t len)
{
    struct snippet snippet = {0};
    struct buf code = {0};
    struct error error;
    if (snippet_from_text(&snippet, text, len, &error) &&
        (!snippet.problem || FAIL(&error, "the entry is invalid: %s", snippet.problem))) {
        entry_runner_context(runner, &code);
        size_t mark = question_mark(snippet.text);
        size_t start = code.len;
        buf_puts(&code, snippet.text);
        if (mark == SIZE_MAX)
            run_code(runner, code.data);
        else
            ask(runner->session, code.data, start + mark);
    } else {
        session_say(runner->session, TONE_BAD, "%s", error.message);
    }
    buf_free(&code);
    snippet_free(&snippet);
}
