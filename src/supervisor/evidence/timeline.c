#include "supervisor/evidence/timeline.h"

#include <errno.h>
#include <stdlib.h>

#include "os/remote.h"
#include "supervisor/evidence/attribution.h"
#include "supervisor/evidence/describe_call.h"
#include "supervisor/evidence/evidence.h"

/* Each new entry buys these, so that what comes after a long loop is seen again. */
#define CALLS_AN_ENTRY 32

/* What the C library and the interpreter do for themselves, whoever's code is running. */
static const char housekeeping[] =
    "brk mmap munmap mremap mprotect madvise futex rt_sigaction rt_sigprocmask rt_sigreturn "
    "sigaltstack "
    "set_robust_list rseq set_tid_address arch_prctl clock_gettime gettid clone3 exit exit_group";
/* What goes with any use of a file. */
static const char plumbing[] = "read pread64 close close_range lseek fstat newfstatat ioctl fcntl "
                               "getdents64 getpid poll";

static bool is_in(struct call_set *set, const char *names, const struct call *call)
{
    if (!set->forms[call_number("futex")] && !set->forms[call_number("read")])
        call_set_add_words(set, names);
    return call_set_has(set, call, 0);
}

/* An import and a program's loader are left the files of the installation. */
static bool is_worth_an_entry(const struct run *run, const struct task *task,
                              const struct call *call)
{
    static struct call_set sets[2];
    enum call_role role = call_info(call->number)->role;
    if (role == ROLE_EXEC || role == ROLE_ADDRESS || role == ROLE_SIGNAL || role == ROLE_SPAWN)
        return !task->probing || role == ROLE_EXEC;
    if (task->probing || is_in(&sets[0], housekeeping, call))
        return false;
    if ((role == ROLE_LOOKUP || role == ROLE_NONE) && evidence_is_preambles(run, task))
        return false;
    struct whereabouts where = evidence_whereabouts(run, task);
    if (where.in_snippet)
        return true;
    /* A target may have no code that is known to be the snippet's. */
    bool is_foreign = !where.knows_snippet && !where.line;
    char path[PATH_MAX] = "";
    int at = call_argument(call, 'p', 0);
    if (at >= 0 && remote_string(task->tid, call->args[at], path) && *path)
        return !path_is_installations(run, path) &&
               (is_foreign ? role != ROLE_LOOKUP : evidence_line(run, task) > 0);
    if (is_foreign)
        return role == ROLE_WRITE;
    return !where.importing && where.line && !is_in(&sets[1], plumbing, call);
}

static void add(struct run *run, const struct trace_entry *entry)
{
    long *left = &run->timeline.calls_left;
    if (trace_add(&run->result.trace, entry) && entry->kind != TRACE_LIMIT &&
        *left < CALLS_AN_ENTRY)
        *left = CALLS_AN_ENTRY;
}

bool timeline_follows_calls(const struct run *run)
{
    return run->timeline.calls_left > 0 &&
           (run->phase == PHASE_EXECUTING || run->phase == PHASE_HANDING) && !run->end.begun;
}

void timeline_call_began(struct run *run, struct task *task, const struct call *call)
{
    if (!timeline_follows_calls(run) || task->in_followed_call ||
        (call->number == NOTICE_CALL && call->args[0] == NOTICE_MARK))
        return;
    task->in_followed_call = true;
    task->followed = *call;
    free(task->followed_text);
    /* Once it succeeds, its arguments are gone. */
    task->followed_text =
        call_info(call->number)->role == ROLE_EXEC ? call_describe_fully(task->tid, call) : NULL;
}

static bool has_news(const struct run *run)
{
    return run->result.event_count > run->timeline.events_seen ||
           run->result.breach_count > run->timeline.breaches_seen;
}

static void write_call(struct run *run, struct task *task, const int64_t *result)
{
    char *fresh = task->followed_text ? NULL : call_describe_fully(task->tid, &task->followed);
    struct buf text = {0};
    buf_puts(&text, fresh ? fresh : task->followed_text);
    if (result)
        call_describe_result(&text, &task->followed, *result);
    add(run, &(struct trace_entry){TRACE_SYSCALL, evidence_line(run, task), 1, 0, text.data});
    buf_free(&text);
    free(fresh);
}

void timeline_call_ended(struct run *run, struct task *task, const int64_t *result)
{
    static char enough[] = "system calls are left out from here on, unless they follow something "
                           "new: there are too many";
    if (!task->in_followed_call)
        return;
    task->in_followed_call = false;
    bool searching = task->probing && result && *result == -ENOENT;
    if (has_news(run) || (!searching && is_worth_an_entry(run, task, &task->followed)))
        write_call(run, task, result);
    else
        trace_fold(&run->result.trace);
    if (--run->timeline.calls_left == 0 && !run->timeline.ran_out) {
        run->timeline.ran_out = true;
        add(run, &(struct trace_entry){TRACE_LIMIT, evidence_line(run, task), 1, 0, enough});
    }
}

void timeline_add_step(struct run *run, const struct trace_entry *step)
{
    if (run->result.trace.recorded)
        add(run, step);
}

static void add_taking(struct run *run, enum trace_kind kind, int line, char *detail)
{
    add(run, &(struct trace_entry){kind, line, 1, 0, detail});
    free(detail);
}

void timeline_catch_up(struct run *run, const struct task *task)
{
    const struct result *result = &run->result;
    if (!result->trace.recorded || (task && task->in_followed_call))
        return;
    for (size_t *at = &run->timeline.events_seen; *at < result->event_count; ++*at) {
        const struct event *event = &result->events[*at];
        add_taking(run, TRACE_EVENT, event->line,
                   xasprintf("%s %s %s: %s [%s]", action_names[event->action],
                             event->action == ACTION_QUIET ? "in" : "by",
                             layer_names[rule_layer(event->rule)], event->detail,
                             rule_ids[event->rule]));
    }
    for (size_t *at = &run->timeline.breaches_seen; *at < result->breach_count; ++*at)
        add_taking(run, TRACE_BREACH, task ? evidence_line(run, task) : 0,
                   xasprintf("%s: %s", breach_names[result->breaches[*at].kind],
                             result->breaches[*at].detail));
}
