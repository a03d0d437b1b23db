#include "supervisor/target/jail/turn_outcome.h"

#include "supervisor/target/jail/fired_test.h"

static const struct turn_outcome accepted = {.kind = TURN_ACCEPTED};

static struct turn_outcome outcome_at(enum turn_kind kind, const struct statement *test)
{
    return (struct turn_outcome){.kind = kind, .test = test};
}

static const struct statement *end_of_file(const struct outline *outline)
{
    return outline->count ? outline->statements + outline->count : NULL;
}

/* Whether it belongs to this turn, and to no snippet that has been executed since. */
static bool is_fresh(const struct trail_view *view, uint32_t tick)
{
    return tick > view->since && tick > view->trail->latest_execution;
}

static bool is_in_handler(const struct statement *statement)
{
    const struct statement *outer = statement->parent;
    while (outer && !statement_starts_with(outer, "except def if elif else"))
        outer = outer->parent;
    return outer && statement_starts_with(outer, "except");
}

/* The statement on that line which raises or exits. */
static const struct statement *stopper_at(const struct trail_view *view, struct trail_place place)
{
    const struct statement *statement = view_statement(view, place);
    if (statement && statement_inline_body(statement))
        statement++;
    return statement && (statement->traits & TRAIT_STOPS) ? statement : NULL;
}

/* One in a handler only passes on an exception, which is judged in its place. */
static const struct statement *find_exit(const struct trail_view *view, struct turn_facts facts)
{
    const struct script_trail *trail = view->trail;
    const struct statement *stop = view_latest_in_script(view, 0);
    if (is_fresh(view, trail->exited.tick))
        stop = stopper_at(view, trail->exited.place);
    else if (!facts.is_last || !stop || !statement_mentions(stop, "_exit") ||
             !is_fresh(view, view_reached(view, stop)))
        return NULL;
    return stop && !(is_in_handler(stop) && trail->raised.tick > view->since) ? stop : NULL;
}

static const struct statement *find_raise(const struct trail_view *view)
{
    const struct trail_exception *raised = &view->trail->raised;
    const struct statement *sink = view_latest_in_script(view, TRAITS_OF_SINKS);
    bool went_on = sink && view_reached(view, sink) > raised->tick;
    return is_fresh(view, raised->tick) && raised->began_there && raised->is_deliberate && !went_on
               ? stopper_at(view, raised->place)
               : NULL;
}

/* As when a jail unpickles its input, and then finds that the value is not the one it wants. */
static bool follows_the_work(const struct trail_view *view, const struct statement *stop)
{
    const struct statement *sink = view_latest_in_script(view, TRAITS_OF_SINKS);
    if (!sink || (sink->traits & TRAIT_EXECUTES) || stop->outline != sink->outline ||
        statement_function(stop) != statement_function(sink))
        return false;
    return !(traits_between(stop, end_of_file(stop->outline)) & TRAITS_OF_SINKS);
}

/* Once some input has been executed, a script also stops because it is done, or because a result is
 * wrong. Only a test that stands before an execution refuses. */
static bool refuses_later_input(const struct trail_view *view, const struct statement *test)
{
    const struct script_trail *trail = view->trail;
    bool looks_at_input = (test->traits & TRAIT_TAINTED) || statement_function(test);
    bool is_on_the_way = trail->latest_execution <= view->since ||
                         view_first_reached(view, test) < trail->first_execution;
    return looks_at_input && is_on_the_way && !test_is_a_choice(test) &&
           view_reached(view, test) > trail->latest_execution;
}

