#include "guest/server/child.h"

#include <fcntl.h>
#include <signal.h>

#include "guest/confine/kernel_layers.h"
#include "guest/confine/run_namespaces.h"
#include "guest/server/guest_defence.h"
#include "guest/server/python_state.h"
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

static bool apply_layers(const struct guest *guest, const struct confinement *confinement,
                         const struct places *places, struct error *error)
{
    if (guest->setup.cell == CELL_REDUCED &&
        !landlock_confine(reduced_cell_rules(), places, guest->setup.landlock_abi, error))
        return false;
    PyOS_AfterFork_Child();
    if (!interpreter_reseed(guest))
        return interpreter_failed(error, "cannot prepare the interpreter for a run");
    return !guest->defence->confine || guest->defence->confine(guest, confinement, places, error);
}

/* Mounts need the capabilities, and Landlock would forbid them. The limits and the filter come
 * last, once there is a tracer: they could refuse the rest of this. */
static bool confine(const struct guest *guest, const struct confinement *confinement,
                    const struct places *places, int init, struct error *error)
{
    bool full = guest->setup.cell == CELL_FULL;
    const struct guest_defence *defence = guest->defence;
    struct message ready = {.type = MESSAGE_READY};
    /* A process group reaches across PID namespaces. */
    setsid();
    bool ok = open_streams(&ready, error);
    if (ok && full) {
        ready.fds[ready.fd_count++] = init;
        ok = run_namespaces_enter(confinement, &ready, error);
    }
    ok = ok &&
         (chdir(places->scratch) == 0 || FAIL_ERRNO(error, "cannot enter %s", places->scratch)) &&
         (!full || !defence->furnish || defence->furnish(guest, confinement, error)) &&
         (!full || capabilities_keep(0, 0, error)) &&
         apply_layers(guest, confinement, places, error);
    if (!ok)
        return false;
    message_send(SERVER_SOCKET, &ready);
    if (confinement->readiness != READY_AT_ONCE && defence->rehearse)
        defence->rehearse(guest, confinement->readiness);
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
    places = guest_places(guest, confinement.scratch);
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
    notice_await_input(NOTICE_WAITING, &input);
    guest->defence->deliver(guest, &confinement, &input);
    _exit(1);
}
