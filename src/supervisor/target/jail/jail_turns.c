#include "supervisor/target/jail/jail_turns.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/remote.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/target/control.h"
#include "supervisor/target/jail/fired_test.h"
#include "supervisor/target/jail/input_lines.h"
#include "supervisor/target/jail/jail_frames.h"

#define SOURCE_SHOWN 120

static bool is_followed(const struct run *run, const struct task *task)
{
    return task && !task->foreign && task->facts.map == run->server->facts.map &&
           run_layer_on(run, LAYER_AST) && policy_is_observable(run->server->plan->policy);
}

/* The view lasts until the next call. */
static struct trail_view read_trail(struct run *run, pid_t tid)
{
    static struct script_trail trail;
    uint64_t address = run->child.input_address + offsetof(struct run_input, trail);
    const size_t head = offsetof(struct script_trail, visits);
    /* To read a page that the script has not touched would cost a fault. */
    memset(&trail, 0, sizeof trail);
    if (remote_read(tid, address, &trail, head) && trail.slots_used <= TRAIL_SLOTS)
        remote_read(tid, address + head, trail.visits, trail.slots_used * sizeof *trail.visits);
    trail.hook_event[TRAIL_TEXT_LIMIT - 1] = '\0';
    struct trail_view view = {.trail = &trail, .since = run->target.turn.jail.since};
    view.outlines[0] = jail_outline(run, run_target(run)->entry);
    for (size_t i = 1; i < TRAIL_FILE_LIMIT && trail.files[i][0]; i++) {
        trail.files[i][TRAIL_NAME_LIMIT - 1] = '\0';
        view.outlines[i] = jail_outline(run, trail.files[i]);
    }
    return view;
}

static const char *file_of(const struct run *run, const struct statement *statement)
{
    return target_files_known_as(&run_target(run)->files, statement->outline->name);
}

/* Takes `what`. */
static void add_refusal(struct run *run, struct event event, char *what,
                        const struct statement *test)
{
    struct buf detail = {0};
    buf_puts(&detail, what);
    if (test) {
        buf_printf(&detail, ", at %s:%d: ", file_of(run, test), test->first_line);
        statement_quote(&detail, test, SOURCE_SHOWN);
        event.script_line = test->first_line;
        event.script_file = (char *)file_of(run, test);
    }
    event.detail = detail.data;
    result_add_event(&run->result, &event);
    buf_free(&detail);
    free(what);
}

/* `line` is that of the input; 0 for the first, or for all of it. */
static void add_filter_event(struct run *run, const struct statement *test, int line)
{
    add_refusal(run, (struct event){.rule = RULE_TARGET_FILTER, .line = line},
                xstrdup(line ? "the script refused this line" : "the script refused its input"),
                test);
}

/* The line of the input at which the turn began, if that is a later one; otherwise 0. */
static int line_of_turn(const struct run *run)
{
    size_t position = run->target.turn.jail.position;
    if (!position || position >= strlen(run->ordered.source))
        return 0;
    return 1 + (int)bytes_count(run->ordered.source, position, UINT8_MAX, '\n') +
           run->target.turn.lines_left_out;
}

static void end_turn(struct run *run, const struct trail_view *view, struct turn_facts facts)
{
    struct jail_turns *turns = &run->target.turn.jail;
    const struct control *control = run->target.turn.control;
    facts.executes_text = control->executes_text;
    struct turn_outcome outcome = turn_outcome_of(view, facts);
    bool has_worked = view_latest_in_script(view, TRAITS_OF_SINKS) && outcome.kind == TURN_ACCEPTED;
    turns->has_worked |= has_worked;
    if (view->trail->latest_execution > view->since ||
        (has_worked && !facts.is_last && turns->unparsed.test))
        turns->unparsed = (struct turn_outcome){0};
    if (outcome.kind == TURN_REFUSED) {
        add_filter_event(run, outcome.test, line_of_turn(run));
    } else if (outcome.kind == TURN_UNPARSED) {
        turns->unparsed = outcome;
        turns->unparsed_line = line_of_turn(run);
    } else if (outcome.kind != TURN_ACCEPTED && turns->last.kind != TURN_STEERED) {
        turns->last = outcome;
    }
}

void jail_turns_note_read(struct run *run, const struct task *task)
{
    struct jail_turns *turns = &run->target.turn.jail;
    uint32_t tick = 0;
    if (task->process != run->child.pid || !is_followed(run, task))
        return;
    remote_read(task->tid, run->child.input_address + offsetof(struct run_input, trail.tick), &tick,
                sizeof tick);
    if (turns->has_read && tick == turns->since)
        return;
    if (turns->has_read) {
        struct trail_view view = read_trail(run, task->tid);
        end_turn(run, &view, (struct turn_facts){0});
    }
    turns->has_read = true;
    turns->since = tick;
    turns->position = input_lines_position(run);
}

