/* The fork server. It is started by a supervisor, inside a cell, with all signals blocked; warms an
 * interpreter; and forks a child for each request. It never sees a snippet, a secret or a result.
 */
#include "guest/guest.h"

#include <signal.h>

#include "guest/child.h"
#include "guest/confine/kernel_layers.h"
#include "guest/confine/run_namespaces.h"
#include "guest/frame_layout.h"
#include "guest/heap.h"
#include "guest/interpreter.h"
#include "guest/libraries.h"
#include "guest/pipeline.h"
#include "layers/cell/reduced_rules.h"
#include "layers/cell/site_view.h"
#include "os/message.h"
#include "os/python_release.h"

static void grant_builtins(struct policy *policy)
{
    for (size_t i = 0; i < policy->profile.builtins.count; i++) {
        strlist_remove(&policy->rules.ast.names, policy->profile.builtins.items[i]);
        strlist_remove(&policy->rules.preamble.remove_builtins, policy->profile.builtins.items[i]);
    }
}

/* Every run inherits this. A run's own rules grant the folders of --site whole, so it is here that
 * their dot files are kept out: only the parts that the views lead to are granted. */
static bool enter_reduced_cell(struct guest *guest, struct error *error)
{
    const char *home = guest->setup.folder;
    const struct strlist origins = guest->sites;
    guest->sites = site_view_places(&origins, home);
    struct strlist parts = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < origins.count; i++)
        ok = site_view_link(origins.items[i], guest->sites.items[i], &parts, error);
    ok = ok && landlock_confine(reduced_cell_rules(), &(struct places){guest->prefix, home, &parts},
                                guest->setup.landlock_abi, error);
    strlist_free(&parts);
    return ok;
}

/* The cell's own bounds come first: a profile names the modules that are about to be imported. */
static bool take_setup(struct guest *guest, struct error *error)
{
    struct setup *setup = &guest->setup;
    struct message message;
    if (!message_receive(SERVER_SOCKET, MESSAGE_LIMIT, &message) ||
        message.body.len < sizeof *setup)
        return FAIL(error, "the fork server got no setup");
    memcpy(setup, message.body.data, sizeof *setup);
    const char *filter = message.body.data + sizeof *setup;
    const char *encoded = filter + setup->filter_size;
    bool ok = ceilings_apply_to_server(error) &&
              (setup->cell == CELL_FULL || enter_reduced_cell(guest, error)) &&
              filter_load(filter, setup->filter_size, error) &&
              (guest->policy = policy_decode(encoded, error));
    if (ok)
        grant_builtins(guest->policy);
    const char *scripts = encoded + strlen(encoded) + 1;
    guest->preloads = xmemdup(scripts, message.body.len - (size_t)(scripts - message.body.data));
    message_free(&message);
    return ok;
}

static bool fork_child(struct guest *guest, struct message *request, struct error *error)
{
    bool full = guest->setup.cell == CELL_FULL;
    int init = full ? run_namespaces_open(error) : -1;
    if (full && init < 0)
        return false;
    pid_t pid = fork();
    if (pid == 0)
        child_main(guest, request, init);
    bool ok = pid > 0 || FAIL_ERRNO(error, "the fork server cannot fork");
    fd_close(&init);
    return ok && (!full || run_namespaces_leave(error));
}

/* A child pays for each page that it writes to. So whatever it would do only once is done here. */
static void settle(const struct guest *guest)
{
    PyOS_BeforeFork();
    PyOS_AfterFork_Child();
    if (!guest->policy->rules.target)
        pipeline_rehearse(guest,
                          "import math\ndef f(a, b=1):\n    return [a.b + 1 for c in b if c > 0]\n"
                          "x = {'k': (f(1, b=2)[0], f'{x}')}\nfor i in x:\n    print(i)\n");
    heap_settle(!guest->setup.single_use);
}

static bool serve(struct guest *guest, struct error *error)
{
    settle(guest);
    struct frame_layout layout = layout_of_interpreter(guest->filename);
    message_send_bytes(SERVER_SOCKET, MESSAGE_WARM, &layout, sizeof layout);
    signal(SIGCHLD, SIG_IGN);
    /* Once for all forks: no Python runs in this process again. */
    PyOS_BeforeFork();
    bool ok = true;
    for (struct message request; ok && message_receive(SERVER_SOCKET, MESSAGE_LIMIT, &request);) {
        ok = fork_child(guest, &request, error);
        message_free(&request);
    }
    return ok;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], PYTHON_RELEASE_FLAG) == 0)
        return printf("%lu.%lu.%lu\n", Py_Version >> 24, Py_Version >> 16 & 0xff,
                      Py_Version >> 8 & 0xff) < 0;
    if (argc < 2 || !getenv(DECOY_PID_NAME)) {
        fputs("gauntlet-python is started by gauntlet, inside its cell\n", stderr);
        return 2;
    }
    static struct guest guest;
    guest.prefix = argv[1];
    guest.sites = (struct strlist){argv + 2, (size_t)argc - 2};
    guest.site_count = guest.sites.count;
    struct error error;
    bool ok = interpreter_start(guest.prefix, &error) && take_setup(&guest, &error) &&
              libraries_add_sites(&guest, &error) && interpreter_warm(&guest, &error) &&
              serve(&guest, &error);
    if (!ok)
        message_send_bytes(SERVER_SOCKET, MESSAGE_FAILURE, error.message, strlen(error.message));
    _exit(!ok);
}
