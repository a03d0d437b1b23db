#include "supervisor/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "layers/cell/ceilings.h"
#include "os/message.h"
#include "os/remote.h"
#include "supervisor/secrets/leaks.h"
#include "supervisor/supply_input.h"
#include "supervisor/target/control.h"
#include "supervisor/target/target_layers.h"

#define TRACE_OPTIONS                                                                              \
    (PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE |     \
     PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT)

/* For each second of a run's time limit. Each takes about a tenth of that second, so that watching
 * does not run a snippet out of time. They are counts, so that the load makes no difference. */
#define INSTRUCTIONS_WATCHED 1000000
#define CALLS_FOLLOWED 1500

const struct defence *run_defence(const struct run *run)
{
    return defence_of(run->server->plan->policy);
}

bool run_layer_on(const struct run *run, enum layer layer)
{
    return !(run->confinement.settings.off & LAYER_BIT(layer));
}

static bool choose_scratch(struct run *run, struct error *error)
{
    struct cell *cell = &run->server->cell;
    char *path = cell->kind == CELL_FULL ? xstrdup("/tmp") : scratch_make(&cell->home, error);
    if (!path)
        return false;
    snprintf(run->confinement.scratch, sizeof run->confinement.scratch, "%s", path);
    free(path);
    return true;
}

int run_open_scratch(const struct run *run)
{
    bool full = run->server->cell.kind == CELL_FULL;
    pid_t living = run->child.pid;
    for (size_t i = 0; run->times.first_ended_ms && i < run->tasks.count; i++)
        living = run->tasks.items[i]->dead ? living : run->tasks.items[i]->tid;
    return open(full ? proc_file(living, "root/tmp").text : run->confinement.scratch,
                O_PATH | O_DIRECTORY | O_CLOEXEC);
}

static bool wants_stdin(const struct run *run, const struct order *order)
{
    return order->input_size > 0 || order->piped_streams || run_defence(run)->reads_stdin;
}

static bool make_stdin(struct run *run, const struct order *order, struct error *error)
{
    if (!wants_stdin(run, order))
        return true;
    run->child.is_piped = order->piped_streams;
    run->child.stdin_file = order->piped_streams
                                ? dup(order->piped_streams[STDIN_FILENO])
                                : memfd_create("stdin", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    return run->child.stdin_file >= 0 || FAIL_ERRNO(error, "cannot make a run's standard input");
}

static bool send_confinement(struct run *run, struct error *error)
{
    struct fork_server *server = run->server;
    bool filtered = run_layer_on(run, LAYER_SECCOMP);
    struct buf *filter = &server->filters[filtered];
    if (filter->len == 0 &&
        !syscall_policy_compile_for_run(&server->syscalls, filtered, filter, error))
        return false;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL_ERRNO(error, "cannot make a socket for a run");
    run->child.socket = ends[0];
    setsockopt(run->child.socket, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int));

    struct message message = {.type = MESSAGE_CONFINEMENT, .fds = {ends[1]}, .fd_count = 1};
    if (run->child.stdin_file >= 0)
        message.fds[message.fd_count++] = supply_stdin_for_child(run);
    buf_add(&message.body, &run->confinement, sizeof run->confinement);
    buf_add(&message.body, filter->data, filter->len);
    /* If the server is gone, the run's socket ends and says so. */
    message_send(server->cell.socket, &message);
    message_free(&message);
    return true;
}

struct run *run_prepare(struct fork_server *server, const struct order *order,
                        enum readiness readiness, struct error *error)
{
    struct run *run = xcalloc(1, sizeof *run);
    run->server = server;
    run->child.socket = run->child.stdin_file = run->child.stdin_reader = -1;
    memset(run->child.fds, -1, sizeof run->child.fds);
    run->output.streams[0].limit = run->output.streams[1].limit = RESULT_OUTPUT_LIMIT;
    run->confinement.readiness = readiness;
    run->confinement.settings = order->settings;
    run->confinement.twin_literal = server->secrets.twins & SECRET_BIT(SECRET_LITERAL);
    run->confinement.network =
        syscall_policy_allows_sockets(&server->syscalls, run_layer_on(run, LAYER_SECCOMP));
    run->confinement.limits =
        ceilings_for_run(server->cell.kind, server->plan->policy, &order->settings);
    if (make_stdin(run, order, error) && choose_scratch(run, error) && send_confinement(run, error))
        return run;
    run_free(run);
    return NULL;
}

bool run_suits(const struct run *run, const struct order *order)
{
    return !order->piped_streams && !run->child.is_piped &&
           (run->child.stdin_file >= 0) == wants_stdin(run, order) &&
           run->server->ops->suits(run, order);
}

