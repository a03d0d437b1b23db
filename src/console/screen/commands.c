#include "console/screen/commands.h"

#include <stdlib.h>
#include <string.h>

#include "console/actions/cases.h"
#include "console/actions/clipboard.h"
#include "console/actions/files.h"
#include "console/actions/help.h"
#include "console/actions/settings.h"
#include "console/screen/screen.h"
#include "console/screen/terminal.h"

bool ui_move(struct invocation *call)
{
    struct screen *screen = call->screen;
    enum motion motion = (enum motion)call->action->value;
    if (screen_place(screen) == PLACE_SESSION) {
        dialogue_pane_move(screen, motion);
    } else if (screen_place(screen) & PLACES_TYPING) {
        code_move(screen->work.in_editor ? &screen->work.code : &screen->work.input,
                  screen_typing_editor(screen), motion);
    } else if (motion == MOTION_LEFT || motion == MOTION_RIGHT) {
        const struct view *view = screen->view;
        (view->sideways ? view->sideways : view->next_pane)(screen, motion == MOTION_LEFT ? -1 : 1);
    } else {
        pager_move(screen->view->pager(screen), motion);
        screen->view->moved(screen);
    }
    return true;
}

bool ui_edit(struct invocation *call)
{
    enum edit edit = (enum edit)call->action->value;
    /* What was said of the text, such as that it is minimized, no longer holds. */
    if (edit == EDIT_UNDO || edit == EDIT_REDO)
        buf_truncate(&call->screen->message, 0);
    struct editor *editor = screen_typing_editor(call->screen);
    if (edit == EDIT_NEWLINE && call->session->document.is_text)
        return editing_paste(editor, "\n", 1, &call->error);
    return editing_apply(editor, edit, &call->error);
}

static void insert_completion(void *context, const char *addition, const char *remark)
{
    struct screen *screen = context;
    struct editor *editor = &screen->session->document.editor;
    struct error error;
    if (editor->revision != screen->completing_revision || editor->cursor != screen->completing_at)
        return;
    if (*addition && !editing_paste(editor, addition, strlen(addition), &error))
        session_say(screen->session, TONE_BAD, "%s", error.message);
    else if (*remark)
        session_say(screen->session, TONE_INFO, "%s", remark);
    /* It is about this word only. */
    screen->message_until = 0;
}

bool ui_complete(struct invocation *call)
{
    struct screen *screen = call->screen;
    struct editor *editor = screen_go_to_editor(screen);
    screen->completing_revision = editor->revision;
    screen->completing_at = editor->cursor;
    if (call->session->document.is_text)
        return editing_type(editor, "\t", &call->error);
    return (!editor->selecting && completion_start(call->session, buf_text(&editor->text),
                                                   editor->cursor, insert_completion, screen)) ||
           editing_apply(editor, EDIT_INDENT, &call->error);
}

bool ui_mouse(struct invocation *call)
{
    bool on = terminal_has_mouse();
    if (!argument_switch(call, &on))
        return false;
    if (!terminal_take_mouse(on))
        return FAIL(&call->error, "terminfo says that this terminal reports no mouse");
    session_say(call->session, TONE_PLAIN,
                on ? "The mouse clicks and scrolls." : "The mouse is the terminal's own.");
    return true;
}

/* In the session pane, what there is to copy or search is the output, unless text is selected. */
static bool is_in_a_text(const struct screen *screen)
{
    enum place place = screen_place(screen);
    return place == PLACE_SESSION ? screen->session->dialogue.line.selecting
                                  : place & PLACES_TYPING;
}

bool ui_clip(struct invocation *call)
{
    struct screen *screen = call->screen;
    if (call->words.count)
        return act_clip(call);
    if (is_in_a_text(screen)) {
        const struct editor *editor = screen_typing_editor(screen);
        size_t from;
        size_t to;
        editing_selection(editor, &from, &to);
        return clipboard_send(call, buf_text(&editor->text) + (from < to ? from : 0),
                              from < to ? to - from : editor->text.len);
    }
    const char *text = screen->view->selection ? screen->view->selection(screen) : NULL;
    if (!text)
        text = buf_text(&screen->view->pager(screen)->text);
    return clipboard_send(call, text, strlen(text));
}

bool ui_input(struct invocation *call)
{
    return call->words.count ? act_input(call) : ui_show_pane(call);
}

bool ui_line(struct invocation *call)
{
    size_t line = 1;
    if (!argument_number(call, 0, &line))
        return false;
    struct editor *editor = screen_go_to_editor(call->screen);
    editing_jump(editor, editor_place(editor, (int)line, 1));
    return true;
}

bool ui_finding(struct invocation *call)
{
    call->screen->view = &work_view;
    return work_next_finding(call->screen, call->action->value) ||
           FAIL(&call->error, "there is no finding on any line");
}

/* `fresh` lets it match where it stands. */
static bool find(struct screen *screen, bool fresh, bool backward)
{
    const char *words = buf_text(&screen->search);
    if (is_in_a_text(screen)) {
        struct editor *editor = screen_typing_editor(screen);
        const char *text = buf_text(&editor->text);
        size_t from = editor->cursor + (!fresh && !backward && text[editor->cursor]);
        const char *found = find_words(text, from, words, backward);
        if (found)
            editing_jump(editor, (size_t)(found - text));
        return found;
    }
    struct pager *pager = screen->view->pager(screen);
    if (fresh)
        pager->match = 0;
    bool found = pager_find(pager, words, backward);
    screen->view->moved(screen);
    return found;
}

