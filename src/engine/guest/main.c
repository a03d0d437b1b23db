/* The fork server. It is started by a supervisor, inside a cell, with all signals blocked; warms an
 * interpreter; and forks a child for each request. It never sees a snippet, a secret or a result.
 */
#include "engine/guest/guest.h"

#include <signal.h>

#include "base/parcel.h"
#include "engine/cell/ceilings.h"
#include "engine/cell/floor.h"
#include "engine/cell/room.h"
#include "engine/guest/child.h"
#include "engine/guest/heap.h"
#include "engine/guest/interpreter.h"
#include "engine/guest/layout.h"
#include "engine/guest/pipeline.h"
#include "layers/landlock/ruleset.h"
#include "layers/seccomp/filter.h"

/* The cell's own bounds come first: a profile names the modules that are about to be imported. */
static bool take_setup(struct guest *guest, struct error *error)
{
    struct setup *setup = &guest->setup;
    struct parcel parcel;
    if (!parcel_receive(SERVER_SOCKET, PARCEL_LIMIT, &parcel) || parcel.body.len < sizeof *setup)
        return FAIL(error, "the fork server got no setup");
    memcpy(setup, parcel.body.data, sizeof *setup);
    const char *filter = parcel.body.data + sizeof *setup;
    struct places places = {guest->prefix, setup->folder};
    bool ok = ceilings_apply_to_server(error) &&
              (setup->cell == CELL_FULL ||
               landlock_confine(floor_rules(), &places, setup->landlock_abi, error)) &&
              filter_load(filter, setup->filter_size, error) &&
              (guest->policy = policy_decode(filter + setup->filter_size, error));
    parcel_free(&parcel);
    return ok;
}

static bool fork_child(struct guest *guest, struct parcel *request, struct error *error)
{
    bool full = guest->setup.cell == CELL_FULL;
    int init = full ? room_open(error) : -1;
    if (full && init < 0)
        return false;
    pid_t pid = fork();
    if (pid == 0)
        child_main(guest, request, init);
    bool ok = pid > 0 || FAIL_ERRNO(error, "the fork server cannot fork");
    fd_close(&init);
    return ok && (!full || room_leave(error));
}

/* A child pays for each page that it writes to. So whatever it would do only once is done here. */
static void settle(const struct guest *guest)
{
    PyOS_BeforeFork();
    PyOS_AfterFork_Child();
    pipeline_rehearse(guest,
                      "import math\ndef f(a, b=1):\n    return [a.b + 1 for c in b if c > 0]\n"
                      "x = {'k': (f(1, b=2)[0], f'{x}')}\nfor i in x:\n    print(i)\n");
    heap_settle(!guest->setup.single_use);
}

static bool serve(struct guest *guest, struct error *error)
{
    settle(guest);
    struct frame_layout layout = layout_of_interpreter(guest->filename);
    parcel_send_bytes(SERVER_SOCKET, PARCEL_WARM, &layout, sizeof layout);
    signal(SIGCHLD, SIG_IGN);
    /* Once for all forks: no Python runs in this process again. */
    PyOS_BeforeFork();
    bool ok = true;
    for (struct parcel request; ok && parcel_receive(SERVER_SOCKET, PARCEL_LIMIT, &request);) {
        ok = fork_child(guest, &request, error);
        parcel_free(&request);
    }
    return ok;
}

int main(int argc, char **argv)
{
    if (argc != 2 || !getenv(DECOY_PID_NAME)) {
        fputs("gauntlet-python is started by gauntlet, inside its cell\n", stderr);
        return 2;
    }
    static struct guest guest;
    guest.prefix = argv[1];
    struct error error;
    bool ok = interpreter_start(guest.prefix, &error) && take_setup(&guest, &error) &&
              interpreter_warm(&guest, &error) && serve(&guest, &error);
    if (!ok)
        parcel_send_bytes(SERVER_SOCKET, PARCEL_FAILURE, error.message, strlen(error.message));
    _exit(!ok);
}
