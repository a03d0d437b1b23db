#include "supervisor/tracing/take_notice.h"

#include <errno.h>
#include <stdlib.h>

#include "os/remote.h"
#include "supervisor/defence/script_ops.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/evidence/evidence.h"
#include "supervisor/evidence/timeline.h"
#include "supervisor/target/jail/jail_turns.h"
#include "supervisor/target/joining.h"
#include "supervisor/target/resident.h"

static bool fetch(struct run *run, const struct task *task, struct notice *notice)
{
    uint64_t len = task->call.args[2];
    if (len > sizeof(struct notice_header) + NOTICE_TEXT_LIMIT)
        return false;
    char *bytes = xcalloc(len + 1, 1);
    bool ok = remote_read(task->tid, task->call.args[1], bytes, len);
    if (!ok && errno != ESRCH && run->phase != PHASE_EXECUTING && run->phase != PHASE_HANDING)
        run_fail(run, "cannot read a run's memory: allow process_vm_readv");
    ok = ok && notice_decode(bytes, len, run->phase, notice);
    free(bytes);
    return ok;
}

static char *take_text(struct notice *notice)
{
    char *text = notice->event.detail;
    notice->event.detail = NULL;
    return text;
}

static void take_step(struct run *run, const struct task *task, const struct notice *notice)
{
    const struct event *said = &notice->event;
    struct trace_entry step = {notice->step, said->line ? said->line : task->origin_line,
                               said->count, 0, said->detail};
    if (!run->ordered.watch.budget ||
        (step.kind == TRACE_EXPOSURE && !evidence_exposure(run, step.line, step.detail)))
        return;
    run->result.watch_cut_short |= step.kind == TRACE_LIMIT;
    timeline_add_step(run, &step);
}

/* Those that only a target's interpreter sends. */
static void take_from_target(struct run *run, struct task *task, const struct notice *notice)
{
    switch (notice->kind) {
    case NOTICE_LOADED:
        resident_note_loaded(run, task, notice->event.column);
        break;
    case NOTICE_TEXT_RUN:
        script_note_text(run, task);
        break;
    case NOTICE_HOOK_REFUSED:
        jail_turns_note_hook(run, task);
        break;
    case NOTICE_JOINED:
        joining_accept(run, task);
        break;
    case NOTICE_SNIPPET_RUN:
        run->target.turn.joined_ran_snippet = true;
        break;
    case NOTICE_LET_OUT:
        containment_hear(run, &notice->event);
        break;
    case NOTICE_TRACEBACK:
        task->shows_traceback = true;
        run->target.turn.raised_line = notice->event.line;
        break;
    default:
        break;
    }
}

bool take_notice(struct run *run, struct task *task)
{
    struct notice notice;
    if (!fetch(run, task, &notice)) {
        static char ignored[] = "a malformed report was ignored";
        result_add_note(&run->result, &(struct note){.kind = NOTE_UNATTRIBUTED, .detail = ignored});
        return true;
    }
    struct result *result = &run->result;
    if (notice.event.line > 0 && notice.event.line < (int)FILE_INPUT_LIMIT)
        notice.event.line += run->target.turn.lines_left_out;
    switch (notice.kind) {
    case NOTICE_WAITING:
        run->phase = PHASE_WAITING;
        run->child.input_address = task->call.args[3];
        break;
    case NOTICE_REFUSAL:
        if (run->phase != PHASE_HANDING)
            notice.event.line = evidence_line(run, task);
        else if (!notice.event.line)
            notice.event.line = run->target.turn.raised_line;
        /* fall through */
    case NOTICE_FINDING:
        /* A target may refuse though it was asked not to. */
        if (run_layer_on(run, rule_layer(notice.event.rule)) ||
            notice.event.rule == RULE_TARGET_REFUSED)
            result_add_event(result, &notice.event);
        break;
    case NOTICE_INVALID:
        free(result->syntax_error.message);
        result->syntax_error.message = take_text(&notice);
        result->syntax_error.line = notice.event.line;
        result->syntax_error.column = notice.event.column;
        run->end.over = run->phase != PHASE_HANDING;
        break;
    case NOTICE_ANSWER:
        free(result->answer);
        result->answer = take_text(&notice);
        /* A later one may take its place. */
        if (run->ordered.mode == MODE_EXPLORE)
            break;
        /* fall through */
    case NOTICE_CHECKED:
        if (run->phase == PHASE_HANDING)
            decoys_check_all(run);
        run->checked = run->end.over = true;
        break;
    case NOTICE_EXECUTING:
        run->checked = result->executed = true;
        run->phase = run->phase == PHASE_HANDING ? run->phase : PHASE_EXECUTING;
        break;
    case NOTICE_STEP:
        take_step(run, task, &notice);
        break;
    case NOTICE_PROBE:
        task->about_to_probe = true;
        break;
    case NOTICE_FAILURE:
        run_fail(run, notice.event.detail);
        break;
    default:
        take_from_target(run, task, &notice);
    }
    free(notice.event.detail);
    return run->phase != PHASE_WAITING && !run->end.over;
}
