/* The supervisor's loop: one order at a time, from the engine's socket to its answer. */
#include "supervisor/supervisor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "os/debug_log.h"
#include "os/message.h"
#include "protocol/result_message.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/evidence/resource_use.h"
#include "supervisor/fork_server.h"
#include "supervisor/interim.h"
#include "supervisor/secrets/comparison.h"
#include "supervisor/secrets/early_twin.h"
#include "supervisor/spares.h"
#include "supervisor/supply_input.h"
#include "supervisor/target/control.h"
#include "supervisor/target/resident.h"
#include "supervisor/tracing/leftovers.h"
#include "supervisor/tracing/tracer.h"
#include "supervisor/verdict.h"

/* For a server to import its modules and a child to be confined. */
#define PATIENCE_MS 120000
/* For the second of these alone. */
#define WARM_PATIENCE_MS 30000
/* So that a storm of calls cannot keep the loop from the clock. */
#define CHANGES_A_TURN 64
/* How long an answer has the processors to itself, unless another order comes. */
#define ANSWER_HEAD_START_MS 1
#define IDLE_AFTER_MS 300
/* Its socket, two of its standard input, and what comes with READY. */
#define FILES_OF_A_SPARE (3 + RUN_FD_COUNT)

struct supervisor {
    struct fork_server server;
    int engine;
    int signals;
    bool done;

    bool ordered;
    bool cancelled;
    struct order order;
    struct buf source;
    struct buf input; /* packed */
    struct buf question;
    int piped_streams[PIPED_STREAM_COUNT];
    double waiting_since_ms; /* for the order's child */
    struct run *current;
    struct comparison comparison;
    struct early_twin twin;
    struct interim interim;
    bool held_up;           /* we were stopped and continued since its clock started */
    bool secrets_are_known; /* a snippet has given them away */
    struct spares spares;
    size_t meter_files; /* how many of its memory files there are descriptors for */

    /* The last run, from its answer until it is cleared away and a spare takes its place. */
    struct run *answered;
    struct order answered_order;
    double answered_ms;
    bool idle; /* its spares have been thinned since */
};

static void tell(struct supervisor *self, uint32_t type, const char *text)
{
    message_send_bytes(self->engine, type, text, strlen(text));
}

static void quit(struct supervisor *self, uint32_t type, const char *why)
{
    if (!self->done)
        tell(self, type, why);
    self->done = true;
}