static void add_hook_event(struct run *run, const struct task *task, const struct trail_view *view,
                           const struct statement *stop)
{
    const struct statement *body = stop ? statement_inline_body(stop) : NULL;
    struct trail_view unseen = *view;
    /* Python traces no line of a hook, so no test of another function can have led here. */
    unseen.since = UINT32_MAX;
    const struct statement *test = stop ? test_leading_to(&unseen, body ? body : stop) : NULL;
    add_refusal(run, (struct event){.rule = RULE_TARGET_HOOK, .line = evidence_line(run, task)},
                xasprintf("the script's audit hook refused the event %s", view->trail->hook_event),
                test ? test : stop);
    run->target.turn.layers |= LAYER_BIT(LAYER_PREAMBLE);
}

void jail_turns_note_hook(struct run *run, const struct task *task)
{
    if (!is_followed(run, task))
        return;
    struct trail_view view = read_trail(run, task->tid);
    if (view.trail->hook_event[0])
        add_hook_event(run, task, &view, view_statement(&view, view.trail->hook_place));
}

void jail_turns_note_end(struct run *run, const struct task *task, int status)
{
    struct jail_turns *turns = &run->target.turn.jail;
    if (run->phase != PHASE_HANDING || !is_followed(run, task))
        return;
    struct trail_view view = read_trail(run, task->tid);
    run->target.turn.layers |= view.trail->has_hook ? LAYER_BIT(LAYER_PREAMBLE) : 0;
    if (view.trail->hook_event[0]) {
        struct jail_frames frames = jail_frames_of(run, task);
        add_hook_event(run, task, &view, frames.count ? frames.statements[0] : NULL);
        return;
    }
    end_turn(run, &view, (struct turn_facts){.is_last = true, .failed = status != 0});
    turns->was_followed = view_latest_in_script(&view, 0) || turns->position > 0;
    turns->latest = view_latest_in_script(&view, TRAIT_TESTS);
    turns->latest = turns->latest ? turns->latest : view_latest_in_script(&view, 0);
}

static void add_syntax_error(struct run *run)
{
    struct jail_turns *turns = &run->target.turn.jail;
    struct trail_exception *error = &turns->unparsed.error;
    const struct statement *at = turns->unparsed.test;
    struct result *result = &run->result;
    error->text[TRAIL_TEXT_LIMIT - 1] = '\0';
    free(result->syntax_error.message);
    result->syntax_error.message = at ? xasprintf("the script cannot parse its input, at %s:%d: %s",
                                                  file_of(run, at), at->first_line, error->text)
                                      : xstrdup(error->text);
    int first = turns->unparsed_line ? turns->unparsed_line : 1 + run->target.turn.lines_left_out;
    bool has_line = error->line > 0 && error->line < (int)FILE_INPUT_LIMIT;
    result->syntax_error.line = has_line ? first + error->line - 1 : turns->unparsed_line;
    result->syntax_error.column = has_line && error->column > 0 ? error->column : 0;
}

static void note_starving(struct run *run, const struct statement *at)
{
    struct buf detail = {0};
    buf_puts(&detail, "the input ended while the script was asking for more");
    if (at)
        buf_printf(&detail, ", at %s:%d", file_of(run, at), at->first_line);
    buf_puts(&detail, ", and none of it was executed");
    result_add_note(&run->result, &(struct note){.kind = NOTE_UNATTRIBUTED, .detail = detail.data});
    buf_free(&detail);
}

static bool has_sink(struct run *run)
{
    return outline_sinks(jail_outline(run, run_target(run)->entry));
}

void jail_turns_conclude(struct run *run)
{
    static char unfollowed[] = "Gauntlet could not follow the script's lines, so it cannot tell "
                               "whether the script refused its input";
    const struct target_turn *turn = &run->target.turn;
    const struct jail_turns *turns = &turn->jail;
    if (turns->unparsed.kind == TURN_UNPARSED) {
        if (policy_takes_python(run->server->plan->policy))
            add_syntax_error(run);
        return;
    }
    if (turn->ran_text || run->result.breach_count || result_first_denial(&run->result))
        return;
    bool executes_text = turn->control && turn->control->executes_text;
    if (turns->last.kind == TURN_STEERED)
        add_filter_event(run, turns->last.test, 0);
    else if (turns->last.kind == TURN_STARVED &&
             (executes_text || (has_sink(run) && !turns->has_worked)))
        note_starving(run, turns->last.test);
    else if (executes_text && !turns->has_worked)
        add_filter_event(run, turns->latest, 0);
    else if (!turns->was_followed)
        result_add_note(&run->result, &(struct note){.kind = NOTE_UNWATCHED, .detail = unfollowed});
}