static bool narrow_down(struct screen *screen, const char *words)
{
    return screen->view->filter && screen->view->filter(screen, words);
}

/* A list is narrowed down to what matches; anything else is searched. */
static void search_for(struct screen *screen, const char *words)
{
    buf_truncate(&screen->search, 0);
    buf_puts(&screen->search, words);
    if (!narrow_down(screen, words))
        find(screen, true, false);
}

static bool say_match(struct invocation *call, bool found)
{
    return found || FAIL(&call->error, "\"%s\" is not found", buf_text(&call->screen->search));
}

bool ui_find(struct invocation *call)
{
    struct screen *screen = call->screen;
    struct editor *editor = &call->session->document.editor;
    size_t cursor = editor->cursor;
    uint64_t revision = editor->revision;
    char *words = strlist_join(&call->words, " ");
    search_for(screen, words);
    free(words);
    if (call->words.count == 0 && !prompt_search(screen, search_for)) {
        search_for(screen, "");
        if (revision == editor->revision)
            editing_jump(editor, cursor);
    }
    return screen->search.len == 0 || narrow_down(screen, screen->search.data) ||
           say_match(call, find(screen, true, false));
}

bool ui_find_again(struct invocation *call)
{
    if (call->screen->search.len == 0)
        return FAIL(&call->error, "nothing was searched for yet");
    return say_match(call, find(call->screen, false, call->action->value));
}

bool ui_command(struct invocation *call)
{
    struct editor *editor = &call->session->document.editor;
    editor->selecting = editor->selecting && editor->mark != editor->cursor;
    prompt_command(call->screen, NULL);
    return true;
}

bool ui_back(struct invocation *call)
{
    struct screen *screen = call->screen;
    if (page_close(screen))
        return true;
    if (screen->work.pane == PANE_RULE || screen->work.pane == PANE_INPUT)
        screen->work.pane = screen->work.suggested;
    screen->work.under_editor = PANE_OUTPUT;
    screen_go_to_editor(screen);
    return true;
}

bool ui_choose(struct invocation *call)
{
    return call->screen->view->choose(call);
}

bool ui_pane(struct invocation *call)
{
    call->screen->view->next_pane(call->screen, call->action->value);
    return true;
}

bool ui_show_pane(struct invocation *call)
{
    if (!work_has_pane(call->session, (enum pane)call->action->value))
        return FAIL(&call->error, WORK_NOT_PYTHON, call->action->name);
    call->screen->view = &work_view;
    work_focus(call->screen, (enum pane)call->action->value);
    return true;
}

bool ui_browse(struct invocation *call)
{
    const struct view *view = call->action->value == PLACE_CORPUS ? &corpus_view : &history_view;
    if (call->screen->view == view && call->words.count == 0 && !call->force)
        return ui_back(call);
    if (view == &corpus_view)
        cases_mind_spoilers(call);
    char *words = strlist_join(&call->words, " ");
    bool ok = browser_open(call->screen, view, words, &call->error);
    free(words);
    return ok;
}

bool ui_result(struct invocation *call)
{
    if (!call->screen->result.title)
        return FAIL(&call->error, "no command has given a page yet");
    page_open(call->screen, &result_view);
    return true;
}

bool ui_help(struct invocation *call)
{
    struct screen *screen = call->screen;
    struct editor *editor = &call->session->document.editor;
    if (call->words.count > 0)
        return act_help(call);
    if (screen->view == &help_view)
        return ui_back(call);
    /* Its key is also the one that cancels in Emacs. */
    if (screen->keyed && screen_place(screen) == PLACE_EDITOR && editor->selecting) {
        editor->selecting = false;
        return true;
    }
    struct buf text = {0};
    help_list(&text, call->session->front.style, true);
    page_set(&screen->help, "help", buf_text(&text), NULL);
    page_open(screen, &help_view);
    buf_free(&text);
    return true;
}

bool ui_live(struct invocation *call)
{
    struct session *session = call->session;
    if (!argument_switch(call, &session->pacing.live))
        return false;
    session->pacing.run_at = 0;
    session->setup.changes += session->pacing.live;
    session_say(session, TONE_PLAIN,
                session->pacing.live ? "Live: the snippet runs whenever you pause."
                                     : "Manual: ^R runs the snippet.");
    return true;
}

bool ui_stop(struct invocation *call)
{
    struct screen *screen = call->screen;
    if (session_stop(call->session) || dialogue_stop(call->session))
        return true;
    if (screen->interrupted)
        return act_quit(call);
    screen->interrupted = true;
    session_say(call->session, TONE_PLAIN, "Nothing is running. ^C again, or ^Q, quits.");
    return true;
}

/* Its key asks for a name, while the bare command reads the file again. */
bool ui_open(struct invocation *call)
{
    if (!call->screen->keyed)
        return act_open(call);
    prompt_command(call->screen, "open");
    return true;
}

bool ui_save(struct invocation *call)
{
    if (call->words.count > 0 || call->session->document.path)
        return act_save(call);
    prompt_command(call->screen, call->force ? "save!" : "save");
    return true;
}

bool ui_edit_outside(struct invocation *call)
{
    storage_flush(&call->session->storage);
    terminal_leave();
    bool ok = act_edit(call);
    terminal_enter();
    screen_go_to_editor(call->screen);
    return ok;
}

bool ui_suspend(struct invocation *call)
{
    screen_suspend(call->screen);
    return true;
}

bool ui_redraw(struct invocation *call)
{
    (void)call;
    terminal_enter();
    return true;
}
