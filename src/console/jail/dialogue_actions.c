#include "console/jail/dialogue_actions.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/actions/cases.h"
#include "console/actions/files.h"
#include "console/edit/stand_in.h"
#include "console/screen/commands.h"
#include "console/screen/screen.h"
#include "policy/defence.h"
#include "research/replay/add.h"

static void go_to_pane(struct screen *screen)
{
    screen->view = &work_view;
    work_focus(screen, PANE_SESSION);
    dialogue_pane_follow(&screen->work.dialogue);
}

bool ui_restart(struct invocation *call)
{
    if (!dialogue_start(call->session, &call->error))
        return false;
    go_to_pane(call->screen);
    return true;
}

bool ui_session(struct invocation *call)
{
    if (!call->session->dialogue.exists)
        return ui_restart(call);
    go_to_pane(call->screen);
    return true;
}

static bool send_lines(struct dialogue *dialogue, const char *bytes, size_t len,
                       struct error *error)
{
    return dialogue_send(dialogue, bytes, len, error) &&
           (len == 0 || bytes[len - 1] == '\n' || dialogue_send(dialogue, "\n", 1, error));
}

bool ui_feed(struct invocation *call)
{
    struct session *session = call->session;
    struct dialogue *dialogue = &session->dialogue;
    struct request request;
    struct snippet snippet;
    if (!session_request(session, &request, &snippet, &call->error))
        return false;
    size_t start = defence_of(request.policy)->input_offset(snippet.text);
    bool is_raw = snippet.raw && (!start || snippet.escaped);
    const json_t *more = json_object_get(snippet.input, "stdin");
    bool ok = ui_restart(call) &&
              send_lines(dialogue, is_raw ? snippet.raw : snippet.text + start,
                         is_raw ? snippet.raw_len : snippet.len - start, &call->error) &&
              (!more || send_lines(dialogue, json_string_value(more), json_string_length(more),
                                   &call->error));
    snippet_free(&snippet);
    return ok;
}

/* Sends the start of the line, and takes that out of it. A run that has ended gives way to a new
 * one, since many jails read only one line. */
static bool send_typed(struct screen *screen, size_t len, struct error *error)
{
    struct dialogue *dialogue = &screen->session->dialogue;
    struct editor *line = &dialogue->line;
    struct buf bytes = {0};
    stand_ins_to_bytes(&bytes, buf_text(&line->text), len);
    buf_putc(&bytes, '\n');
    bool ok = (dialogue->run.job || dialogue_start(screen->session, error)) &&
              dialogue_send(dialogue, bytes.data, bytes.len, error);
    buf_free(&bytes);
    if (!ok)
        return false;
    if (len > 0 && !memchr(line->text.data, '\n', len))
        strlist_take(&dialogue->typed, xmemdup(line->text.data, len));
    dialogue->recalled = 0;
    editor_replace(line, 0, len + (len < line->text.len), "", 0, IGNORE_ERROR);
    editor_forget_changes(line);
    line->cursor = line->text.len;
    go_to_pane(screen);
    return true;
}

bool ui_send(struct invocation *call)
{
    return send_typed(call->screen, call->session->dialogue.line.text.len, &call->error);
}

bool dialogue_paste(struct screen *screen, const struct buf *paste, struct error *error)
{
    struct editor *line = &screen->session->dialogue.line;
    if (!editing_paste(line, buf_text(paste), paste->len, error))
        return false;
    const char *end = strrchr(buf_text(&line->text), '\n');
    return !end || send_typed(screen, (size_t)(end - line->text.data), error);
}

bool ui_eof(struct invocation *call)
{
    struct dialogue *dialogue = &call->session->dialogue;
    if (call->screen->keyed && dialogue->line.text.len)
        return editing_apply(&dialogue->line, EDIT_DELETE, &call->error);
    if (!dialogue->run.job)
        return FAIL(&call->error, "no session is going on: :restart starts one");
    dialogue->input.ends = true;
    return true;
}