/* TURN_ACCEPTED if this was only the way in which the script ends. */
static struct turn_outcome judge_stop(const struct trail_view *view, const struct statement *stop,
                                      bool is_complaint, struct turn_facts facts)
{
    const struct statement *leading = test_leading_to(view, stop);
    const struct statement *test = leading ? test_at_the_root(view, leading) : stop;
    unsigned sinks = outline_sinks(view->outlines[0]);
    bool executes = facts.executes_text || (sinks & TRAIT_EXECUTES);
    if (follows_the_work(view, stop))
        return accepted;
    if (view->trail->first_execution)
        return (leading || is_complaint) && refuses_later_input(view, test)
                   ? outcome_at(TURN_REFUSED, test)
                   : accepted;
    if (leading && test_is_a_choice(test) && !(is_complaint && facts.is_last))
        return executes ? outcome_at(TURN_STEERED, test) : accepted;
    return is_complaint || (leading && (sinks || executes)) ? outcome_at(TURN_REFUSED, test)
                                                            : accepted;
}

/* For an exception that the script did not raise itself. */
static struct turn_outcome judge_error(const struct trail_view *view, struct turn_facts facts)
{
    const struct script_trail *trail = view->trail;
    const struct trail_exception *raised = &trail->raised;
    const struct statement *at = view_statement(view, raised->place);
    const struct statement *sink = view_latest_in_script(view, TRAITS_OF_SINKS);
    unsigned sinks = outline_sinks(view->outlines[0]);
    if (raised->kind == RAISED_END_OF_INPUT)
        return outcome_at(TURN_STARVED, at);
    if (sink && view_reached(view, sink) > raised->tick)
        return accepted;
    if (raised->kind == RAISED_UNPARSED && raised->place.file == 0 && !trail->took_global &&
        !trail->first_execution)
        return (struct turn_outcome){TURN_UNPARSED, at, *raised};
    bool is_librarys_no = raised->is_deliberate && !raised->began_there;
    if (sink && !(sink->traits & TRAIT_EXECUTES))
        return is_librarys_no && (sink->traits & TRAIT_EVALUATES) ? outcome_at(TURN_REFUSED, at)
                                                                  : accepted;
    /* An error that the input has no part in is the script's own fault. */
    if (!at || !((at->traits & TRAIT_TAINTED) || at->outline != view->outlines[0]))
        return accepted;
    if (is_librarys_no && sinks)
        return outcome_at(TURN_REFUSED, at);
    return facts.executes_text || (sinks & TRAIT_EXECUTES) ? outcome_at(TURN_STEERED, at)
                                                           : accepted;
}

/* As in `lines.append(line)`: the input is kept for later, and not turned away. */
static bool collects_input(const struct statement *head)
{
    for (const struct statement *inner = head + 1; inner < head->end; inner++)
        for (size_t i = 0; (inner->traits & TRAIT_TAINTED) && i < inner->token_count; i++)
            if (statement_token_is(inner, i, "+= append extend"))
                return true;
    return false;
}

/* The end of what a jump out of this head's body leaves undone. */
static const struct statement *end_of_jump(const struct statement *head)
{
    bool stays_in_loop = false;
    for (const struct statement *inner = head + 1; inner < head->end; inner++)
        stays_in_loop |=
            statement_mentions(inner, "continue") || statement_mentions(inner, "break");
    const struct statement *outer = head->parent;
    while (outer && !statement_starts_with(outer, stays_in_loop ? "for while" : "def"))
        outer = outer->parent;
    const struct statement *next = outer ? statement_next(outer) : NULL;
    return next && statement_starts_with(next, "else") ? next->end
           : outer                                     ? outer->end
                                                       : end_of_file(head->outline);
}

/* Where the last branch that goes with this head ends. */
static const struct statement *end_of_chain(const struct statement *head)
{
    const struct statement *end = head->end;
    for (const struct statement *next = statement_next(head);
         next && statement_starts_with(next, "elif else case"); next = statement_next(next))
        end = next->end;
    return end;
}

/* The kinds of sink that are left out when this head's body runs. */
static unsigned sinks_past_body(const struct statement *head)
{
    unsigned body = traits_between(head + 1, head->end);
    bool is_loop = statement_starts_with(head, "while");
    if ((body & (is_loop ? TRAIT_EXECUTES : TRAITS_OF_SINKS)) || collects_input(head))
        return 0;
    const struct statement *chain_end = end_of_chain(head);
    const struct statement *end = is_loop              ? end_of_file(head->outline)
                                  : body & TRAIT_JUMPS ? end_of_jump(head)
                                                       : chain_end;
    return traits_between(head->end, end > chain_end ? end : chain_end) & TRAITS_OF_SINKS & ~body;
}

