#include "supervisor/target/jail/trail_view.h"

const struct statement *view_statement(const struct trail_view *view, struct trail_place place)
{
    return place.file < TRAIL_FILE_LIMIT ? outline_at(view->outlines[place.file], place.line)
                                         : NULL;
}

/* Of all its lines together. */
static struct trail_visit visit_of(const struct trail_view *view, const struct statement *statement)
{
    struct trail_visit all = {0};
    uint16_t file = 0;
    while (file + 1 < TRAIL_FILE_LIMIT && view->outlines[file] != statement->outline)
        file++;
    for (int line = statement->first_line; line <= statement->last_line; line++) {
        struct trail_place place = {file, (uint16_t)line};
        const struct trail_visit *one = &view->trail->visits[trail_slot(place)];
        if (one->place.file != file || one->place.line != line)
            continue;
        all.first = all.first && all.first < one->first ? all.first : one->first;
        all.latest = all.latest > one->latest ? all.latest : one->latest;
        all.acted = all.acted > one->acted ? all.acted : one->acted;
    }
    all.latest = all.latest >= view->since ? all.latest : 0;
    return all;
}

static bool came_from(const struct trail_view *view, const struct trail_exception *exception,
                      const struct statement *head, uint32_t tick)
{
    return exception->tick > tick && view_statement(view, exception->place) == head;
}

/* Whether anything of the same function that follows it has run since. */
static bool has_gone_on(const struct trail_view *view, const struct statement *head, uint32_t tick)
{
    const struct statement *function = statement_function(head);
    bool returns = statement_mentions(head + 1, "return");
    const struct statement *from = returns && function ? function : head->end;
    const struct statement *end = returns && function ? function->end
                                  : head->parent      ? head->parent->end
                                                      : head->end;
    for (const struct statement *each = from; each < end; each++)
        if (visit_of(view, each).latest > tick)
            return true;
    return false;
}

/* The line does not say whether the body of `if x: y` ran, but what came of it does. */
static bool ran_inline_body(const struct trail_view *view, const struct statement *head)
{
    const struct script_trail *trail = view->trail;
    struct trail_visit visit = visit_of(view, head + 1);
    unsigned traits = head[1].traits;
    if (!visit.latest)
        return false;
    if (came_from(view, &trail->exited, head, visit.latest) ||
        came_from(view, &trail->raised, head, visit.latest))
        return true;
    if (traits & TRAIT_STOPS)
        return visit.latest == trail->tick && statement_mentions(head + 1, "_exit");
    return traits & TRAIT_JUMPS ? !has_gone_on(view, head, visit.latest)
                                : visit.acted >= visit.latest;
}

uint32_t view_reached(const struct trail_view *view, const struct statement *statement)
{
    bool is_conditional =
        statement->is_inline && statement_starts_with(statement->parent, "if elif");
    return is_conditional && !ran_inline_body(view, statement->parent)
               ? 0
               : visit_of(view, statement).latest;
}

uint32_t view_first_reached(const struct trail_view *view, const struct statement *statement)
{
    return visit_of(view, statement).first;
}

bool view_entered(const struct trail_view *view, const struct statement *head)
{
    const struct statement *inner = view_latest(view, head + 1, head->end, 0);
    /* A head that reads has come round again by the time that its turn ends. */
    return inner &&
           (view_reached(view, inner) >= view_reached(view, head) || (head->traits & TRAIT_READS));
}

bool view_ever_entered(const struct trail_view *view, const struct statement *head)
{
    const struct statement *body = statement_inline_body(head);
    if (body)
        return visit_of(view, body).acted > view->since;
    return head + 1 < head->end && visit_of(view, head + 1).latest > view->since;
}

const struct statement *view_latest(const struct trail_view *view, const struct statement *from,
                                    const struct statement *end, unsigned traits)
{
    const struct statement *latest = NULL;
    uint32_t latest_tick = 1;
    for (const struct statement *each = from; each < end; each++) {
        uint32_t tick = !traits || (each->traits & traits) ? view_reached(view, each) : 0;
        if (tick >= latest_tick) {
            latest = each;
            latest_tick = tick;
        }
    }
    return latest;
}

const struct statement *view_latest_in_script(const struct trail_view *view, unsigned traits)
{
    const struct outline *script = view->outlines[0];
    return script->count
               ? view_latest(view, script->statements, script->statements + script->count, traits)
               : NULL;
}
