/* gauntlet-observer.so, which the dynamic loader puts into a target's own interpreter.
 *
 * The interpreter starts in the ordinary way, so a jail finds the classes and modules that it would
 * find anywhere. An audit hook waits until it is about to run its program. The first interpreter in
 * a cell then becomes the fork server; one that a target starts joins the run that is under way. */
#include "base/text.h"
#include "guest/server/fork_loop.h"
#include "guest/target/adapter.h"
#include "guest/target/command_start.h"
#include "guest/target/joined_python.h"
#include "guest/target/script.h"
#include "guest/target/unwatched.h"
#include "policy/defence.h"

static struct guest guest;
static bool is_server;

/* By kind; and for an interpreter that Gauntlet can watch from inside, and for any other. */
static const struct guest_defence *const defences[DEFENCE_KIND_COUNT][2] = {
    [DEFENCE_ADAPTER] = {&adapter_defence, &unwatched_adapter_defence},
    [DEFENCE_SCRIPT] = {&script_defence, &unwatched_script_defence},
    [DEFENCE_COMMAND] = {&command_defence, &command_defence},
    [DEFENCE_FILE_COMMAND] = {&command_defence, &command_defence},
};

static int await_program(const char *event, PyObject *args, void *unused)
{
    static bool has_come;
    (void)args;
    (void)unused;
    if (has_come || !text_starts_with(event, "cpython.run_"))
        return 0;
    has_come = true;
    if (is_server)
        server_run(&guest);
    joined_python_begin(&guest);
    return 0;
}

/* So that neither os.environ nor /proc/self/environ shows it. The caller frees its value. */
static char *take_variable(const char *name)
{
    char *value = getenv(name);
    char *copy = xstrdup_or_null(value);
    unsetenv(name);
    if (value)
        memset(value - strlen(name) - 1, 0, strlen(name) + 1 + strlen(value));
    return copy;
}

__attribute__((constructor)) static void begin(void)
{
    char *rest = take_variable(OBSERVER_VARIABLE);
    if (!rest)
        return;
    free(take_variable("LD_PRELOAD"));
    is_server = strcmp(strsep(&rest, ":"), OBSERVER_SERVES) == 0;
    guest.prefix = strsep(&rest, ":");
    while (rest)
        strlist_add(&guest.sites, strsep(&rest, ":"));
    guest.site_count = guest.sites.count;
    struct error error;
    if (is_server) {
        server_open();
        /* Before Python starts, since its packages may have code that runs then. */
        if (!server_take_setup(&guest, &error))
            server_fail(&error);
        guest.defence =
            defences[defence_of(guest.policy)->kind][!policy_is_observable(guest.policy)];
    }
    PySys_AddAuditHook(await_program, NULL);
}
