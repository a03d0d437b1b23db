#include "engine/supervisor/run.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/parcel.h"
#include "base/remote.h"
#include "engine/cell/ceilings.h"

#define TRACE_OPTIONS                                                                              \
    (PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE |     \
     PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT)

bool run_layer_on(const struct run *run, enum layer layer)
{
    return !(run->confinement.off & LAYER_BIT(layer));
}

static bool choose_scratch(struct run *run, struct error *error)
{
    struct cell *cell = &run->site->cell;
    char *path = cell->kind == CELL_FULL ? xstrdup("/tmp") : scratch_make(&cell->home, error);
    if (!path)
        return false;
    snprintf(run->confinement.scratch, sizeof run->confinement.scratch, "%s", path);
    free(path);
    return true;
}

static bool send_confinement(struct run *run, struct error *error)
{
    struct site *site = run->site;
    bool filtered = run_layer_on(run, LAYER_SECCOMP);
    struct buf *filter = &site->filters[filtered];
    if (filter->len == 0 && !gate_compile_for_run(&site->gate, filtered, filter, error))
        return false;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL_ERRNO(error, "cannot make a socket for a run");
    run->socket = ends[0];
    setsockopt(run->socket, SOL_SOCKET, SO_PASSCRED, &(int){1}, sizeof(int));

    struct parcel parcel = {PARCEL_CONFINEMENT, .fds = {ends[1]}, .fd_count = 1};
    buf_add(&parcel.body, &run->confinement, sizeof run->confinement);
    buf_add(&parcel.body, filter->data, filter->len);
    /* If the server is gone, the run's socket ends and says so. */
    parcel_send(site->cell.socket, &parcel);
    parcel_free(&parcel);
    return true;
}

struct run *run_prepare(struct site *site, const struct order *order, bool spare,
                        struct error *error)
{
    struct run *run = xcalloc(1, sizeof *run);
    run->site = site;
    run->socket = -1;
    memset(run->fds, -1, sizeof run->fds);
    run->confinement.spare = spare;
    run->confinement.off = order->off;
    run->confinement.observe = order->observe;
    run->confinement.network = gate_allows_sockets(&site->gate, run_layer_on(run, LAYER_SECCOMP));
    run->confinement.limits =
        ceilings_for_run(site->cell.kind, site->plan->policy, order->off, order->timeout);
    if (choose_scratch(run, error) && send_confinement(run, error))
        return run;
    run_free(run);
    return NULL;
}

bool run_suits(const struct run *run, const struct order *order)
{
    return run->confinement.off == order->off && run->confinement.observe == order->observe;
}

static void trace(struct run *run, struct parcel *ready)
{
    memcpy(run->fds, ready->fds, ready->fd_count * sizeof(int));
    ready->fd_count = 0;
    for (int stream = ROOM_STDOUT; stream <= ROOM_STDERR; stream++)
        fcntl(run->fds[stream], F_SETFL, O_NONBLOCK);
    if (ptrace(PTRACE_SEIZE, ready->sender, 0, TRACE_OPTIONS) != 0) {
        struct error error;
        struct buf status = {0};
        error_set_errno(
            &error, "cannot trace a run, so there would be no evidence: allow ptrace "
                    "(kernel.yama.ptrace_scope 0 or 1), and run Gauntlet under no other tracer");
        run->lost = errno == ESRCH || !proc_read(ready->sender, "status", &status) ||
                    proc_field(buf_text(&status), "VmSize:", 10) == 0;
        buf_free(&status);
        run_fail(run, error.message);
        return;
    }
    run->pid = ready->sender;
    struct task *task = tasks_add(&run->tasks, run->pid);
    task->process = run->pid;
    task->self = run->site->cell.kind == CELL_FULL ? CELL_CHILD_PID : run->pid;
    parcel_send_bytes(run->socket, PARCEL_GO, NULL, 0);
}

void run_hear(struct run *run)
{
    struct parcel parcel;
    if (!parcel_receive(run->socket, KIB, &parcel)) {
        /* A traced child closes it on purpose; if it has died, the tracer knows that already. */
        if (!run->pid)
            run->lost = run->over = true;
        fd_close(&run->socket);
    } else if (parcel.type == PARCEL_READY && !run->pid && parcel.fd_count <= ROOM_FD_COUNT) {
        trace(run, &parcel);
    } else {
        run_fail(run, buf_text(&parcel.body));
    }
    parcel_free(&parcel);
}