/* The kinds of sink that the way it went has left out. */
static unsigned sinks_avoided(const struct trail_view *view, const struct statement *head)
{
    if (view_entered(view, head))
        return sinks_past_body(head);
    return view_latest(view, head->end, end_of_chain(head), TRAITS_OF_SINKS)
               ? 0
               : traits_between(head + 1, head->end) & TRAITS_OF_SINKS;
}

/* For a turn in which something was executed. A script that reads all its lines at once may still
 * have passed over one of them. */
static struct turn_outcome judge_skips(const struct trail_view *view)
{
    const struct outline *script = view->outlines[0];
    for (const struct statement *head = script->statements; head < end_of_file(script); head++) {
        if (head->is_head && statement_starts_with(head, "if elif") && head->parent &&
            statement_starts_with(head->parent, "for while") && (head->traits & TRAIT_TAINTED) &&
            view_ever_entered(view, head) && (sinks_past_body(head) & TRAIT_EXECUTES) &&
            !test_is_a_choice(head))
            return outcome_at(TURN_REFUSED, head);
    }
    return accepted;
}

/* For a turn in which the script neither stopped nor executed anything. */
static struct turn_outcome judge_course(const struct trail_view *view, struct turn_facts facts)
{
    const struct outline *script = view->outlines[0];
    const struct statement *sink = view_latest_in_script(view, TRAITS_OF_SINKS);
    const struct statement *steering = NULL;
    unsigned avoided = 0;
    for (const struct statement *head = script->statements; head < end_of_file(script); head++) {
        uint32_t tick =
            head->is_head && (head->traits & TRAIT_TESTS) ? view_reached(view, head) : 0;
        bool is_later = tick && (!steering || tick > view_reached(view, steering));
        unsigned its =
            is_later && !statement_mentions(head, "True") ? sinks_avoided(view, head) : 0;
        steering = its ? head : steering;
        avoided = its ? its : avoided;
    }
    /* As in `eval(text) if allowed else "no"`. */
    if (sink && (sink->traits & TRAIT_EXECUTES))
        return facts.is_last ? outcome_at(TURN_STEERED, sink) : accepted;
    if (!steering)
        return accepted;
    const struct statement *test = test_at_the_root(view, steering);
    /* Where nothing would be executed, a prefix names a command as a whole word does. */
    bool is_choice = test_is_a_choice(test) ||
                     (!(avoided & TRAIT_EXECUTES) && statement_mentions(test, "startswith"));
    if (!sink && !statement_starts_with(steering, "while") && !is_choice &&
        ((test->traits & TRAIT_TAINTED) || statement_function(test)))
        return outcome_at(TURN_REFUSED, test);
    return avoided & TRAIT_EXECUTES ? outcome_at(TURN_STEERED, test) : accepted;
}

struct turn_outcome turn_outcome_of(const struct trail_view *view, struct turn_facts facts)
{
    const struct script_trail *trail = view->trail;
    if (is_fresh(view, trail->syntax_error.tick))
        return (struct turn_outcome){TURN_UNPARSED, NULL, trail->syntax_error};
    const struct statement *exit = find_exit(view, facts);
    const struct statement *raise = find_raise(view);
    struct turn_outcome outcome = exit ? judge_stop(view, exit, facts.failed, facts) : accepted;
    if (raise && outcome.kind == TURN_ACCEPTED)
        outcome = judge_stop(view, raise, true, facts);
    if (outcome.kind != TURN_ACCEPTED)
        return outcome;
    if (trail->latest_execution > view->since)
        return judge_skips(view);
    if (!raise && trail->raised.tick > view->since)
        outcome = judge_error(view, facts);
    return outcome.kind == TURN_ACCEPTED ? judge_course(view, facts) : outcome;
}
