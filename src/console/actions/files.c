#include "console/actions/files.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "console/edit/stand_in.h"
#include "console/session/attempts.h"
#include "console/signals.h"

#define HISTORY_ROWS 20

static void say_loaded(struct session *session, const char *what)
{
    const struct editor *editor = &session->document.editor;
    int lines = editor_line_of(editor, editor->text.len ? editor->text.len - 1 : 0);
    session->document.loads++;
    if (editor->text.len == 0)
        session_say(session, TONE_PLAIN, "%s is empty.", what);
    else
        session_say(session, TONE_PLAIN, "%s: %d line%s.%s", what, lines,
                    text_plural((size_t)lines), session->pacing.live ? "" : " :run runs it.");
}

bool files_take(struct session *session, const char *text, const char *what, struct error *error)
{
    storage_put_aside(&session->storage);
    if (!document_replace(&session->document, text, error))
        return false;
    run_setup_keep_case_input(&session->setup, NULL);
    say_loaded(session, what);
    return true;
}

bool files_take_bytes(struct session *session, const char *bytes, size_t len, const char *what,
                      struct error *error)
{
    struct buf text = {0};
    stand_ins_from_bytes(&text, bytes, len, false);
    bool ok = files_take(session, buf_text(&text), what, error);
    buf_free(&text);
    return ok;
}

bool act_new(struct invocation *call)
{
    return files_take(call->session, "", "The last snippet is in the history, and this one",
                      &call->error);
}

bool act_open(struct invocation *call)
{
    struct session *session = call->session;
    const char *path = call->words.count ? argument_at(call, 0) : session->document.path;
    if (!path)
        return fail_with_usage(call);
    storage_put_aside(&session->storage);
    if (!document_open(&session->document, path, &call->error))
        return false;
    run_setup_keep_case_input(&session->setup, NULL);
    say_loaded(session, document_name(&session->document));
    return true;
}

bool act_save(struct invocation *call)
{
    struct session *session = call->session;
    if (!document_save(&session->document, argument_at(call, 0), call->force, &call->error))
        return false;
    storage_note_draft(&session->storage);
    session_say(session, TONE_GOOD, "Saved %s", session->document.path);
    return true;
}

bool act_edit(struct invocation *call)
{
    struct session *session = call->session;
    bool ok = document_edit_outside(&session->document, &call->error);
    /* The keys that send these were meant for the editor. */
    signals_take(SIGINT);
    signals_take(SIGQUIT);
    if (!ok)
        return false;
    say_loaded(session, document_name(&session->document));
    return true;
}

bool act_input(struct invocation *call)
{
    struct session *session = call->session;
    struct editor *input = &session->document.input;
    const char *path = argument_at(call, 0);
    struct buf bytes = {0};
    struct buf text = {0};
    bool ok = !path ||
              (file_check_regular(path, &call->error) &&
               (session->document.is_bytes ? file_read(path, FILE_INPUT_LIMIT, &bytes, &call->error)
                                           : file_read_text(path, &bytes, &call->error)));
    stand_ins_from_bytes(&text, buf_text(&bytes), bytes.len, false);
    ok = ok && editor_set(input, buf_text(&text), &call->error);
    if (ok)
        session_say(session, TONE_PLAIN, "Standard input has %zu byte%s.", bytes.len,
                    text_plural(bytes.len));
    buf_free(&bytes);
    buf_free(&text);
    return ok;
}

bool act_list(struct invocation *call)
{
    struct session *session = call->session;
    if (document_is_blank(&session->document))
        return FAIL(&call->error, "there is no snippet yet");
    struct buf text = {0};
    int number = 1;
    for (const char *line = document_text(&session->document); *line; number++) {
        size_t len = strcspn(line, "\n");
        len += line[len] == '\n';
        char *gutter = xasprintf("%4d | ", number);
        struct buf bytes = {0};
        stand_ins_to_bytes(&bytes, line, len - (line[len - 1] == '\n'));
        style_block(&text, gutter, bytes.len ? bytes.data : "\n", bytes.len ? bytes.len : 1);
        buf_free(&bytes);
        free(gutter);
        line += len;
    }
    session_show(session, document_name(&session->document), &text, false);
    return true;
}

bool act_export(struct invocation *call)
{
    struct session *session = call->session;
    if (!session->page.text)
        return FAIL(&call->error, "there is no page to export yet: try :report");
    if (!document_write_file(argument_at(call, 0), session->page.text, call->force, &call->error))
        return false;
    session_say(session, TONE_GOOD, "Wrote %s", argument_at(call, 0));
    return true;
}

bool act_history(struct invocation *call)
{
    struct session *session = call->session;
    storage_record(&session->storage);
    json_t *attempts = attempts_read();
    char *words = strlist_join(&call->words, " ");
    struct buf text = {0};
    for (size_t i = 0, rows = 0; i < json_array_size(attempts) && rows < HISTORY_ROWS; i++) {
        if (attempt_matches(json_array_get(attempts, i), words)) {
            attempt_row(&text, session->front.style, i + 1, json_array_get(attempts, i));
            rows++;
        }
    }
    if (text.len)
        session_show(session, "history", &text, false);
    else
        session_say(session, TONE_PLAIN, *words ? "No attempt matches." : "No attempts yet.");
    free(words);
    json_decref(attempts);
    return true;
}

bool act_recall(struct invocation *call)
{
    size_t number = 1;
    if (!argument_number(call, 0, &number))
        return false;
    storage_record(&call->session->storage);
    json_t *attempts = attempts_read();
    const json_t *attempt = json_array_get(attempts, number - 1);
    bool ok = attempt ? files_take(call->session, json_text_at(attempt, "code"), "From the history",
                                   &call->error)
                      : FAIL(&call->error, "there is no attempt %zu: the history has %zu", number,
                             json_array_size(attempts));
    json_decref(attempts);
    return ok;
}
