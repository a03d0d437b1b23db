#include "console/repl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "console/edit/syntax.h"
#include "console/repl_entry.h"
#include "console/signals.h"
#include "console/views/work.h"

#define PROMPT ">>> "
#define PROMPT_MORE "... "

struct repl {
    struct session *session;
    struct entry_runner runner;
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

static void drop_entry(struct repl *repl)
{
    buf_truncate(&repl->entry, 0);
    repl->shape = (struct syntax_entry){0};
    repl->lines = 0;
    repl->gathering = false;
}

static void run_entry(struct repl *repl)
{
    struct buf *entry = &repl->entry;
    if (strspn(buf_text(entry), " \t\n") < entry->len) {
        buf_puts(entry, entry->data[entry->len - 1] == '\n' ? "" : "\n");
        entry_runner_run(&repl->runner, entry->data, entry->len);
    }
    drop_entry(repl);
}

void repl_code_so_far(struct session *session, struct buf *out)
{
    struct repl *repl = session->front.context;
    entry_runner_context(&repl->runner, out);
    buf_add(out, buf_text(&repl->entry), repl->entry.len);
    buf_puts(out, repl->lines ? "\n" : "");
}

bool repl_stateful(struct invocation *call)
{
    struct session *session = call->session;
    bool was = session->setup.stateful;
    if (call->screen)
        return FAIL(&call->error, "the editor runs all its lines together, so names carry over "
                                  "already; :stateful is for gauntlet repl");
    if (!argument_switch(call, &session->setup.stateful))
        return false;
    struct entry_runner *runner = &((struct repl *)session->front.context)->runner;
    if (was != session->setup.stateful) {
        entry_runner_forget(runner);
        runner->revision = session->document.editor.revision;
    }
    session_say(session, TONE_PLAIN,
                session->setup.stateful ? "Names carry over from now on. :new forgets them."
                                        : "Each entry is an independent run.");
    return true;
}

bool repl_inside(struct invocation *call)
{
    struct session *session = call->session;
    enum inside inside = (enum inside)(call->action->value - PANE_TRACE);
    if (document_is_blank(&session->document))
        return FAIL(&call->error, "there is no snippet yet");
    if (!work_has_pane(session, (enum pane)call->action->value))
        return FAIL(&call->error, WORK_NOT_PYTHON, call->action->name);
    if (inside == INSIDE_TRACE && session_is_stale(session) &&
        !session_run(session, false, &call->error))
        return false;
    session->insights.wanted = INSIGHT_BIT(inside_source(inside));
    entry_runner_wait(session);
    struct buf text = {0};
    struct spans spans = {0};
    inside_text(&text, &spans, session, inside);
    session_show(session, inside_names[inside], &text, false);
    free(spans.items);
    return true;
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
        entry_runner_settle(&repl->runner);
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
    struct repl repl = {.session = session, .runner.session = session};
    session->setup.seed = session_new_seed();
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
    storage_flush(&session->storage);
    session->front = (struct front){0};
    buf_free(&line);
    buf_free(&repl.entry);
    entry_runner_forget(&repl.runner);
    return !repl.failed;
}
