#include "supervisor/order_steps.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "os/debug_log.h"
#include "protocol/result_message.h"
#include "supervisor/supply_input.h"
#include "supervisor/target/control.h"
#include "supervisor/target/resident.h"
#include "supervisor/tracing/leftovers.h"
#include "supervisor/verdict.h"

void supervisor_tell(struct supervisor *self, uint32_t type, const char *text)
{
    message_send_bytes(self->engine, type, text, strlen(text));
}

void supervisor_quit(struct supervisor *self, uint32_t type, const char *why)
{
    if (!self->done)
        supervisor_tell(self, type, why);
    self->done = true;
}

static void forget_comparison(struct supervisor *self)
{
    comparison_free(&self->comparison);
    self->server.secrets.twins = self->server.secrets.variant = 0;
    self->server.secrets.fresh_import = false;
}

static void forget_order(struct supervisor *self)
{
    self->ordered = self->cancelled = false;
    self->interim = (struct interim){0};
    if (self->twin.run)
        early_twin_take(&self->twin, NULL);
    forget_comparison(self);
    containment_forget_order(&self->server.containment);
    buf_free(&self->source);
    buf_free(&self->input);
    buf_free(&self->question);
    for (size_t i = 0; self->order.piped_streams && i < PIPED_STREAM_COUNT; i++)
        fd_close(&self->piped_streams[i]);
    self->order.question = NULL;
    self->order.piped_streams = NULL;
}

static void answer(struct supervisor *self, uint32_t type, const char *text)
{
    supervisor_tell(self, type, text);
    forget_order(self);
}

static void answer_with_result(struct supervisor *self, const struct result *result)
{
    struct message message = {.type = FROM_WORKER_RESULT};
    result_pack(&message.body, result);
    message_send(self->engine, &message);
    message_free(&message);
    /* Its author knows the secrets now, so no later snippet may have the same. */
    self->secrets_are_known |= (result_breach_set(result) & BREACHES_OF_SECRETS) != 0;
    forget_order(self);
}

/* A resident keeps its secrets for as long as it can, since new ones take a new one. */
static bool choose_secrets(struct supervisor *self, struct error *error)
{
    bool keeps = self->server.ops->has_resident;
    if (keeps && self->server.secrets.drawn.of[SECRET_VARIABLE][0] && !self->secrets_are_known)
        return true;
    if (keeps)
        spares_drop_residents(&self->spares);
    self->secrets_are_known = false;
    if (!secrets_draw(&self->server.secrets, error))
        return false;
    if (self->server.ops->name_secrets)
        self->server.ops->name_secrets(self->server.plan->policy, &self->server.secrets.drawn);
    return true;
}

void order_take(struct supervisor *self, struct message *message)
{
    memcpy(&self->order, message->body.data, sizeof self->order);
    size_t question_at = message->body.len - self->order.question_size;
    size_t input_at = question_at - self->order.input_size;
    buf_add(&self->source, message->body.data + sizeof self->order, input_at - sizeof self->order);
    buf_add(&self->input, message->body.data + input_at, self->order.input_size);
    buf_add(&self->question, message->body.data + question_at, self->order.question_size);
    self->order.question = buf_text(&self->question);
    if (message->fd_count == PIPED_STREAM_COUNT) {
        self->order.piped_streams =
            memcpy(self->piped_streams, message->fds, sizeof self->piped_streams);
        message->fd_count = 0;
    }
    self->ordered = true;
    self->waiting_since_ms = clock_ms();
    struct error error;
    if (!self->server.ops->accepts(&self->server, &self->order, &error) ||
        !choose_secrets(self, &error) ||
        (defence_of(self->server.plan->policy)->reads_stdin &&
         !supply_input_to_script(&self->source, &self->input, &error))) {
        answer(self, FROM_WORKER_ERROR, error.message);
    } else if (self->order.undecodable) {
        struct result result;
        verdict_of_undecodable(&self->server, &self->order, buf_text(&self->source), &result);
        answer_with_result(self, &result);
        result_free(&result);
    }
}

void order_cancel(struct supervisor *self)
{
    if (self->current && run_has_started(self->current)) {
        self->cancelled = true;
        run_end(self->current, true);
        return;
    }
    spares_keep(&self->spares, self->current);
    self->current = NULL;
    answer(self, FROM_WORKER_CANCELLED, "");
}

void supervisor_hear_server(struct supervisor *self)
{
    struct error error;
    bool lost = false;
    if (!fork_server_hear(&self->server, &lost, &error))
        supervisor_quit(self, lost ? FROM_WORKER_LOST : FROM_WORKER_FATAL, error.message);
    self->waiting_since_ms = clock_ms();
}

/* The order goes on after a control run. */
static void conclude_setup(struct supervisor *self, struct run *run)
{
    struct error error;
    debug_log("process %d was the target's import or control run", run->child.pid);
    verdict_of_run(run);
    if (!control_conclude(run, &error))
        answer(self, FROM_WORKER_ERROR, error.message);
    self->waiting_since_ms = clock_ms();
}

