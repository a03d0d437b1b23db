#include "console/screen/screen.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "console/actions/play_actions.h"
#include "console/jail/dialogue_actions.h"
#include "console/jail/starter.h"
#include "console/screen/frame.h"
#include "console/screen/terminal.h"
#include "console/signals.h"

#define CHORD_KEY "^X"
/* The least time between frames that no key asked for, and the most while a run's clock shows. */
#define FRAME_MS 25
#define CLOCK_MS 250
#define LATE_MESSAGE_MS 3000

static void say(void *context, enum tone tone, const char *message)
{
    struct screen *screen = context;
    buf_truncate(&screen->message, 0);
    buf_puts(&screen->message, message);
    screen->message_tone = tone;
    screen->message_until = screen->waiting ? clock_ms() + LATE_MESSAGE_MS : 0;
}

static void show(void *context, const char *title, const char *text, bool late)
{
    struct screen *screen = context;
    page_set(&screen->result, title, text, &screen->session->page.choices);
    if (late && screen->keyed && screen->view != &result_view)
        session_say(screen->session, TONE_GOOD, "The %s is ready: M-r or :result shows it.", title);
    else
        page_open(screen, &result_view);
}

enum place screen_place(const struct screen *screen)
{
    if (screen->view != &work_view)
        return screen->view->place;
    return screen->work.in_editor              ? PLACE_EDITOR
           : screen->work.pane == PANE_INPUT   ? PLACE_INPUT
           : screen->work.pane == PANE_SESSION ? PLACE_SESSION
                                               : PLACE_PANE;
}

struct editor *screen_typing_editor(struct screen *screen)
{
    if (screen_place(screen) == PLACE_SESSION) {
        dialogue_pane_follow(&screen->work.dialogue);
        return &screen->session->dialogue.line;
    }
    return screen_place(screen) == PLACE_INPUT ? &screen->session->document.input
                                               : screen_go_to_editor(screen);
}

void screen_perform(struct screen *screen, const struct user_action *action)
{
    if (action->least > 0)
        prompt_command(screen, action->name);
    else
        action_call(screen->session, screen, action);
}

struct editor *screen_go_to_editor(struct screen *screen)
{
    screen->view = &work_view;
    work_return_to_editor(&screen->work);
    return &screen->session->document.editor;
}

void screen_suspend(struct screen *screen)
{
    storage_flush(&screen->session->storage);
    terminal_leave();
    signals_suspend();
    terminal_enter();
}

/* Returns the milliseconds until a frame is due, or -1. */
static int draw_if_due(struct screen *screen)
{
    double now = clock_ms();
    if (!screen->redraw && now < screen->drawn_at + FRAME_MS)
        return (int)(screen->drawn_at + FRAME_MS - now) + 1;
    frame_draw(screen);
    screen->redraw = false;
    screen->drawn_at = now;
    return screen->session->run.job ? CLOCK_MS : -1;
}

bool screen_next_key(struct screen *screen, struct key *key)
{
    struct session *session = screen->session;
    screen->redraw = true;
    screen->waiting = true;
    while (!session->quitting && !signals_ending()) {
        if (signals_take(SIGTSTP))
            screen_suspend(screen);
        if (signals_take(SIGWINCH) || signals_take(SIGCONT))
            terminal_enter();
        /* The key itself sends no signal here, so this is someone's kill. */
        if (signals_take(SIGINT))
            break;
        work_ask(screen);
        session->hunt.is_on_show = screen->view == &hunt_view;
        int timeout = session_tick(session);
        bool takes_code = screen_place(screen) & PLACES_TYPING && !screen->prompt.label;
        if (keys_next(&screen->keys, takes_code, key)) {
            screen->waiting = false;
            return true;
        }
        timeout =
            clock_sooner(clock_sooner(timeout, keys_timeout(&screen->keys)), draw_if_due(screen));
        if (signals_wait(session, STDIN_FILENO, timeout) && !keys_fill(&screen->keys, STDIN_FILENO))
            break;
    }
    session->quitting = true;
    return false;
}

bool screen_ask_key(struct screen *screen, const char *question, struct key *key)
{
    session_say(screen->session, TONE_INFO, "%s", question);
    bool got = screen_next_key(screen, key);
    buf_truncate(&screen->message, 0);
    if (got)
        keys_split(&screen->keys, key);
    return got;
}

static void enter_text(struct screen *screen, const struct key *key)
{
    struct editor *editor = screen_typing_editor(screen);
    const struct buf *paste = &screen->keys.paste;
    struct error error;
    if (!(*key->text ? editing_type(editor, key->text, &error)
          : screen_place(screen) == PLACE_SESSION
              ? dialogue_paste(screen, paste, &error)
              : editing_paste(editor, buf_text(paste), paste->len, &error)))
        session_say(screen->session, TONE_BAD, "%s", error.message);
}