static bool withholds_secret(const struct run *run)
{
    const struct rules *rules = &run->site->plan->policy->rules;
    return run_layer_on(run, LAYER_PREAMBLE) &&
           !(run->confinement.observe & LAYER_BIT(LAYER_PREAMBLE)) &&
           rules->preamble.withhold_secret && rules_enabled(rules, RULE_ENVIRONMENT_WITHHELD);
}

void run_start(struct run *run, const struct order *order, const char *source, size_t len)
{
    unsigned long long random[2];
    if (TEMP_FAILURE_RETRY(getrandom(random, sizeof random, 0)) != sizeof random) {
        run_fail(run, "cannot get random bytes for a run's secret");
        return;
    }
    snprintf(run->secret, sizeof run->secret, "%016llx%016llx", random[0], random[1]);

    size_t size = offsetof(struct job, source) + len + 1;
    char *job = xcalloc(size, 1);
    memcpy(job + offsetof(struct job, mode), &order->mode, sizeof order->mode);
    memcpy(job + offsetof(struct job, len), &len, sizeof len);
    memcpy(job + offsetof(struct job, source), source, len);
    if (!withholds_secret(run))
        memcpy(job + offsetof(struct job, secret), run->secret, sizeof run->secret);

    const struct site *site = run->site;
    run->mode = order->mode;
    run->limits = ceilings_for_run(site->cell.kind, site->plan->policy, order->off, order->timeout);
    run->phase =
        order->mode == MODE_RUN || order->mode == MODE_CHECK ? PHASE_CHECKING : PHASE_ANSWERING;
    run->started_ms = run->sampled_ms = clock_ms();
    if (!remote_write(run->pid, run->job_address, job, size)) {
        run->lost = errno == ESRCH;
        run_fail(run, "cannot write to a run's memory: allow process_vm_writev");
    }
    ptrace(PTRACE_CONT, run->pid, 0, 0);
    free(job);
}

bool run_has_started(const struct run *run)
{
    return run->phase > PHASE_WAITING;
}

void run_end(struct run *run, bool stopped)
{
    if (run->ending)
        return;
    run->ending = true;
    run->stopped = stopped;
    for (size_t i = 0; i < run->tasks.count; i++)
        if (!run->tasks.items[i]->dead)
            kill(run->tasks.items[i]->tid, SIGKILL);
    /* This also takes any process whose birth was never reported. */
    if (run->fds[ROOM_INIT] >= 0)
        syscall(SYS_pidfd_send_signal, run->fds[ROOM_INIT], SIGKILL, NULL, 0);
    run->over |= tasks_alive(&run->tasks) == 0;
}

void run_fail(struct run *run, const char *message)
{
    if (!run->failure)
        run->failure = xstrdup(message);
    run_end(run, true);
}

void run_free(struct run *run)
{
    if (!run)
        return;
    /* A child that is still on its way has an init that only its READY lets us kill. */
    while (run->socket >= 0 && !run->pid && !run->ending && !run->over)
        run_hear(run);
    run_end(run, true);
    for (size_t i = 0; i < run->tasks.count; i++)
        if (!run->tasks.items[i]->dead)
            ptrace(PTRACE_CONT, run->tasks.items[i]->tid, 0, 0);
    fd_close(&run->socket);
    for (size_t i = 0; i < ROOM_FD_COUNT; i++)
        fd_close(&run->fds[i]);
    for (size_t i = 0; i < run->connection_count; i++)
        close(run->connections[i]);
    for (size_t i = 0; i < run->holdings.file_count; i++)
        close(run->holdings.files[i]);
    if (run->site->cell.kind == CELL_REDUCED && run->confinement.scratch[0])
        scratch_remove(run->confinement.scratch);
    for (size_t i = 0; i < 2; i++) {
        grants_free(&run->grants[i]);
        buf_free(&run->streams[i].kept);
    }
    tasks_free(&run->tasks);
    result_free(&run->result);
    free(run->holdings.files);
    free(run->failure);
    free(run);
}
