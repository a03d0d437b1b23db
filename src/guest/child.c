#include "guest/child.h"

#include <fcntl.h>
#include <signal.h>

#include "guest/confine/kernel_layers.h"
#include "guest/confine/run_namespaces.h"
#include "guest/confine/script_places.h"
#include "guest/heap.h"
#include "guest/interpreter.h"
#include "guest/pipeline.h"
#include "guest/preamble/audit_hook.h"
#include "guest/preamble/preamble.h"
#include "guest/target/adapter.h"
#include "guest/target/script.h"
#include "layers/cell/reduced_rules.h"
#include "os/capabilities.h"
#include "protocol/notice.h"

/* The child makes them, so that its own user may open them again as /dev/stdout. */
static bool open_streams(struct message *ready, struct error *error)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        int ends[2];
        if (pipe(ends) != 0 || dup2(ends[1], fd) < 0)
            return FAIL_ERRNO(error, "cannot make a run's output pipes");
        ready->fds[ready->fd_count++] = ends[0];
    }
    return true;
}

static bool apply_landlock(const struct guest *guest, const struct confinement *confinement,
                           const struct places *places, struct error *error)
{
    int abi = guest->setup.landlock_abi;
    if (guest->setup.cell == CELL_REDUCED &&
        !landlock_confine(reduced_cell_rules(), places, abi, error))
        return false;
    return guest->policy->rules.target || (confinement->settings.off & LAYER_BIT(LAYER_LANDLOCK)) ||
           landlock_confine(&guest->policy->rules, places, abi, error);
}

static void send_refusal(const struct event *event)
{
    notice_send(NOTICE_REFUSAL, event, event->detail);
}

static bool renew_interpreter(const struct guest *guest, const struct confinement *confinement,
                              const struct places *places, struct error *error)
{
    const unsigned preamble = LAYER_BIT(LAYER_PREAMBLE);
    PyOS_AfterFork_Child();
    return (interpreter_reseed(guest) &&
            (guest->policy->rules.target || (confinement->settings.off & preamble) ||
             preamble_arm(places, confinement->settings.observe & preamble, send_refusal))) ||
           interpreter_failed(error, "cannot prepare the interpreter for a run");
}

/* Mounts need the capabilities, and Landlock would forbid them. The limits and the filter come
 * last, once there is a tracer: they could refuse the rest of this. */
static bool confine(const struct guest *guest, const struct confinement *confinement,
                    const struct places *places, int init, struct error *error)
{
    bool full = guest->setup.cell == CELL_FULL;
    const struct target *target = guest->policy->rules.target;
    struct message ready = {.type = MESSAGE_READY};
    /* A process group reaches across PID namespaces. */
    setsid();
    bool ok = open_streams(&ready, error);
    if (ok && full) {
        ready.fds[ready.fd_count++] = init;
        ok = run_namespaces_enter(confinement, &ready, error) &&
             (!target_is_script(target) ||
              script_places_make(target, confinement->twin_literal, error));
    }
    ok = ok &&
         (chdir(places->scratch) == 0 || FAIL_ERRNO(error, "cannot enter %s", places->scratch)) &&
         (!full || capabilities_keep(0, 0, error)) &&
         apply_landlock(guest, confinement, places, error) &&
         renew_interpreter(guest, confinement, places, error);
    if (!ok)
        return false;
    message_send(SERVER_SOCKET, &ready);
    if (confinement->readiness == READY_AT_LEISURE && !target) {
        heap_touch();
        audit_rehearse();
    }
    if (confinement->readiness != READY_AT_ONCE && !target)
        pipeline_rehearse(guest, "print(1)");
    struct message go;
    if (!message_receive(SERVER_SOCKET, 0, &go))
        _exit(1);
    return true;
}

void child_main(const struct guest *guest, struct message *request, int init)
{
    static struct confinement confinement;
    static struct places places;
    static struct run_input input;
    memcpy(&confinement, request->body.data, sizeof confinement);
    places = (struct places){guest->prefix, confinement.scratch, &guest->sites};
    /* The server's own /dev/null would keep the flags and locks that one run gave it. */
    dup2(request->fd_count > 1 ? request->fds[1] : open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(request->fds[0], SERVER_SOCKET);

    struct error error;
    if (!confine(guest, &confinement, &places, init, &error)) {
        message_send_bytes(SERVER_SOCKET, MESSAGE_FAILURE, error.message, strlen(error.message));
        _exit(1);
    }
    closefrom(SERVER_SOCKET + 1);
    signal(SIGCHLD, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    close(SERVER_SOCKET);
    if (!limits_apply(&confinement.limits, &error) ||
        !filter_load(request->body.data + sizeof confinement,
                     request->body.len - sizeof confinement, &error)) {
        notice_send(NOTICE_FAILURE, NULL, error.message);
        _exit(1);
    }
    notice_waiting(&input);
    if (!guest->policy->rules.target)
        pipeline_run(guest, &confinement, &input);
    notice_use_breakpoint();
    if (target_is_script(guest->policy->rules.target))
        script_run(guest, &input);
    adapter_serve(guest, &input);
}
