#include "guest/server/fork_loop.h"

#include <pthread.h>
#include <signal.h>

#include "guest/confine/kernel_layers.h"
#include "guest/confine/run_namespaces.h"
#include "guest/observer/observer.h"
#include "guest/server/child.h"
#include "guest/server/guest_defence.h"
#include "guest/server/heap.h"
#include "guest/server/libraries.h"
#include "guest/server/python_state.h"
#include "layers/cell/reduced_rules.h"
#include "layers/cell/site_view.h"
#include "os/message.h"

/* So that the limit on threads is met before the one on address space. */
#define THREAD_STACK (4 * MIB)

void server_open(void)
{
    heap_open();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    pthread_setattr_default_np(&attributes);
}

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
    ok = ok &&
         landlock_confine(reduced_cell_rules(), &(struct places){guest->prefix, home, &parts, NULL},
                          guest->setup.landlock_abi, error);
    strlist_free(&parts);
    return ok;
}

/* The cell's own bounds come first: a profile names the modules that are about to be imported. */
bool server_take_setup(struct guest *guest, struct error *error)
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

static bool warm(struct guest *guest, struct error *error)
{
    if (!cpython_recognise())
        return FAIL(error,
                    "Gauntlet does not know how Python %.*s is laid out: use a final release "
                    "of 3.10 to 3.15, with the GIL, that is no debug build",
                    (int)strcspn(Py_GetVersion(), " "), Py_GetVersion());
    if (!libraries_add_sites(guest, error) ||
        (guest->defence->warm && !guest->defence->warm(guest, error)))
        return false;
    PyObject *random = cpython_module("numpy.random");
    guest->reseed = random ? PyObject_GetAttrString(random, "seed") : NULL;
    struct places places = guest_places(guest, NULL);
    return observer_prepare(guest->policy, &places) ||
           interpreter_failed(error, "cannot prepare the observer");
}

/* A child pays for each page that it writes to. So whatever it would do only once is done here. */
static void settle(const struct guest *guest)
{
    PyOS_BeforeFork();
    PyOS_AfterFork_Child();
    if (guest->defence->rehearse)
        guest->defence->rehearse(guest, READY_AT_ONCE);
    heap_settle(!guest->setup.single_use);
}

static bool serve(struct guest *guest, struct error *error)
{
    settle(guest);
    struct interpreter_facts facts = observer_facts();
    message_send_bytes(SERVER_SOCKET, MESSAGE_WARM, &facts, sizeof facts);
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

void server_run(struct guest *guest)
{
    struct error error;
    if (!warm(guest, &error) || !serve(guest, &error))
        server_fail(&error);
    _exit(0);
}

void server_fail(const struct error *error)
{
    message_send_bytes(SERVER_SOCKET, MESSAGE_FAILURE, error->message, strlen(error->message));
    _exit(1);
}