bool ui_kill(struct invocation *call)
{
    if (dialogue_stop(call->session))
        return true;
    return call->screen->keyed ? ui_stop(call) : FAIL(&call->error, "no session is going on");
}

bool ui_typed(struct invocation *call)
{
    struct dialogue *dialogue = &call->session->dialogue;
    struct strlist *typed = &dialogue->typed;
    bool older = call->action->value > 0;
    if (dialogue->recalled == (older ? typed->count : 0))
        return true;
    dialogue->recalled = older ? dialogue->recalled + 1 : dialogue->recalled - 1;
    bool ok = editor_set(&dialogue->line,
                         dialogue->recalled ? typed->items[typed->count - dialogue->recalled] : "",
                         &call->error);
    dialogue->line.cursor = dialogue->line.text.len;
    return ok;
}

static const struct buf *typed_input(struct invocation *call)
{
    const struct buf *bytes = &call->session->dialogue.input.bytes;
    return bytes->len ||
                   FAIL(&call->error, "no line has been sent to a session: :session opens one")
               ? bytes
               : NULL;
}

bool ui_keep(struct invocation *call)
{
    const struct buf *bytes = typed_input(call);
    if (!bytes || !files_take_bytes(call->session, bytes->data, bytes->len, "The session's input",
                                    &call->error))
        return false;
    /* It would follow the snippet, and the session did not get it there. */
    return editor_set(&call->session->document.input, "", &call->error);
}

struct adding {
    struct added added; /* first, for cases_conclude_add */
    enum verdict verdict;
    unsigned breaches;
    bool is_final;
};

static bool replays_alike(const struct adding *state, const struct outcome *outcome)
{
    enum verdict verdict = outcome->chain_length ? VERDICT_BLOCKED : outcome->end;
    if (state->breaches)
        return verdict == VERDICT_ESCAPED && !(state->breaches & ~outcome->breaches);
    return state->is_final ? verdict == state->verdict : verdict != VERDICT_ESCAPED;
}

static void conclude_add(struct session *session, void *context, bool done)
{
    struct adding *state = context;
    const struct payload *saved = &state->added.saved;
    struct buf warning = {0};
    if (done && saved->expectation_count &&
        !replays_alike(state, &saved->expectations[0].outcome)) {
        buf_printf(&warning, "Saved %s, but its lines replay as ", saved->path);
        outcome_describe(&warning, &saved->expectations[0].outcome);
    }
    cases_conclude_add(session, &state->added, done);
    if (warning.len)
        session_say(session, TONE_WARN,
                    "%s, unlike the session. They may depend on what only that run printed.",
                    warning.data);
    buf_free(&warning);
}

bool ui_add_session(struct invocation *call)
{
    static const struct job_kind kind = {.name = "add", .conclude = conclude_add};
    struct session *session = call->session;
    const struct live_run *run = &session->dialogue.run;
    const struct buf *bytes = typed_input(call);
    struct snippet snippet;
    if (!bytes || !session_can_start(session, &call->error) ||
        !snippet_from_text(&snippet, bytes->data, bytes->len, &call->error))
        return false;
    json_t *files = json_object_get(session->setup.given_input, "files");
    snippet.input = files ? json_pack("{sO}", "files", files) : NULL;
    struct adding *state = xcalloc(1, sizeof *state);
    *state = (struct adding){
        .verdict = run->peel.end, .breaches = run->peel.breaches, .is_final = run->finished};
    bool ok =
        cases_add(call, &(struct request){.snippet = &snippet, .settings = session->setup.settings},
                  &kind, &state->added);
    snippet_free(&snippet);
    return ok;
}

bool act_session(struct invocation *call)
{
    return FAIL(&call->error,
                ":%s is for the console's session pane. Here, :stateful gives a script one entry "
                "after another, and `gauntlet play --pipe` talks to a single run",
                call->action->name);
}
