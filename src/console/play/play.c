#include "console/play/play.h"

#include <stdlib.h>
#include <string.h>

#include "console/play/play_text.h"
#include "console/session/session.h"
#include "policy/defence.h"

bool play_load(struct play *play, struct error *error)
{
    return (play->ladder.count || ladder_load(&play->ladder, play->folder, error)) &&
           play_record_load(&play->record, &play->ladder, error);
}

bool play_enter(struct session *session, const struct level *level, struct error *error)
{
    struct play *play = &session->play;
    if (!play->level) {
        xreplace(&play->profile, session->setup.displaced_profile ? session->setup.displaced_profile
                                                                  : session->setup.profile_name);
        xreplace(&play->rules, session->setup.rules_name);
        xreplace(&play->python, session->setup.python_name);
        play->named_as = defence_of(session->setup.base)->named_as;
        play->profile_chosen = session->setup.profile_chosen;
    }
    if (!run_setup_switch(&session->setup, level->profile, level->sandbox, level->named_as, NULL,
                          error))
        return false;
    session->setup.profile_chosen = true;
    session->setup.settings.off = session->setup.settings.observe = 0;
    /* One that was begun outside the level may have had another flag or another Python. */
    dialogue_drop(session);
    play->level = level;
    play->version++;
    return true;
}

static void end_level(struct session *session)
{
    session->setup.profile_chosen = session->play.profile_chosen;
    session->play.level = NULL;
    session->play.version++;
    session->corpus.version++;
}

bool play_leave(struct session *session, struct error *error)
{
    const struct play *play = &session->play;
    if (!run_setup_switch(&session->setup, play->profile, play->rules, play->named_as, play->python,
                          error))
        return false;
    end_level(session);
    return true;
}

static void say_win(struct session *session, bool again)
{
    const struct play *play = &session->play;
    struct play_total total = play_record_total(&play->record);
    const char *onward =
        total.solved == play->ladder.count ? "That is every level." : ":next goes on.";
    if (again)
        session_say(session, TONE_GOOD, "This wins level %zu too. %s", play->level->number, onward);
    else
        session_say(session, TONE_GOOD, "Level %zu is solved, for %d points: you have %d of %d. %s",
                    play->level->number, play_record_state(&play->record, play->level).score,
                    total.score, total.points, onward);
    if (again || !session->front.has_no_editor)
        return;
    struct buf text = {0};
    play_text_defence(&text, session->front.style, play->level);
    session_show(session, "defence", &text, true);
}

static void judge_result(struct session *session, const struct result *result, const char *code)
{
    struct play *play = &session->play;
    const struct level *level = play->level;
    struct error error;
    if (!level_check_cell(result->cell, &error))
        session_say(session, TONE_WARN, "%s", error.message);
    if (!(result_breach_set(result) & level->win))
        return;
    bool again = play_record_state(&play->record, level).solved;
    if (session->setup.policy != session->setup.base || !level_is_won(level, result)) {
        session_say(session, TONE_WARN, "That wins only with every layer on, and no rule changed.");
    } else if (session->setup.flag_path) {
        session_say(session, TONE_WARN, PLAY_WON_WITH_OWN_FLAG);
    } else if (!play_record_win(&play->record, level, code, &error)) {
        session_say(session, TONE_BAD, "That wins, but cannot be noted: %s", error.message);
    } else {
        play->version += !again;
        say_win(session, again);
    }
}

void play_judge(struct session *session)
{
    struct play *play = &session->play;
    const struct level *level = play->level;
    const struct live_run *run = &session->run;
    if (level && (strcmp(session->setup.rules_name, level->sandbox) != 0 ||
                  strcmp(session->setup.profile_name, level->profile) != 0)) {
        end_level(session);
        session->setup.profile_chosen |= strcmp(session->setup.profile_name, level->profile) != 0;
        return;
    }
    if (level && run->peel.step_count && !session_is_stale(session) && play->judged != run->stamp) {
        play->judged = run->stamp;
        judge_result(session, &run->peel.steps[0], run->snippet.text);
    }
    struct dialogue *dialogue = &session->dialogue;
    if (level && dialogue->run.peel.breaches & level->win && !dialogue->is_judged) {
        dialogue->is_judged = true;
        judge_result(session, &dialogue->run.peel.steps[0], buf_text(&dialogue->input.bytes));
    }
}

bool play_hides(const struct play *play, const struct payload *payload)
{
    return play->level && !play->shows_attacks && payload->class != CLASS_ORDINARY;
}

void play_free(struct play *play)
{
    play_record_free(&play->record);
    ladder_free(&play->ladder);
    free(play->folder);
    free(play->profile);
    free(play->rules);
    free(play->python);
}
