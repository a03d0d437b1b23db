#include "engine/worker.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"
#include "model/program_input.h"
#include "os/debug_log.h"
#include "policy/defence.h"
#include "protocol/guest_protocol.h"
#include "supervisor/supervisor.h"

#define ENGINE_SOCKET 3
#define TICKS_A_PING (1000 / WATCHDOG_TICK_MS)

/* A supervisor keeps nothing of the front end's: no terminal, no handler, and no descriptor but the
 * debug log's. It has a session of its own so that it outlives a Ctrl-C for long enough to clean
 * up. */
static _Noreturn void become_supervisor(int socket, const struct worker_plan *plan)
{
    setsid();
    prctl(PR_SET_NAME, "gauntlet-worker");
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    int null = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
    dup2(socket, ENGINE_SOCKET);
    debug_log_close_others(ENGINE_SOCKET + 1);
    supervisor_main(ENGINE_SOCKET, plan);
    _exit(0);
}

static void log_start(pid_t pid, const struct worker_plan *plan)
{
    if (plan->policy)
        debug_log("starts worker %d for %s with %s", pid, plan->policy->profile.origin.label,
                  plan->policy->rules.origin.label);
    else
        debug_log("starts worker %d to see what this host allows", pid);
}

struct worker *worker_start(const struct worker_plan *plan, struct error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_set_errno(error, "cannot make a socket for a worker");
        return NULL;
    }
    /* Blocked across the fork, so that no handler of the front end's runs in the child. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t pid = fork();
    if (pid == 0)
        become_supervisor(ends[1], plan);
    if (pid < 0)
        error_set_errno(error, "cannot start a worker");
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return NULL;
    }
    struct worker *worker = xcalloc(1, sizeof *worker);
    *worker = (struct worker){.plan = *plan, .process = watchdog_start(pid, ends[0])};
    if (plan->policy)
        policy_retain(plan->policy);
    log_start(pid, plan);
    return worker;
}

bool worker_suits(const struct worker *worker, const struct request *request)
{
    const struct policy *policy = worker->plan.policy;
    return settings_share_server(&worker->plan.settings, &request->settings) &&
           policy_equals(policy, request->policy);
}

static void log_order(const struct worker *worker, const struct order *order)
{
    const char *purpose = order->mode == MODE_RUN     ? "run"
                          : order->mode == MODE_CHECK ? "check"
                                                      : "answer a question about";
    struct buf off = {0};
    text_join(&off, layer_names, LAYER_COUNT, order->settings.off, ",");
    debug_log("orders worker %d to %s a snippet: timeout %g s, layers off: %s", worker->process.pid,
              purpose, order->settings.timeout, off.len ? off.data : "none");
    buf_free(&off);
}

void worker_order(struct worker *worker, const struct request *request, bool after_pause)
{
    const struct snippet *snippet = request->snippet;
    const struct defence *defence = defence_of(request->policy);
    struct order order;
    memset(&order, 0, sizeof order);
    order.mode = request->mode;
    order.after_pause = after_pause;
    order.wants_interim = request->wants_interim;
    order.settings =
        settings_resolve(request->settings,
                         request->piped_streams ? INFINITY : request->policy->profile.timeout_max);
    order.undecodable =
        snippet->problem && !defence->reads_stdin && policy_takes_python(request->policy);
    order.problem_line = snippet->problem_line;
    size_t start = defence->input_offset(snippet->text);
    for (size_t i = 0; i < start; i++)
        order.lines_left_out += snippet->text[i] == '\n';

    struct buf input = {0};
    bool executes = mode_executes(request->mode);
    input_pack(&input, executes ? snippet->input : NULL);
    order.input_size = input.len;
    order.question_size = request->question ? strnlen(request->question, QUESTION_LIMIT) : 0;

    struct message message = {.type = TO_WORKER_ORDER};
    buf_add(&message.body, &order, sizeof order);
    bool takes_bytes = defence->reads_stdin ? !start || snippet->escaped
                                            : !policy_takes_python(request->policy) &&
                                                  (snippet->problem || snippet->escaped);
    if (takes_bytes && snippet->raw)
        buf_add(&message.body, snippet->raw, snippet->raw_len);
    else
        buf_puts(&message.body, snippet->problem ? snippet->problem : snippet->text + start);
    buf_add(&message.body, buf_text(&input), input.len);
    buf_add(&message.body, request->question ? request->question : "", order.question_size);
    buf_free(&input);
    for (size_t i = 0; request->piped_streams && i < PIPED_STREAM_COUNT; i++)
        message.fds[message.fd_count++] = dup(request->piped_streams[i]);
    log_order(worker, &order);
    message_send_watching(&worker->process, &message);
    message_free(&message);
}

void worker_cancel(struct worker *worker)
{
    worker->ticket = NULL;
    worker->cancelling = true;
    debug_log("cancels the order of worker %d", worker->process.pid);
    message_send_watching(&worker->process, &(struct message){.type = TO_WORKER_CANCEL});
}

/* The text of an ERROR is left out, because it may quote what a run printed. */
static void log_message(pid_t pid, const struct message *message)
{
    if (message->type == FROM_WORKER_RESULT)
        debug_log("has a result from worker %d", pid);
    else if (message->type == FROM_WORKER_ERROR)
        debug_log("has an error from worker %d", pid);
    else if (message->type == FROM_WORKER_LOST || message->type == FROM_WORKER_FATAL)
        debug_log("loses worker %d: %s", pid, buf_text(&message->body));
}

static void report_as_lost(struct message *message, bool stuck)
{
    message->type = FROM_WORKER_LOST;
    if (stuck)
        buf_printf(&message->body, "a supervisor gave no sign of life for %d s, and was killed",
                   WATCHDOG_PATIENCE_SECONDS);
    else
        buf_puts(&message->body, "a supervisor was killed");
}

void worker_hear(struct worker *worker, struct message *message)
{
    bool heard = message_receive_watching(&worker->process, MESSAGE_LIMIT, message);
    bool stuck = watchdog_gave_up(&worker->process);
    if (!stuck)
        worker->process.silent = 0;
    if (!heard)
        report_as_lost(message, stuck);
    log_message(worker->process.pid, message);
}

bool worker_tick(struct worker *worker)
{
    if (!worker->ticket && !worker->cancelling)
        return false;
    watchdog_tick(&worker->process);
    if (worker->process.silent % TICKS_A_PING == 0)
        message_send_watching(&worker->process, &(struct message){.type = TO_WORKER_PING});
    return true;
}

struct watchdog worker_dismiss(struct worker *worker)
{
    struct watchdog process = worker->process;
    debug_log("dismisses worker %d", process.pid);
    /* Closing alone would not do: a front end's other children may hold a copy. */
    shutdown(process.socket, SHUT_RDWR);
    fd_close(&process.socket);
    policy_release(worker->plan.policy);
    free(worker);
    return process;
}
