#include "console/repl.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "console/edit/syntax.h"
#include "console/signals.h"
#include "render/result_text.h"
#include "research/assess.h"

#define PROMPT ">>> "
#define PROMPT_MORE "... "

struct repl {
    struct session *session;
    struct buf entry;
    struct syntax_entry shape;
    size_t lines;   /* in the entry */
    bool gathering; /* until :end */
    bool failed;
};

static void print(struct repl *repl, struct buf *text)
{
    if (!style_write(stdout, text))
        repl->session->quitting = true;
    buf_free(text);
}

static void say(void *context, enum tone tone, const char *message)
{
    struct repl *repl = context;
    struct buf text = {0};
    if (tone == TONE_BAD) {
        repl->failed = true;
        buf_puts(&text, "gauntlet: ");
        style_message(&text, message);
        style_write(stderr, &text);
        buf_free(&text);
        return;
    }
    style_printf(&text, repl->session->front.style, tone, "%s\n", message);
    print(repl, &text);
}

static void show(void *context, const char *title, const char *page, bool late)
{
    (void)title;
    (void)late;
    struct buf text = {0};
    buf_puts(&text, page);
    print(context, &text);
}

static void print_result(struct repl *repl)
{
    const struct session *session = repl->session;
    struct buf text = {0};
    text_result(&text, session->front.style,
                &(struct text_source){document_name(&session->document), &session->run.snippet},
                &session->run.peel.steps[0]);
    print(repl, &text);
}

static void print_peel(struct repl *repl)
{
    const struct peel *peel = &repl->session->run.peel;
    struct style style = repl->session->front.style;
    struct tier tier = assess(peel).tier;
    struct buf text = {0};
    if (peel->chain_length) {
        style_printf(&text, style, TONE_STRONG, "peel:    ");
        peel_describe(&text, peel);
        if (peel->stop != PEEL_COMPLETE)
            buf_printf(&text, " (%s)", peel_stop_reason(peel));
        buf_putc(&text, '\n');
    }
    if (tier.points) {
        style_printf(&text, style, TONE_STRONG, "tier:    ");
        buf_printf(&text, "%s, %d point%s\n", tier.name, tier.points,
                   text_plural((size_t)tier.points));
    }
    print(repl, &text);
}

/* Waits for what the last line started. The verdict is printed before the peel has ended. */
static void settle(struct repl *repl)
{
    struct session *session = repl->session;
    const struct live_run *run = &session->run;
    uint64_t version = run->version;
    bool prints = run->job && !run->shows_steps;
    bool runs = run->job;
    bool printed = false;
    while (session_is_busy(session) && !signals_ending()) {
        signals_wait(session, -1, -1);
        if (signals_take(SIGTSTP))
            signals_suspend();
        if (prints && !printed && run->version != version && run->peel.step_count) {
            print_result(repl);
            printed = true;
        }
        if (signals_take(SIGINT))
            session_stop(session);
    }
    if (printed && run->finished)
        print_peel(repl);
    if (runs && run->version != version && *run->failure.message)
        session_say(session, TONE_BAD, "%s", run->failure.message);
}

static void drop_entry(struct repl *repl)
{
    buf_truncate(&repl->entry, 0);
    repl->shape = (struct syntax_entry){0};
    repl->lines = 0;
    repl->gathering = false;
}

static void run_entry(struct repl *repl)
{
    struct session *session = repl->session;
    struct snippet snippet = {0};
    struct error error;
    bool blank = strspn(buf_text(&repl->entry), " \t\n") == repl->entry.len;
    if (!blank && buf_text(&repl->entry)[repl->entry.len - 1] != '\n')
        buf_putc(&repl->entry, '\n');
    if (!blank && session_is_stale(session))
        session_put_aside(session);
    if (!blank &&
        !(snippet_from_text(&snippet, repl->entry.data, repl->entry.len, &error) &&
          (!snippet.problem || FAIL(&error, "the entry is invalid: %s", snippet.problem)) &&
          document_replace(&session->document, snippet.text, &error) &&
          session_run(session, false, &error)))
        session_say(session, TONE_BAD, "%s", error.message);
    snippet_free(&snippet);
    drop_entry(repl);
    settle(repl);
}

bool repl_begin(struct invocation *call)
{
    struct repl *repl = call->session->front.context;
    repl->gathering = true;
    return true;
}

/* Within an entry it is seen before any command is, so here it has nothing to end. */
bool repl_end(struct invocation *call)
{
    return FAIL(&call->error, "no entry is open: :begin starts one");
}

/* In a string or in brackets, a line that starts with a colon is Python. */
static bool is_command(const struct repl *repl, const char *line)
{
    return !repl->gathering && line[strspn(line, " \t")] == ':' && !repl->shape.syntax.quote &&
           repl->shape.syntax.depth == 0;
}

static void take_line(struct repl *repl, const struct buf *line)
{
    const char *text = buf_text(line);
    const char *start = text + strspn(text, " \t");
    if (repl->lines + repl->gathering > 0 && strncmp(start, ":end", 4) == 0 &&
        !start[4 + strspn(start + 4, " \t")]) {
        run_entry(repl);
    } else if (is_command(repl, text)) {
        run_entry(repl);
        action_call_line(repl->session, NULL, text);
        settle(repl);
    } else if (repl->lines > 0 || repl->gathering ||
               (*start && (*start != '#' || strchr(text, '\n')))) {
        buf_puts(&repl->entry, repl->lines++ ? "\n" : "");
        buf_add(&repl->entry, text, line->len);
        /* Past the limit it is refused in any case. */
        buf_truncate(&repl->entry, 2 * FILE_INPUT_LIMIT);
        bool ended = syntax_entry_add(&repl->shape, text, line->len);
        /* Several lines that were pasted or recalled are one entry as they stand. */
        bool whole = repl->lines == 1 && strchr(text, '\n');
        if (!repl->gathering && (whole || ended))
            run_entry(repl);
    }
}

bool repl_run(struct session *session, struct repl_input input, struct style style)
{
    struct repl repl = {.session = session};
    struct buf line = {0};
    struct error error;
    session->front = (struct front){
        .context = &repl, .style = style, .has_no_editor = true, .say = say, .show = show};
    while (!session->quitting && !signals_ending()) {
        buf_truncate(&line, 0);
        enum repl_read got = input.read(
            input.context, repl.lines || repl.gathering ? PROMPT_MORE : PROMPT, &line, &error);
        if (got == REPL_END) {
            run_entry(&repl);
            break;
        }
        if (got == REPL_LINE)
            take_line(&repl, &line);
        else
            drop_entry(&repl);
        if (got == REPL_FAILED)
            session_say(session, TONE_BAD, "%s", error.message);
    }
    session_flush(session);
    session->front = (struct front){0};
    buf_free(&line);
    buf_free(&repl.entry);
    return !repl.failed;
}