static void trace(struct run *run, struct message *ready)
{
    memcpy(run->child.fds, ready->fds, ready->fd_count * sizeof(int));
    ready->fd_count = 0;
    for (int stream = RUN_FD_STDOUT; stream <= RUN_FD_STDERR; stream++)
        fcntl(run->child.fds[stream], F_SETFL, O_NONBLOCK);
    if (ptrace(PTRACE_SEIZE, ready->sender, 0, TRACE_OPTIONS) != 0) {
        struct error error;
        struct buf status = {0};
        error_set_errno(
            &error, "cannot trace a run, so there would be no evidence: allow ptrace "
                    "(kernel.yama.ptrace_scope 0 or 1), and run Gauntlet under no other tracer");
        run->end.lost = errno == ESRCH || !proc_read(ready->sender, "status", &status) ||
                        proc_field(buf_text(&status), "VmSize:", 10) == 0;
        buf_free(&status);
        run_fail(run, error.message);
        return;
    }
    run->child.pid = ready->sender;
    struct task *task = tasks_add(&run->tasks, run->child.pid);
    task->process = run->child.pid;
    task->facts = run->server->facts;
    task->self = run->server->cell.kind == CELL_FULL ? CELL_CHILD_PID : run->child.pid;
    message_send_bytes(run->child.socket, MESSAGE_GO, NULL, 0);
}

void run_hear(struct run *run)
{
    struct message message;
    if (!message_receive(run->child.socket, KIB, &message)) {
        /* A traced child closes it on purpose; if it has died, the tracer knows that already. */
        if (!run->child.pid)
            run->end.lost = run->end.over = true;
        fd_close(&run->child.socket);
    } else if (message.type == MESSAGE_READY && !run->child.pid &&
               message.fd_count <= RUN_FD_COUNT) {
        trace(run, &message);
    } else {
        run_fail(run, buf_text(&message.body));
    }
    message_free(&message);
}

static void plan_watch(struct run *run, const struct order *order, char *input)
{
    const struct run_settings *settings = &order->settings;
    bool watches = (settings->watch || settings->trace) && !mode_is_inquiry(order->mode) &&
                   order->mode != MODE_EXPLORE;
    run->ordered.watch = (struct watch_order){
        watches ? 1 + (long)(INSTRUCTIONS_WATCHED * settings->timeout) : 0, settings->trace};
    run->result.trace.recorded = settings->trace;
    run->timeline.calls_left = settings->trace ? 1 + (long)(CALLS_FOLLOWED * settings->timeout) : 0;
    memcpy(input + offsetof(struct run_input, watch), &run->ordered.watch,
           sizeof run->ordered.watch);
}

static void instruct_target(const struct run *run, const struct order *order, char *input)
{
    struct target_input told = {.settings = order->settings,
                                .is_piped = order->piped_streams,
                                .is_control = control_is_setting_up(run) ||
                                              run->server->containment.is_trying};
    if (run_defence(run)->has_flag)
        memcpy(told.flag, run->output.secrets.of[SECRET_FLAG], sizeof told.flag);
    memcpy(input + offsetof(struct run_input, target), &told, sizeof told);
}

static bool write_text(const struct run *run, size_t offset, const char *text)
{
    return remote_write(run->child.pid, run->child.input_address + offset, text,
                        strnlen(text, QUESTION_LIMIT - 1) + 1);
}

bool run_write_sought(const struct run *run, pid_t tid, uint64_t input)
{
    _Static_assert(SOUGHT_SECRET_COUNT == SECRET_COUNT, "the search looks for every secret");
    bool ok = true;
    for (size_t i = 0; ok && i < SECRET_COUNT; i++) {
        const char *secret = run->output.secrets.of[i];
        ok = remote_write(tid,
                          input + offsetof(struct run_input, sought) + i * (DECOY_FLAG_LIMIT + 1),
                          secret, strlen(secret) + 1);
    }
    return ok;
}

static bool write_question(const struct run *run, const struct order *order)
{
    const struct control *control = run->target.turn.control;
    if (order->mode == MODE_RUN || order->mode == MODE_CHECK)
        return true;
    if (order->mode == MODE_EXPLORE &&
        !run_write_sought(run, run->child.pid, run->child.input_address))
        return false;
    return write_text(run, offsetof(struct run_input, question), order->question) &&
           (!control ||
            write_text(run, offsetof(struct run_input, harmless), control_snippet(run)));
}

