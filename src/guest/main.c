/* gauntlet-python: the fork server for a rule set or for the tools, with CPython embedded. */
#include "config.h"
#include "guest/defence/rule_set_defence.h"
#include "guest/server/fork_loop.h"
#include "guest/tool_server.h"
#include "os/python_release.h"

/* As `python3 -I -B -u -X utf8` would. Unbuffered, so that output before a time-out is kept. */
static bool interpreter_start(const char *prefix, struct error *error)
{
    PyPreConfig early;
    PyPreConfig_InitPythonConfig(&early);
    early.isolated = 1;
    early.utf8_mode = 1;
    PyStatus status = Py_PreInitialize(&early);

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.isolated = 1;
    config.parse_argv = 0;
    config.buffered_stdio = 0;
    config.write_bytecode = 0;
    char *program = xasprintf("%s/bin/python" PYTHON_VERSION, prefix);
    char *const arguments[] = {(char *)SNIPPET_FILENAME};
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesString(&config, &config.executable, program);
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesString(&config, &config.home, prefix);
    if (!PyStatus_Exception(status))
        status = PyConfig_SetBytesArgv(&config, 1, arguments);
    if (!PyStatus_Exception(status))
        status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    free(program);
    return !PyStatus_Exception(status) ||
           FAIL(error, "Python cannot start from %s (can an ordinary user read it?): %s",
                PYTHON_PREFIX, status.err_msg ? status.err_msg : "it exited");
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
    server_open();
    if (!interpreter_start(guest.prefix, &error) || !server_take_setup(&guest, &error))
        server_fail(&error);
    guest.defence = guest.setup.settings.tools ? &tool_server : &rule_set_defence;
    server_run(&guest);
}
