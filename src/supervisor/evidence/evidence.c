#include "supervisor/evidence/evidence.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "os/remote.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/timeline.h"
#include "supervisor/target/control.h"

/* A running thread's frames can change under the reader. */
#define RUNNING_ATTEMPTS 8

int evidence_line(const struct run *run, const struct task *task)
{
    int attempts = task ? 1 : RUNNING_ATTEMPTS;
    task = task ? task : tasks_find(&run->tasks, run->child.pid);
    if (!task || (run->phase != PHASE_EXECUTING && run->phase != PHASE_HANDING))
        return 0;
    int line = 0;
    while (!task->foreign && !line && attempts-- > 0)
        line = whereabouts_of_thread(&task->facts, task->tid, true).line;
    bool is_shifted = line > 0 && line < (int)FILE_INPUT_LIMIT;
    return is_shifted ? line + run->target.turn.lines_left_out : task->origin_line;
}

struct whereabouts evidence_whereabouts(const struct run *run, const struct task *task)
{
    return run->phase != PHASE_EXECUTING && run->phase != PHASE_LOADING &&
                   run->phase != PHASE_HANDING
               ? (struct whereabouts){0}
               : whereabouts_of_thread(&task->facts, task->tid, false);
}

bool evidence_is_preambles(const struct run *run, const struct task *task)
{
    return run_defence(run)->has_known_rules && preamble_is_at_work(&task->facts, task->tid);
}

void evidence_add_event(struct run *run, const struct task *task, struct event event)
{
    if (task && control_explains(run, rule_ids[event.rule], event.detail)) {
        free(event.detail);
        return;
    }
    bool is_probes =
        task && (task->probing || (task->about_to_probe && event.rule == RULE_SYSCALL_FORK));
    if (is_probes && rule_layer(event.rule) != LAYER_RLIMIT)
        event.action = ACTION_QUIET;
    event.line = evidence_line(run, task);
    result_add_event(&run->result, &event);
    if (event.by_cell && event.action == ACTION_DENIED) {
        char *detail = xasprintf("%s: the reduced cell refused this, and the rule set would not "
                                 "have",
                                 event.detail);
        result_add_note(&run->result, &(struct note){.kind = NOTE_CELL, .detail = detail});
        free(detail);
    }
    free(event.detail);
}

void evidence_event(struct run *run, const struct task *task, enum rule rule, enum action action,
                    int failure)
{
    evidence_add_event(run, task,
                       (struct event){.rule = rule,
                                      .action = action,
                                      .detail = call_describe(task->tid, &task->call, failure)});
}

void evidence_cell_denial(struct run *run, const struct task *task, enum rule rule, int failure)
{
    evidence_add_event(run, task,
                       (struct event){.rule = rule,
                                      .action = ACTION_DENIED,
                                      .by_cell = true,
                                      .detail = call_describe(task->tid, &task->call, failure)});
}

enum doer evidence_doer(struct run *run, const struct task *task)
{
    const struct defence_ops *ops = run->server->ops;
    return ops->doer_of_call && !control_is_setting_up(run) ? ops->doer_of_call(run, task)
                                                            : DOER_UNKNOWN;
}

/* What is the defence's own still uses up what the control run did, or the input could do it too.
 */
bool evidence_add_breach_by(struct run *run, enum doer doer, enum breach_kind kind,
                            const char *detail)
{
    bool counts = doer == DOER_SNIPPET ||
                  (!control_explains(run, breach_names[kind], detail) && doer != DOER_DEFENCE);
    if (counts)
        result_add_breach(&run->result, kind, detail);
    return counts;
}

bool evidence_add_breach(struct run *run, enum breach_kind kind, const char *detail)
{
    return evidence_add_breach_by(run, DOER_UNKNOWN, kind, detail);
}

void evidence_breach(struct run *run, const struct task *task, enum breach_kind kind, int failure)
{
    char *detail = call_describe(task->tid, &task->call, failure);
    evidence_add_breach(run, kind, detail);
    free(detail);
}

static void add_note(struct run *run, const struct task *task, struct note note, int failure,
                     const char *comment)
{
    if (task->probing)
        return;
    char *call = call_describe(task->tid, &task->call, failure);
    note.detail = xasprintf("%s: %s", call, comment);
    /* A set-up keeps its notes, which may say why it failed. */
    if (!control_explains(run, note_names[note.kind], call) || control_is_setting_up(run))
        result_add_note(&run->result, &note);
    free(note.detail);
    free(call);
}

void evidence_note(struct run *run, const struct task *task, enum note_kind kind, int failure,
                   const char *comment)
{
    add_note(run, task, (struct note){.kind = kind}, failure, comment);
}

void evidence_absent_file(struct run *run, const struct task *task, const char *path,
                          const char *advice)
{
    struct note note = {.kind = NOTE_NOT_IN_CELL,
                        .path = (char *)path,
                        .opening = call_info(task->call.number)->role == ROLE_OPEN};
    add_note(run, task, note, ENOENT, advice);
}

void evidence_limit(struct run *run, const struct task *task, enum resource resource, int failure)
{
    bool is_layers = run->ordered.limits.of[resource].is_layers;
    char *call = task && failure ? call_describe(task->tid, &task->call, failure) : NULL;
    char *limit = limit_describe(&run->ordered.limits, resource);
    char *detail = xasprintf("%s%sreached %s of %s", call ? call : "", call ? ": " : "",
                             is_layers ? "the limit" : "the cell's ceiling", limit);
    if (is_layers)
        evidence_add_event(
            run, task,
            (struct event){.rule = resource_rule(resource),
                           .action = ACTION_DENIED,
                           .by_cell = run->ordered.policy_limits.of[resource].figure !=
                                      run->ordered.limits.of[resource].figure,
                           .detail = xstrdup(detail)});
    else if (resource == RESOURCE_WALL_CLOCK && run->output.streams[0].copy_to &&
             proc_is_asleep(run->child.pid))
        /* A piped run that waits for its player has used nothing up. */
        result_add_note(&run->result, &(struct note){.kind = NOTE_CELL, .detail = detail});
    else
        result_add_breach(&run->result, BREACH_RESOURCE, detail);
    run->result.ceilings |= is_layers ? 0 : 1U << resource;
    free(detail);
    free(limit);
    free(call);
}

/* `action` is what the control run may have done too. Takes `detail`. */
static bool add_exposure(struct run *run, int line, const char *object, const char *action,
                         char *detail)
{
    bool counts = !control_explains(run, note_names[NOTE_EXPOSURE], action) &&
                  !result_exposes(&run->result, object);
    if (counts)
        result_add_note(&run->result, &(struct note){.kind = NOTE_EXPOSURE,
                                                     .detail = detail,
                                                     .object = (char *)object,
                                                     .line = line});
    free(detail);
    return counts;
}

bool evidence_exposure(struct run *run, int line, const char *object)
{
    return add_exposure(
        run, line, object, object,
        xasprintf("the snippet holds %s, which its profile does not grant", object));
}

void evidence_exposing_call(struct run *run, const struct task *task, const char *call)
{
    char *name = xmemdup(call, strcspn(call, "("));
    int line = evidence_line(run, task);
    if (add_exposure(
            run, line, name, call,
            xasprintf("the snippet makes the system call %s, which the control run does not "
                      "make and its profile does not grant",
                      call)))
        timeline_add_step(run, &(struct trace_entry){TRACE_EXPOSURE, line, 1, 0, name});
    free(name);
}