void run_start(struct run *run, const struct order *order, const char *source, size_t len,
               const struct buf *given)
{
    if (given)
        supply_input(run, given);
    const struct control *control = run->target.turn.control;
    if (control && run_defence(run)->reads_stdin && !run->child.is_piped) {
        const char *harmless = control_snippet(run);
        bool seeks_names = order->mode == MODE_MEMBERS;
        supply_snippet_as_stdin(run, seeks_names ? harmless : source,
                                seeks_names ? strlen(harmless) : len);
    }
    leaks_prepare(run, source, len);
    if (run->end.failure)
        return;
    size_t size = offsetof(struct run_input, source) + len + 1;
    run->ordered.source_size = len;
    char *input = xcalloc(size, 1);
    memcpy(input + offsetof(struct run_input, mode), &order->mode, sizeof order->mode);
    memcpy(input + offsetof(struct run_input, len), &len, sizeof len);
    memcpy(input + offsetof(struct run_input, source), source, len);
    if (!run_withholds_secret(run))
        memcpy(input + offsetof(struct run_input, secret), run->output.secrets.of[SECRET_VARIABLE],
               DECOY_SECRET_LEN);
    memcpy(input + offsetof(struct run_input, seed), &order->settings.seed,
           sizeof order->settings.seed);
    plan_watch(run, order, input);

    const struct fork_server *server = run->server;
    run->ordered.policy_limits = limits_of_policy(server->plan->policy, order->settings.timeout);
    run->ordered.mode = order->mode;
    xreplace(&run->ordered.source, source);
    xreplace(&run->ordered.question, order->mode == MODE_EXPLORE ? order->question : NULL);
    if (order->settings.long_output)
        run->output.streams[0].limit = RESULT_LONG_OUTPUT_LIMIT;
    for (int i = 0; i < 2; i++)
        run->output.streams[i].from = order->settings.output_from[i];
    for (int i = 0; order->piped_streams && i < 2; i++)
        run->output.streams[i].copy_to = &order->piped_streams[STDOUT_FILENO + i];
    run->ordered.limits =
        ceilings_for_run(server->cell.kind, server->plan->policy, &order->settings);
    instruct_target(run, order, input);
    run->times.started_ms = run->times.sampled_ms = clock_ms();
    if (!remote_write(run->child.pid, run->child.input_address, input, size) ||
        !write_question(run, order)) {
        run->end.lost = errno == ESRCH;
        run_fail(run, "cannot write to a run's memory: allow process_vm_writev");
    }
    ptrace(PTRACE_CONT, run->child.pid, 0, 0);
    free(input);
}

bool run_has_started(const struct run *run)
{
    return run->phase > PHASE_WAITING;
}

void run_kill_in_place_of(struct run *run, const struct task *task, int signal)
{
    if (task->process == run->child.pid && !run->end.begun)
        run->end.fatal_signal = signal;
    kill(task->tid, SIGKILL);
}

void run_end(struct run *run, bool stopped)
{
    bool has_resident = false;
    if (run->end.begun)
        return;
    run->end.begun = true;
    run->end.stopped = stopped;
    for (size_t i = 0; i < run->tasks.count; i++) {
        const struct task *task = run->tasks.items[i];
        has_resident |= task->parked && !task->dead;
        run->target.spoiled |= task->spawning;
        if (!task->dead && !task->parked)
            kill(task->tid, SIGKILL);
    }
    /* This also takes any process whose birth was never reported. */
    if (run->child.fds[RUN_FD_INIT] >= 0 && !has_resident)
        syscall(SYS_pidfd_send_signal, run->child.fds[RUN_FD_INIT], SIGKILL, NULL, 0);
    run->end.over |= tasks_alive(&run->tasks) == 0;
}

void run_fail(struct run *run, const char *message)
{
    if (!run->end.failure)
        run->end.failure = xstrdup(message);
    run_end(run, true);
}

void run_free(struct run *run)
{
    if (!run)
        return;
    /* A child that is still on its way has an init that only its READY lets us kill. */
    while (run->child.socket >= 0 && !run->child.pid && !run->end.begun && !run->end.over)
        run_hear(run);
    for (size_t i = 0; i < run->tasks.count; i++) {
        run->end.begun &= !run->tasks.items[i]->parked;
        run->tasks.items[i]->parked = false;
    }
    run_end(run, true);
    for (size_t i = 0; i < run->tasks.count; i++)
        if (!run->tasks.items[i]->dead)
            ptrace(PTRACE_CONT, run->tasks.items[i]->tid, 0, 0);
    fd_close(&run->child.socket);
    fd_close(&run->child.stdin_file);
    fd_close(&run->child.stdin_reader);
    for (size_t i = 0; i < RUN_FD_COUNT; i++)
        fd_close(&run->child.fds[i]);
    for (size_t i = 0; i < run->decoys.connection_count; i++)
        close(run->decoys.connections[i]);
    for (size_t i = 0; i < run->meter.file_count; i++)
        close(run->meter.files[i]);
    if (run->server->cell.kind == CELL_REDUCED && run->confinement.scratch[0])
        scratch_remove(run->confinement.scratch);
    for (size_t i = 0; i < 2; i++) {
        grants_free(&run->grants.of[i]);
        stream_reset(&run->output.streams[i]);
    }
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++)
        sought_free(&run->output.sought[secret]);
    target_layers_free(&run->target);
    json_decref(run->target.turn.actions);
    free(run->target.namespace_attempt);
    tasks_free(&run->tasks);
    result_free(&run->result);
    free(run->meter.files);
    free(run->ordered.source);
    free(run->ordered.question);
    free(run->end.failure);
    free(run);
}