static void handle_key(struct screen *screen, struct key *key)
{
    enum place place = screen_place(screen);
    char name[2 * sizeof key->name];
    snprintf(name, sizeof name, "%s%s", screen->chord, key->name);
    bool in_chord = *screen->chord;
    *screen->chord = '\0';
    screen->keyed = true;
    screen->interrupted &= strcmp(name, "^C") == 0;
    if (clock_ms() >= screen->message_until)
        buf_truncate(&screen->message, 0);
    if (strcmp(key->name, KEY_POINTED) == 0) {
        mouse_handle(screen, key->pointing);
        return;
    }

    const struct user_action *action = action_for_key(name, place);
    if (!action && !in_chord && keys_split(&screen->keys, key))
        action = action_for_key(key->name, place);
    if (action) {
        screen_perform(screen, action);
    } else if (strcmp(name, CHORD_KEY) == 0) {
        memcpy(screen->chord, CHORD_KEY, sizeof CHORD_KEY);
    } else if (!strcmp(key->name, KEY_PASTED) ||
               (*key->text && place & PLACES_TYPING && !in_chord)) {
        enter_text(screen, key);
    } else if (!in_chord || (strcmp(key->name, "Esc") != 0 && strcmp(key->name, "^G") != 0)) {
        session_say(screen->session, TONE_FAINT, "%s does nothing here. %s^G lists the keys.", name,
                    place == PLACE_EDITOR ? "" : "Esc goes back; ");
    }
}

static void greet(struct screen *screen, bool plays)
{
    struct session *session = screen->session;
    struct document *document = &session->document;
    bool named = document->path;
    enum draft_found found;
    struct error error;
    bool kept = draft_open(&session->storage.draft, document,
                           !json_object_get(session->setup.given_input, "stdin") &&
                               !document->input.text.len,
                           &found, &error);
    if (found == DRAFT_RESUMED && !document_is_blank(document) && document_is_modified(document)) {
        session_say(session, TONE_PLAIN, "%s",
                    named ? "Your unsaved changes are back. ^_ undoes them."
                          : "Your last draft is back. ^X^N starts a new snippet.");
    } else if (found == DRAFT_SHELVED) {
        session_say(session, TONE_PLAIN, "Your last draft is in the history (F7).");
    } else if (found == DRAFT_NONE && !named && !plays) {
        session_say(session, TONE_INFO, "%s", starter_advice(session->setup.policy));
    }
    if (found != DRAFT_RESUMED && !named && !plays)
        starter_put(document, session->setup.policy);
    if (!kept)
        storage_fail(&session->storage, &error);
}

bool screen_run(struct session *session, const struct screen_options *options, struct error *error)
{
    struct screen screen = {.session = session, .view = &work_view};
    session->front =
        (struct front){.context = &screen, .style = {.colour = true}, .say = say, .show = show};
    session->pacing.live = options->live;
    struct play *play = &session->play;
    if ((options->path && !document_open(&session->document, options->path, error)) ||
        (options->plays && !play_load(play, error)) ||
        (options->level && !ladder_find(&play->ladder, options->level, error)) ||
        !terminal_open(error))
        return false;
    paint_init(options->ascii);
    terminal_take_mouse(true);
    work_init(&screen.work);
    greet(&screen, options->plays);
    session_warn_of_policy(session);
    if (options->plays && !options->level && !play_record_first_unsolved(&play->record))
        screen_perform(&screen, action_named("levels"));
    else if (options->plays && !play_actions_open(session, options->level, error))
        session_say(session, TONE_BAD, "%s", error->message);
    for (struct key key; screen_next_key(&screen, &key);) {
        uint64_t loads = session->document.loads;
        bool job = session->job.kind;
        handle_key(&screen, &key);
        screen.keyed &= job || !session->job.kind;
        if (loads != session->document.loads)
            screen_go_to_editor(&screen);
    }

    dialogue_stop(session);
    storage_flush(&session->storage);
    session->front = (struct front){0};
    prompt_close(&screen.prompt);
    terminal_close();
    work_free(&screen.work);
    browser_free(&screen.corpus);
    browser_free(&screen.history);
    hunt_panes_free(&screen.hunt);
    page_free(&screen.result);
    page_free(&screen.help);
    keys_free(&screen.keys);
    buf_free(&screen.search);
    buf_free(&screen.message);
    return true;
}