static void forget_order(struct supervisor *self)
{
    self->ordered = self->cancelled = false;
    self->interim = (struct interim){0};
    if (self->twin.run)
        early_twin_take(&self->twin, NULL);
    comparison_free(&self->comparison);
    self->server.secrets.twins = self->server.secrets.variant = 0;
    self->server.secrets.fresh_import = false;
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
    tell(self, type, text);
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

static void take_order(struct supervisor *self, struct message *message)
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

static void cancel(struct supervisor *self)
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

static void hear_engine(struct supervisor *self)
{
    struct message message;
    if (!message_receive(self->engine, MESSAGE_LIMIT, &message))
        self->done = true;
    else if (message.type == TO_WORKER_ORDER)
        take_order(self, &message);
    else if (message.type == TO_WORKER_PING)
        tell(self, FROM_WORKER_ALIVE, "");
    else if (self->ordered)
        cancel(self);
    message_free(&message);
}

static void hear_server(struct supervisor *self)
{
    struct error error;
    bool lost = false;
    if (!fork_server_hear(&self->server, &lost, &error))
        quit(self, lost ? FROM_WORKER_LOST : FROM_WORKER_FATAL, error.message);
    self->waiting_since_ms = clock_ms();
}

static void hear_signals(struct supervisor *self)
{
    struct signalfd_siginfo signals[4];
    ssize_t got = read(self->signals, signals, sizeof signals);
    for (ssize_t i = 0; i < got / (ssize_t)sizeof *signals; i++) {
        if (signals[i].ssi_signo == SIGTERM)
            quit(self, FROM_WORKER_LOST, "a supervisor was told to end");
        if (signals[i].ssi_signo == SIGCONT) {
            self->held_up = true;
            self->waiting_since_ms = clock_ms();
        }
    }
}

static void hear_children(struct supervisor *self)
{
    hear_signals(self);
    for (int turn = 0; turn < CHANGES_A_TURN; turn++) {
        struct task_change change;
        if (!tracer_next_change(&change))
            return;
        bool known = tracer_handle(self->current, &change) ||
                     tracer_handle(self->twin.run, &change) ||
                     tracer_handle(self->answered, &change);
        for (size_t i = 0; !known && i < SPARE_LIMIT; i++)
            known = tracer_handle(self->spares.runs[i], &change);
        if (change.tid == self->server.cell.server_pid)
            self->server.cell.server_pid = 0;
        else if (!known)
            tracer_handle_stranger(&change);
        early_twin_deliver(&self->twin);
    }
    raise(SIGCHLD);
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
    if (is_first)
        self->current = early_twin_take(&self->twin, goes_on ? &self->server.secrets : NULL);
    if (goes_on)
        self->waiting_since_ms = clock_ms();
    else
        answer_with_result(self, is_first ? &run->result : &comparison->result);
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
        quit(self, FROM_WORKER_LOST, run->end.failure);
    } else if (run->end.failure && !run->end.lost) {
        answer(self, FROM_WORKER_ERROR, run->end.failure);
    } else if (run->end.lost || !run_has_started(run)) {
        if (poll(&(struct pollfd){.fd = self->server.cell.socket, .events = POLLIN}, 1, 0) > 0)
            hear_server(self);
        quit(self, FROM_WORKER_LOST, "the run's process was killed from outside");
    } else if (run->result.timed_out && self->held_up) {
        quit(self, FROM_WORKER_LOST, "a supervisor was stopped, so the run did not get its time");
    } else if (control_is_setting_up(run)) {
        conclude_setup(self, run);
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
        quit(self, FROM_WORKER_LOST, error.message);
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

static void advance(struct supervisor *self)
{
    struct error error;
    if (!self->current && !spares_drop_dead(&self->spares))
        quit(self, FROM_WORKER_LOST, "a spare process was killed from outside");
    if (self->ordered && !self->current && !self->done) {
        struct order next = self->order;
        if (control_is_due(&self->server, &next))
            next.piped_streams = NULL;
        self->current = spares_take(&self->spares, &next);
        if (!self->current &&
            !(self->current = run_prepare(&self->server, &next, READY_AT_ONCE, &error)))
            quit(self, FROM_WORKER_FATAL, error.message);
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

/* After a tick in which the order's child has not come. */
static void hurry_child(struct supervisor *self)
{
    double waited = clock_ms() - self->waiting_since_ms;
    if (self->server.facts.main_thread && waited >= WARM_PATIENCE_MS)
        quit(self, FROM_WORKER_LOST, "the fork server made no process for the run in 30 s");
    else if (waited >= PATIENCE_MS)
        quit(self, FROM_WORKER_FATAL, "Python was not ready after two minutes");
    cell_rouse(&self->server.cell);
    /* If it was stopped before we traced it, it does not show as stopped. */
    if (self->current->child.pid && !self->current->end.begun)
        kill(self->current->child.pid, SIGCONT);
}

static int time_to_wait(struct supervisor *self)
{
    if (!self->current && self->ordered)
        return 0;
    if (!self->current)
        return self->answered ? ANSWER_HEAD_START_MS : self->idle ? -1 : IDLE_AFTER_MS;
    return run_has_started(self->current) ? resource_use_watch(self->current) : WATCHDOG_TICK_MS;
}

/* False if none is ready. Another worker may do better after a failure; this one would only spin.
 */
static bool await_any(struct supervisor *self, struct pollfd *fds, size_t count, int timeout)
{
    int ready = poll(fds, count, timeout);
    if (ready < 0 && errno != EINTR) {
        struct error error;
        error_set_errno(&error, "a supervisor cannot wait for its descriptors");
        quit(self, FROM_WORKER_LOST, error.message);
    }
    if (ready == 0 && timeout == WATCHDOG_TICK_MS && self->current &&
        !run_has_started(self->current))
        hurry_child(self);
    return ready > 0;
}

static void wait_and_react(struct supervisor *self)
{
    enum {
        SIGNALS,
        ENGINE,
        SERVER,
        CHILD,
        OUT,
        ERR,
        TCP,
        UDP,
        SPARES,
        WATCHED = SPARES + SPARE_LIMIT
    };
    int timeout = time_to_wait(self);
    int for_twin = early_twin_tend(&self->twin, &self->spares);
    if (for_twin >= 0 && (timeout < 0 || for_twin < timeout))
        timeout = for_twin;
    if (self->order.wants_interim)
        timeout =
            clock_sooner(timeout, interim_report(&self->interim, self->current, self->engine));
    struct run *run = self->current;
    bool running = run && run_has_started(run);
    struct pollfd fds[WATCHED] = {
        [SIGNALS] = {.fd = self->signals},
        [ENGINE] = {.fd = self->engine},
        [SERVER] = {.fd = self->server.cell.socket},
        [CHILD] = {.fd = run ? run->child.socket : -1},
        [OUT] = {.fd = -1},
        [ERR] = {.fd = -1},
        [TCP] = {.fd = running ? run->child.fds[RUN_FD_TCP] : -1},
        [UDP] = {.fd = running ? run->child.fds[RUN_FD_UDP] : -1},
    };
    for (size_t i = 0; i < SPARE_LIMIT; i++)
        fds[SPARES + i].fd = self->spares.runs[i] ? self->spares.runs[i]->child.socket : -1;
    for (size_t i = 0; i < WATCHED; i++)
        fds[i].events = POLLIN;
    for (int i = RUN_FD_STDOUT; running && i <= RUN_FD_STDERR; i++)
        fds[OUT + i] = stream_awaited(&run->output.streams[i], run->child.fds[i]);
    if (!await_any(self, fds, WATCHED, run && run->end.over ? 0 : timeout))
        return;
    if (fds[SERVER].revents)
        hear_server(self);
    for (size_t i = 0; i < SPARE_LIMIT; i++)
        if (self->spares.runs[i] && fds[SPARES + i].revents)
            run_hear(self->spares.runs[i]);
    if (run && fds[CHILD].revents)
        run_hear(run);
    /* Of the two, an error most likely came first: stdout is buffered until the next prompt. */
    for (int i = RUN_FD_STDERR; running && i >= RUN_FD_STDOUT; i--)
        if (fds[OUT + i].revents)
            stream_read(&run->output.streams[i], &run->child.fds[i], run->output.sought);
    if (running && (fds[TCP].revents || fds[UDP].revents))
        decoys_listen(run);
    if (fds[SIGNALS].revents)
        hear_children(self);
    if (fds[ENGINE].revents)
        hear_engine(self);
}

static bool open_site(struct supervisor *self, struct error *error)
{
    struct fork_server *server = &self->server;
    const struct worker_plan *plan = server->plan;
    if (!cell_start(&server->cell, plan, error))
        return false;
    debug_log(
        "has built the %s cell, whose runs belong to uid %u%s%s", cell_names[server->cell.kind],
        server->cell.uid,
        server->cell.kind == CELL_FULL ? "" : ", because: ", server->cell.why_reduced.message);
    struct engine_host host = {server->cell.kind, server->cell.why_reduced, plan->landlock_abi,
                               cell_runs_as_root(&server->cell)};
    message_send_bytes(self->engine, FROM_WORKER_HOST, &host, sizeof host);
    self->done = !plan->policy;

    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    sigaddset(&wanted, SIGCONT);
    self->signals = signalfd(-1, &wanted, SFD_CLOEXEC | SFD_NONBLOCK);
    return self->done || ((self->signals >= 0 || FAIL_ERRNO(error, "cannot watch for signals")) &&
                          fork_server_set_up(server, error));
}

/* Evidence is lost if a descriptor cannot be had, so spares get at most half of what is over. */
static void share_out_files(struct supervisor *self)
{
    size_t over = self->server.plan->open_files - WORKER_LEAST_FILES;
    size_t spares = over / 2 / FILES_OF_A_SPARE;
    self->spares.limit = spares < SPARE_LIMIT ? spares : SPARE_LIMIT;
    self->meter_files = over - self->spares.limit * FILES_OF_A_SPARE;
}

void supervisor_main(int engine, const struct worker_plan *plan)
{
    struct supervisor self = {.server = {.plan = plan}, .engine = engine};
    struct error error;
    share_out_files(&self);
    if (!open_site(&self, &error))
        quit(&self, self.server.cell.lost ? FROM_WORKER_LOST : FROM_WORKER_FATAL, error.message);
    while (!self.done) {
        wait_and_react(&self);
        advance(&self);
    }
    /* With the server dead and none of its children stopped, no child stays on its way. */
    cell_rouse(&self.server.cell);
    if (self.server.cell.server_pid > 0)
        kill(self.server.cell.server_pid, SIGKILL);
    run_free(self.current);
    run_free(self.twin.run);
    run_free(self.answered);
    spares_free(&self.spares);
    controls_free(&self.server);
    comparison_free(&self.comparison);
    cell_stop(&self.server.cell);
    debug_log("has cleared up, and ends");
}
