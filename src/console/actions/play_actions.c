#include "console/actions/play_actions.h"

#include <stdlib.h>

#include "console/actions/files.h"
#include "console/play/play_text.h"

static void show_level(struct session *session)
{
    struct buf text = {0};
    play_text_page(&text, session->front.style, &session->play.record, session->play.level);
    session_show(session, "level", &text, false);
}

static bool open_level(struct session *session, const struct level *level, struct error *error)
{
    if (!play_enter(session, level, error))
        return false;
    if (session->front.has_no_editor) {
        storage_put_aside(&session->storage);
        show_level(session);
        return document_replace(&session->document, "", error);
    }
    if (!files_take(session, level->starter, "The level", error))
        return false;
    struct editor *editor = &session->document.editor;
    editor->cursor = editor_line_end(editor, editor->text.len ? editor->text.len - 1 : 0);
    session_say(session, TONE_INFO, "Edit the snippet until it wins. Stuck? Esc, then hint.");
    return true;
}

bool play_actions_open(struct session *session, const char *word, struct error *error)
{
    struct play *play = &session->play;
    if (!play_load(play, error))
        return false;
    const struct level *level =
        word ? ladder_find(&play->ladder, word, error) : play_record_first_unsolved(&play->record);
    if (!level && !word)
        return FAIL(error, "every level is solved: :levels lists them, to play one again");
    return level && open_level(session, level, error);
}

/* Its key must not throw away the work on a level. */
bool act_play(struct invocation *call)
{
    const struct play *play = &call->session->play;
    if (call->words.count == 0 && play->level)
        return play_record_state(&play->record, play->level).solved ? act_next(call)
                                                                    : act_levels(call);
    return play_actions_open(call->session, argument_at(call, 0), &call->error);
}

bool act_levels(struct invocation *call)
{
    struct session *session = call->session;
    struct play *play = &session->play;
    if (!play_load(play, &call->error))
        return false;
    struct choices choices = {.take = play_actions_open};
    struct buf text = {0};
    for (size_t i = 0; i < play->ladder.count; i++) {
        struct buf row = {0};
        char *number = xasprintf("%zu", play->ladder.levels[i].number);
        play_text_row(&row, session->front.style, &play->record, &play->ladder.levels[i]);
        choices_add_plain(&choices, &text, &row, number);
        free(number);
    }
    play_text_score(&text, session->front.style, &play->record);
    session_offer(session, "levels", &text, false, &choices);
    return true;
}

static bool check_playing(struct invocation *call)
{
    return call->session->play.level || FAIL(&call->error, "no level is open: :play starts one");
}

bool act_level(struct invocation *call)
{
    if (!check_playing(call))
        return false;
    show_level(call->session);
    return true;
}

bool act_hint(struct invocation *call)
{
    struct play *play = &call->session->play;
    if (!check_playing(call) || !play_record_hint(&play->record, play->level, &call->error))
        return false;
    struct level_state state = play_record_state(&play->record, play->level);
    play->version++;
    session_say(call->session, TONE_INFO, "Hint %zu of %zu: %s", state.hints,
                play->level->hints.count, play->level->hints.items[state.hints - 1]);
    return true;
}

bool act_next(struct invocation *call)
{
    const struct play *play = &call->session->play;
    const struct level *level = play->level;
    if (level && level + 1 < play->ladder.levels + play->ladder.count)
        return open_level(call->session, level + 1, &call->error);
    return play_actions_open(call->session, NULL, &call->error);
}

bool act_leave(struct invocation *call)
{
    if (!check_playing(call) || !play_leave(call->session, &call->error))
        return false;
    session_say(call->session, TONE_PLAIN, "You have left the level. :play takes it up again.");
    return true;
}