/* The order also goes on while the output is compared with that for another secret. */
static void conclude_snippet(struct supervisor *self, struct run *run)
{
    struct comparison *comparison = &self->comparison;
    bool is_first = comparison->stage == COMPARISON_NONE;
    verdict_of_run(run);
    bool goes_on = is_first ? comparison_begin(comparison, run, &self->order)
                            : comparison_continue(comparison, run);
    struct result *result = is_first ? &run->result : &comparison->result;
    if (is_first) {
        containment_note(run);
        self->current = early_twin_take(&self->twin, goes_on ? &self->server.secrets : NULL);
    }
    self->waiting_since_ms = clock_ms();
    if (goes_on)
        return;
    if (containment_begin(&self->server, &self->order, result))
        forget_comparison(self);
    else
        answer_with_result(self, result);
}

/* And it goes on while an adapter is tried with ordinary errors. */
static void conclude_trial(struct supervisor *self, struct run *run)
{
    verdict_of_run(run);
    self->waiting_since_ms = clock_ms();
    if (!containment_continue(run, &self->order))
        answer_with_result(self, &self->server.containment.result);
}

static void start_trial(struct supervisor *self, struct run *run)
{
    struct order order = containment_order(&self->order);
    char *source = containment_snippet(&self->server, &order);
    self->server.ops->deliver(run, &order, source, strlen(source), NULL);
    free(source);
}

static void start(struct supervisor *self, struct run *run)
{
    const char *source = buf_text(&self->source);
    size_t len = self->source.len;
    if (comparison_wants_control(&self->comparison)) {
        source = control_for(&self->server, &self->order)->snippet;
        len = strlen(source);
    }
    self->held_up = false;
    debug_log("starts a run in process %d", run->child.pid);
    if (self->server.containment.is_trying) {
        start_trial(self, run);
        return;
    }
    self->server.ops->deliver(run, &self->order, source, len, &self->input);
    if (self->comparison.stage == COMPARISON_NONE)
        early_twin_start(&self->twin, &self->spares, run, &self->order, &self->source);
}

static void conclude(struct supervisor *self)
{
    struct run *run = self->current;
    bool is_one_off = self->server.secrets.fresh_import;
    self->current = NULL;
    if (self->cancelled) {
        answer(self, FROM_WORKER_CANCELLED, "");
    } else if (run->end.failure && !run->end.lost && !run->child.pid) {
        /* Its init or decoy may have been killed. A lasting cause fails each new attempt too. */
        supervisor_quit(self, FROM_WORKER_LOST, run->end.failure);
    } else if (run->end.failure && !run->end.lost) {
        answer(self, FROM_WORKER_ERROR, run->end.failure);
    } else if (run->end.lost || !run_has_started(run)) {
        if (poll(&(struct pollfd){.fd = self->server.cell.socket, .events = POLLIN}, 1, 0) > 0)
            supervisor_hear_server(self);
        supervisor_quit(self, FROM_WORKER_LOST, "the run's process was killed from outside");
    } else if (run->result.timed_out && self->held_up) {
        supervisor_quit(self, FROM_WORKER_LOST,
                        "a supervisor was stopped, so the run did not get its time");
    } else if (control_is_setting_up(run)) {
        conclude_setup(self, run);
    } else if (self->server.containment.is_trying) {
        conclude_trial(self, run);
    } else {
        conclude_snippet(self, run);
    }
    if (!is_one_off && resident_renew(run))
        spares_keep(&self->spares, run);
    else
        self->answered = run;
    self->answered_order = self->order;
    self->answered_ms = clock_ms();
    self->idle = false;
}

static void clear_away(struct supervisor *self)
{
    struct error error;
    run_free(self->answered);
    self->answered = NULL;
    if (!self->done && !self->server.plan->single_use && !self->server.ops->has_resident &&
        !spares_restock(&self->spares, &self->server, &self->answered_order, &error))
        supervisor_quit(self, FROM_WORKER_LOST, error.message);
}

static void tidy(struct supervisor *self)
{
    double since_answer = clock_ms() - self->answered_ms;
    if (self->answered && (self->current || since_answer >= ANSWER_HEAD_START_MS))
        clear_away(self);
    if (!self->current && !self->idle && since_answer >= IDLE_AFTER_MS) {
        spares_thin(&self->spares);
        self->idle = true;
    }
}

void order_advance(struct supervisor *self)
{
    struct error error;
    if (!self->current && !spares_drop_dead(&self->spares))
        supervisor_quit(self, FROM_WORKER_LOST, "a spare process was killed from outside");
    if (self->ordered && !self->current && !self->done) {
        struct order next = self->order;
        if (control_is_due(&self->server, &next) || self->server.containment.is_trying)
            next.piped_streams = NULL;
        self->current = spares_take(&self->spares, &next);
        if (!self->current &&
            !(self->current = run_prepare(&self->server, &next, READY_AT_ONCE, &error)))
            supervisor_quit(self, FROM_WORKER_FATAL, error.message);
    }
    /* Before the next run's clock starts: removing a scratch folder can take long. */
    tidy(self);
    struct run *run = self->current;
    if (run && run->phase == PHASE_WAITING && !run->end.begun)
        start(self, run);
    if (run && run->meter.file_count > self->meter_files)
        run_fail(run, "too few open files are allowed to follow this run: raise `ulimit -n`");
    if (run)
        leftovers_check(run);
    if (run && run->end.over)
        conclude(self);
}
