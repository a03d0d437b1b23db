#include "console/hunt/hunt_actions.h"

#include <stdlib.h>
#include <string.h>

#include "console/hunt/hunt_pages.h"
#include "console/screen/commands.h"
#include "console/screen/screen.h"

#define COSTS_THE_POINTS "Level %zu is not solved. After a hunt, a win on it scores nothing."

static bool would_cost_points(const struct play *play)
{
    if (!play->level)
        return false;
    struct level_state state = play_record_state(&play->record, play->level);
    return !state.solved && !state.hunted;
}

static bool ask(struct screen *screen)
{
    char *question =
        xasprintf(COSTS_THE_POINTS " Hunt? (y/n)", screen->session->play.level->number);
    struct key key;
    bool agrees = screen_ask_key(screen, question, &key) && strcasecmp(key.text, "y") == 0;
    free(question);
    if (!agrees)
        session_say(screen->session, TONE_PLAIN, "No hunt was started, so the points stay.");
    return agrees;
}

static bool read_options(struct invocation *call, struct hunt_options *options)
{
    const char *seed_word = argument_at(call, 1);
    size_t seed = 0;
    if (!argument_number(call, 0, &options->budget) ||
        (seed_word && strcmp(seed_word, "0") != 0 && !argument_number(call, 1, &seed)))
        return false;
    options->seed = seed;
    return options->budget <= HUNT_MOST_BUDGET ||
           FAIL(&call->error, "the budget is at most %d", HUNT_MOST_BUDGET);
}

bool act_hunt(struct invocation *call)
{
    struct session *session = call->session;
    struct hunt_options options = {0};
    if (!read_options(call, &options) || !session_can_start(session, &call->error))
        return false;
    bool asks = would_cost_points(&session->play) && !call->force;
    if (asks && !call->screen)
        return FAIL(&call->error, COSTS_THE_POINTS " :hunt! goes ahead.",
                    session->play.level->number);
    if (asks && !ask(call->screen))
        return true;
    if (!session_hunt_start(session, options, &call->error))
        return false;
    if (call->screen)
        hunt_view_open(call->screen, HUNT_PANE_ROUTES, "");
    return true;
}

static bool check_hunted(struct invocation *call)
{
    return call->session->hunt.policy ||
           FAIL(&call->error, "there is no hunt yet: :hunt starts one");
}

bool act_hunt_pane(struct invocation *call)
{
    if (!check_hunted(call))
        return false;
    char *words = strlist_join(&call->words, " ");
    if (call->action->value == HUNT_PANE_ROUTES)
        hunt_pages_show_routes(call->session, words);
    else
        hunt_pages_show_accepts(call->session);
    free(words);
    return true;
}

/* Its key also leads back. */
bool ui_hunt_pane(struct invocation *call)
{
    struct screen *screen = call->screen;
    if (screen->view == &hunt_view && screen->keyed)
        return ui_back(call);
    if (!check_hunted(call))
        return false;
    char *words = strlist_join(&call->words, " ");
    hunt_view_open(screen, (enum hunt_pane)call->action->value, *words ? words : NULL);
    free(words);
    return true;
}
