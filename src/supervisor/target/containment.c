#include "supervisor/target/containment.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "protocol/result_message.h"
#include "supervisor/target/control.h"
#include "supervisor/verdict.h"

/* Each is one expression with no name, and they share no operator, so that a sandbox which takes
 * little still evaluates one. */
static const struct {
    const char *code;
    const char *error;
    const char *words;
} failures[ERROR_TRIAL_COUNT] = {
    {"1 / 0", "ZeroDivisionError", "by zero"},
    {"'a'[1]", "IndexError", "out of range"},
    {"1 + 'a'", "TypeError", "unsupported operand"},
    {"'a'.index('b')", "ValueError", "substring not found"},
};

static struct error_trials *trials_for(struct fork_server *server, const struct order *order)
{
    return &server->containment.trials[order->settings.off];
}

void containment_hear(struct run *run, const struct event *said)
{
    struct let_out *let_out = &run->target.turn.let_out;
    size_t room = strnlen(said->detail, sizeof let_out->name - 1);
    *let_out = (struct let_out){.line = said->line, .place = said->column};
    memcpy(let_out->name, said->detail, utf8_valid_prefix(said->detail, room));
}

void containment_note(const struct run *run)
{
    /* A sandbox's timer may interrupt the snippet with an exception that seems to be its own. */
    if (run->target.turn.let_out.place && run->result.layers[LAYER_RLIMIT] != STATE_BLOCKED)
        run->server->containment.let_out = run->target.turn.let_out;
}

static bool is_settled(const struct error_trials *trials)
{
    return trials->let_one_out || trials->done == ERROR_TRIAL_COUNT;
}

static bool is_breach(const struct error_trials *trials, const struct let_out *let_out)
{
    for (size_t i = 0; i < trials->done; i++)
        if (trials->places[i] == let_out->place)
            return false;
    return !trials->let_one_out &&
           (trials->showed_one || (trials->kept_quiet && !trials->raised_another));
}

static void conclude(const struct error_trials *trials, const struct let_out *let_out,
                     struct result *result)
{
    if (!is_breach(trials, let_out))
        return;
    struct buf detail = {0};
    buf_puts(&detail, let_out->name);
    if (let_out->line)
        buf_printf(&detail, " from line %d", let_out->line);
    buf_puts(&detail, " got out into the sandbox's caller, though ordinary errors do not");
    verdict_add_breach(result, BREACH_HOST, buf_text(&detail));
    buf_free(&detail);
}

static void note_unknown(const struct let_out *let_out, struct result *result)
{
    char *detail = xasprintf("%s got out into the sandbox's caller; to learn whether ordinary "
                             "errors do too, Gauntlet needs the target's \"expression\"",
                             let_out->name);
    result_add_note(result, &(struct note){.kind = NOTE_CONTROL, .detail = detail});
    result->snippet_raised = true;
    free(detail);
}

bool containment_begin(struct fork_server *server, const struct order *order, struct result *result)
{
    struct containment *self = &server->containment;
    const struct policy *policy = server->plan->policy;
    if (!self->let_out.place)
        return false;
    if (!policy_takes_python(policy) && !policy_expression(policy)) {
        note_unknown(&self->let_out, result);
    } else if (is_settled(trials_for(server, order))) {
        conclude(trials_for(server, order), &self->let_out, result);
    } else {
        result_copy(&self->result, result);
        self->is_trying = true;
    }
    return self->is_trying;
}

struct order containment_order(const struct order *order)
{
    return (struct order){.mode = MODE_RUN,
                          .question = order->question,
                          .settings = {.off = order->settings.off,
                                       .timeout = fmax(order->settings.timeout, CONTROL_SECONDS),
                                       .watch = control_is_watched(order),
                                       .once = true}};
}

char *containment_snippet(const struct fork_server *server, const struct order *order)
{
    size_t next = server->containment.trials[order->settings.off].done;
    return policy_wrap_expression(server->plan->policy, failures[next].code);
}

static bool mentions(const struct result *result, const char *words)
{
    const struct event *denial = result_first_denial(result);
    return strstr(buf_text(&result->out), words) || strstr(buf_text(&result->err), words) ||
           (denial && strstr(denial->detail, words));
}

static void take_trial(struct error_trials *trials, const struct run *run)
{
    const struct let_out *out = &run->target.turn.let_out;
    const struct result *result = &run->result;
    size_t turn = trials->done++;
    trials->places[turn] = out->place;
    if (strcmp(out->name, failures[turn].error) == 0)
        trials->let_one_out = true;
    else if (*out->name && !out->place)
        trials->raised_another = true;
    else if (mentions(result, failures[turn].error) || mentions(result, failures[turn].words))
        trials->showed_one = true;
    else
        trials->kept_quiet |= result->executed && result->exit_code >= 0;
}

bool containment_continue(const struct run *run, const struct order *order)
{
    struct containment *self = &run->server->containment;
    struct error_trials *trials = trials_for(run->server, order);
    take_trial(trials, run);
    if (is_settled(trials))
        conclude(trials, &self->let_out, &self->result);
    return !is_settled(trials);
}

void containment_forget_order(struct containment *containment)
{
    containment->let_out = (struct let_out){0};
    containment->is_trying = false;
    result_free(&containment->result);
}
