#include "engine/supervisor/reports.h"

#include <errno.h>
#include <stdlib.h>

#include "base/remote.h"
#include "engine/supervisor/evidence.h"

static bool fetch(struct run *run, const struct task *task, struct report *report)
{
    uint64_t len = task->call.args[2];
    if (len > sizeof(struct report_header) + REPORT_TEXT_LIMIT)
        return false;
    char *bytes = xcalloc(len + 1, 1);
    bool ok = remote_read(task->tid, task->call.args[1], bytes, len);
    if (!ok && errno != ESRCH && run->phase != PHASE_EXECUTING)
        run_fail(run, "cannot read a run's memory: allow process_vm_readv");
    ok = ok && report_decode(bytes, len, run->phase, report);
    free(bytes);
    return ok;
}

static char *take_text(struct report *report)
{
    char *text = report->event.detail;
    report->event.detail = NULL;
    return text;
}

bool reports_take(struct run *run, const struct task *task)
{
    struct report report;
    if (!fetch(run, task, &report)) {
        result_add_note(&run->result, NOTE_UNATTRIBUTED, "a malformed report was ignored");
        return true;
    }
    struct result *result = &run->result;
    switch (report.kind) {
    case REPORT_WAITING:
        run->phase = PHASE_WAITING;
        run->job_address = task->call.args[3];
        break;
    case REPORT_REFUSAL:
        report.event.line = evidence_line(run, task);
        /* fall through */
    case REPORT_FINDING:
        if (run_layer_on(run, rule_layer(report.event.rule)))
            result_add_event(result, &report.event);
        break;
    case REPORT_INVALID:
        result->syntax_error.message = take_text(&report);
        result->syntax_error.line = report.event.line;
        result->syntax_error.column = report.event.column;
        run->over = true;
        break;
    case REPORT_ANSWER:
        result->answer = take_text(&report);
        /* fall through */
    case REPORT_CHECKED:
        run->checked = run->over = true;
        break;
    case REPORT_EXECUTING:
        run->checked = result->executed = true;
        run->phase = PHASE_EXECUTING;
        break;
    default:
        run_fail(run, report.event.detail);
    }
    free(report.event.detail);
    return run->phase != PHASE_WAITING && !run->over;
}
