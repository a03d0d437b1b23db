#include "console/jail/source_pane.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "console/actions/play_actions.h"
#include "console/jail/source_listing.h"
#include "console/play/play_text.h"
#include "console/screen/screen.h"
#include "console/views/work_panes.h"

static void show_file(struct source_pane *pane, struct pager *pager, const struct session *session,
                      const char *name)
{
    const struct style style = {.colour = true, .in_pane = true};
    const struct play *play = &session->play;
    struct buf text = {0};
    char *file = xstrdup_or_null(name);
    if (!file || !pane->file || strcmp(file, pane->file) != 0)
        pager_rewind(pager);
    free(pane->file);
    pane->file = file;
    if (play->level)
        play_text_brief(&text, style, &play->record, play->level);
    pane->first_line = bytes_count(buf_text(&text), text.len, 0xff, '\n') + 1;
    if (file)
        source_text(&text, style, session, file, 0);
    pager_set(pager, &text);
    pager->mark_count = 0;
}

bool source_pane_refresh(struct source_pane *pane, struct pager *pager,
                         const struct session *session)
{
    if (pane->policy == session->setup.base && pane->play_version == session->play.version)
        return false;
    /* A target that is loaded again keeps its place. */
    bool stays =
        pane->policy && pane->file && pane->play_version == session->play.version &&
        strcmp(pane->policy->rules.origin.label, session->setup.base->rules.origin.label) == 0 &&
        source_check_file(session, pane->file, IGNORE_ERROR);
    policy_release(pane->policy);
    pane->policy = policy_retain(session->setup.base);
    pane->play_version = session->play.version;
    show_file(pane, pager, session, stays ? pane->file : source_main_file(session));
    if (!stays)
        pager_rewind(pager);
    return true;
}

static void mark_step(const struct source_pane *pane, struct pager *pager,
                      const struct session *session, const struct result *result, bool is_first)
{
    for (size_t i = 0; i < result->event_count && pager->mark_count < PAGER_MARK_LIMIT; i++) {
        const struct event *event = &result->events[i];
        const char *file = source_file_of(session, event);
        bool denies = is_first && event->action == ACTION_DENIED;
        if (file && pane->file && strcmp(file, pane->file) == 0 && event->action != ACTION_QUIET)
            pager->marks[pager->mark_count++] = (struct pager_mark){
                pane->first_line + (size_t)event->script_line - 1, denies ? MARK_DENIED : MARK_NEXT,
                denies ? TONE_WARN : TONE_INFO};
    }
}

void source_pane_mark(struct source_pane *pane, struct pager *pager, const struct session *session,
                      const struct peel *peel, const struct event *followed)
{
    const char *file = followed ? source_file_of(session, followed) : NULL;
    if (file && (!pane->file || strcmp(file, pane->file) != 0))
        show_file(pane, pager, session, file);
    pager->mark_count = 0;
    for (size_t step = 0; step < peel->step_count; step++)
        mark_step(pane, pager, session, &peel->steps[step], step == 0);
    if (file)
        pager->centre = pane->first_line + (size_t)followed->script_line;
}

void source_pane_free(struct source_pane *pane)
{
    free(pane->file);
    policy_release(pane->policy);
}

bool ui_source(struct invocation *call)
{
    struct screen *screen = call->screen;
    struct work *work = &screen->work;
    const char *name = argument_at(call, 0);
    if (call->action->value && !call->session->play.level)
        return act_level(call);
    if (!source_check_file(call->session, name, &call->error))
        return false;
    screen->view = &work_view;
    work_refresh(screen);
    if (name) {
        show_file(&work->source, &work->panes[PANE_SOURCE], call->session, name);
        source_pane_mark(&work->source, &work->panes[PANE_SOURCE], call->session,
                         &work_shown_run(screen)->peel, NULL);
    }
    if (call->action->value)
        pager_rewind(&work->panes[PANE_SOURCE]);
    work_focus(screen, PANE_SOURCE);
    return true;
}
