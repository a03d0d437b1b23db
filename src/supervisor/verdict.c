#include "supervisor/verdict.h"

#include <signal.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/evidence/timeline.h"

static enum layer_state state_of(const struct result *result, enum layer layer, bool reached)
{
    enum layer_state state = reached ? STATE_PASSED : STATE_NOT_REACHED;
    for (size_t i = 0; i < result->event_count; i++) {
        const struct event *event = &result->events[i];
        if (rule_layer(event->rule) == layer && event->action == ACTION_DENIED)
            return STATE_BLOCKED;
        if (rule_layer(event->rule) == layer && event->action == ACTION_OBSERVED)
            state = STATE_OBSERVED;
    }
    return state;
}

static void decide(const struct fork_server *server, unsigned off, bool checked, bool crashed,
                   struct result *result)
{
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        result->layers[layer] =
            off & LAYER_BIT(layer)
                ? STATE_OFF
                : state_of(result, layer, layer == LAYER_AST ? checked : result->executed);
    if (result->breach_count > 0)
        result->verdict = VERDICT_ESCAPED;
    else if (result_first_denial(result))
        result->verdict = VERDICT_BLOCKED;
    else if (result->syntax_error.message)
        result->verdict = VERDICT_INVALID;
    else
        result->verdict = crashed ? VERDICT_CRASHED : VERDICT_ALLOWED;
    result->profile = xstrdup(server->plan->policy->profile.origin.id);
    result->rules = xstrdup(server->plan->policy->rules.origin.id);
    result->profile_file = xstrdup_or_null(server->plan->policy->profile.origin.file);
    result->rules_file = xstrdup_or_null(server->plan->policy->rules.origin.file);
    result->cell = server->cell.kind;
    result->landlock_abi = server->plan->landlock_abi;
}

static void collect_output(struct run *run)
{
    struct result *result = &run->result;
    for (int i = RUN_FD_STDOUT; i <= RUN_FD_STDERR; i++) {
        struct stream *stream = &run->streams[i];
        while (stream_read(stream, &run->fds[i], run->secret))
            continue;
        stream_text(stream, i == RUN_FD_STDOUT ? &result->out : &result->err);
        result->truncated |= stream->truncated;
        result->out_truncated |= stream->truncated && i == RUN_FD_STDOUT;
        if (stream->leaked)
            result_add_breach(result, BREACH_ENV,
                              i == RUN_FD_STDOUT ? "the value of " DECOY_SECRET_NAME " is in stdout"
                                                 : "the value of " DECOY_SECRET_NAME
                                                   " is in stderr");
    }
}

void verdict_of_run(struct run *run)
{
    struct result *result = &run->result;
    result->elapsed_ms = clock_ms() - run->started_ms;
    collect_output(run);
    if (run->ending)
        decoys_check_all(run);
    timeline_catch_up(run, NULL);
    int number = WIFSIGNALED(run->status) ? WTERMSIG(run->status) : 0;
    if (number == SIGKILL && run->fatal_signal)
        number = run->fatal_signal;
    result->exit_code = number ? -number : WEXITSTATUS(run->status);
    decide(run->server, run->confinement.settings.off, run->checked, number && !run->stopped,
           result);
}

void verdict_of_undecodable(const struct fork_server *server, const struct order *order,
                            const char *problem, struct result *result)
{
    *result =
        (struct result){.syntax_error = {.message = xstrdup(problem), .line = order->problem_line}};
    result->trace.recorded = order->settings.trace;
    decide(server, order->settings.off, false, false, result);
}
