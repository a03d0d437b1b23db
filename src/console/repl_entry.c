#include "console/repl_entry.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "console/repl_intake.h"
#include "console/signals.h"
#include "policy/defence.h"
#include "render/result/inquiry_text.h"
#include "render/result/result_text.h"
#include "research/judge/judge.h"

static void print(struct session *session, struct buf *text)
{
    session->front.show(session->front.context, "", buf_text(text), false);
    buf_free(text);
}

static void print_result(struct entry_runner *runner)
{
    struct session *session = runner->session;
    struct style style = session->front.style;
    struct result news = transcript_news(runner->base ? runner->base : &runner->transcript,
                                         &session->run.peel.steps[0]);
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
    struct tier tier = judge(peel, NULL).tier;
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
    return (session_is_busy(session) || insights_are_busy(&session->insights) ||
            session->completion.job) &&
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

void entry_runner_forget(struct entry_runner *runner)
{
    transcript_free(&runner->transcript);
    transcript_free(&runner->before_last);
}

void entry_runner_context(struct entry_runner *runner, struct buf *out)
{
    const struct session *session = runner->session;
    const struct document *document = &session->document;
    /* Text that a command has put there, as :open or :new does, is where it goes on from. */
    if (session->setup.stateful && runner->revision != document->editor.revision) {
        entry_runner_forget(runner);
        transcript_keep(&runner->transcript, document_text(document),
                        session_is_stale(session) ? NULL : &session->run.peel.steps[0],
                        session->run.kept.request.settings.output_from);
    }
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

static bool goes_to_stdin(const struct session *session)
{
    return defence_of(session->setup.policy)->reads_stdin;
}

/* A script's exit status says nothing of the code that it ran. */
static bool entry_stands(const struct session *session)
{
    const struct result *result = &session->run.peel.steps[0];
    if (session_is_stale(session) || !session->run.peel.step_count || result_first_denial(result) ||
        result->verdict == VERDICT_INVALID)
        return false;
    return goes_to_stdin(session) ||
           json_is_true(json_object_get(session->insights.of[INSIGHT_VALUE].answer, "finished"));
}

/* Only an entry's own run leaves out what the kept code printed: a command acts on all of it. */
static bool start_run(struct entry_runner *runner, struct error *error)
{
    struct run_settings *settings = &runner->session->setup.settings;
    memcpy(settings->output_from, runner->base->skipped, sizeof settings->output_from);
    bool ok = session_run(runner->session, false, error);
    memset(settings->output_from, 0, sizeof settings->output_from);
    return ok;
}

/* True if the code is to be kept. */
static bool run_code(struct entry_runner *runner, const char *code)
{
    struct session *session = runner->session;
    struct error error;
    if (session_is_stale(session))
        storage_put_aside(&session->storage);
    if (!document_replace(&session->document, code, &error) || !start_run(runner, &error)) {
        session_say(session, TONE_BAD, "%s", error.message);
        return false;
    }
    runner->revision = session->document.editor.revision;
    entry_runner_settle(runner);
    if (session->setup.stateful && !entry_stands(session))
        session_say(session, TONE_FAINT, "The next entry goes on without this one.");
    return session->setup.stateful && entry_stands(session);
}

/* Runs the entry after `base`, which is one of the runner's transcripts or an empty one. An entry
 * that is not kept leaves the runner as it was. */
static void run_after(struct entry_runner *runner, struct transcript *base, const char *entry)
{
    const struct live_run *run = &runner->session->run;
    char *code = xasprintf("%s%s", buf_text(&base->code), entry);
    runner->base = base;
    bool stands = run_code(runner, code);
    runner->base = NULL;
    if (stands) {
        struct transcript before = *base;
        *base = (struct transcript){0};
        entry_runner_forget(runner);
        runner->before_last = before;
        transcript_keep(&runner->transcript, code, &run->peel.steps[0], before.skipped);
    }
    free(code);
}

/* A script may read only one line, or have been ended by the last entry's error. */
static void run_under_script(struct entry_runner *runner, const char *entry)
{
    struct transcript none = {0};
    const struct {
        struct transcript *base;
        const char *remark;
    } ways[] = {
        {&runner->transcript, NULL},
        {&runner->before_last, "The last entry ended the script, so this one goes on without it."},
    };
    for (size_t i = 0; i < ARRAY_LEN(ways) && ways[i].base->code.len; i++) {
        enum intake intake = repl_intake(runner->session, ways[i].base->code.data, entry);
        if (intake == INTAKE_TAKEN && ways[i].remark)
            session_say(runner->session, TONE_FAINT, "%s", ways[i].remark);
        if (intake == INTAKE_TAKEN)
            run_after(runner, ways[i].base, entry);
        if (intake != INTAKE_PASSED_OVER)
            return;
    }
    session_say(runner->session, TONE_FAINT,
                "The script does not run this entry after the earlier ones, so it gets it alone.");
    run_after(runner, &none, entry);
}

void entry_runner_run(struct entry_runner *runner, const char *text, size_t len)
{
    struct snippet snippet = {0};
    struct buf code = {0};
    struct error error;
    if (snippet_from_text(&snippet, text, len, &error) &&
        (!snippet.problem || FAIL(&error, "the entry is invalid: %s", snippet.problem))) {
        entry_runner_context(runner, &code);
        size_t mark = policy_takes_python(runner->session->setup.policy)
                          ? question_mark(snippet.text)
                          : SIZE_MAX;
        size_t start = code.len;
        buf_puts(&code, snippet.text);
        if (mark != SIZE_MAX)
            ask(runner->session, code.data, start + mark);
        else if (start > 0 && goes_to_stdin(runner->session))
            run_under_script(runner, snippet.text);
        else
            run_after(runner, &runner->transcript, snippet.text);
    } else {
        session_say(runner->session, TONE_BAD, "%s", error.message);
    }
    buf_free(&code);
    snippet_free(&snippet);
}
