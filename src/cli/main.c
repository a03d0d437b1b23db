/* Finds the command, parses its flags, runs it, and makes sure that its output arrived. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/suggest.h"
#include "base/text.h"
#include "cli/help/usage.h"
#include "cli/options.h"
#include "os/debug_log.h"
#include "os/install.h"
#include "os/python_release.h"
#include "policy/dead_entries.h"

#define DEFAULT_COMMAND "console"

/* A closed standard descriptor would be taken by the next file opened, and our output would go
 * into that. Each gets a stand-in that is open the wrong way, so that using it still fails. */
static void hold_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", fd ? O_RDONLY : O_WRONLY) != fd)
            exit(STATUS_TROUBLE);
}

static void do_nothing(int number)
{
    (void)number;
}

/* A failed write becomes an error to report. Unlike SIG_IGN, a handler does not survive exec. */
static void survive_failed_writes(void)
{
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

/* The umask says what others may do. What we make, we must be able to use and remove. */
static void keep_owner_access(void)
{
    umask(umask(0) & (S_IRWXG | S_IRWXO));
}

static int unknown_command(const char *word)
{
    const char **names = xcalloc(command_count, sizeof *names);
    for (size_t i = 0; i < command_count; i++)
        names[i] = commands[i]->name;
    struct error error;
    error_set(&error, "no command or file is called \"%s\"", word);
    suggest_word(&error, "the nearest command is", "\"", word, names, command_count);
    int status = cli_failf("%s (gauntlet --help lists them)", error.message);
    free(names);
    return status;
}

/* The overview, or the help of the command named. */
static int show_help(const char *name)
{
    const struct command *command = name ? command_find(name) : NULL;
    if (name && !command)
        return unknown_command(name);
    if (command)
        help_command(cli_output(), command);
    else
        help_overview(cli_output());
    return 0;
}

static int show_version(void)
{
    buf_printf(cli_output(), "gauntlet %s (Python %s)\n", GAUNTLET_VERSION, python_release());
    return 0;
}

static void warn_of_dead_entry(void *context, const char *message)
{
    (void)context;
    cli_warn("warning: %s", message);
}

static int run_command(const struct command *command, bool named, int argc, char **argv)
{
    struct cli cli = {.command = command, .style = style_for(STDOUT_FILENO)};
    int status;
    debug_log("the command is %s", command->name);
    if (!options_parse(&cli, argc, argv))
        status = cli_failf("%s (see gauntlet %s%s--help)", cli.error.message,
                           named ? command->name : "", named ? " " : "");
    else if (cli_flag(&cli, "help"))
        status = show_help(named ? command->name : NULL);
    else
        status = command->run(&cli);
    cli_flush();
    cli_free(&cli);
    return status;
}

static bool looks_like_a_file(const char *word)
{
    return strpbrk(word, "./") || strcmp(word, "-") == 0 || access(word, F_OK) == 0;
}

static int dispatch(int argc, char **argv)
{
    if (argc > 1 && (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0))
        return show_version();
    int at = options_first_word(argc, argv);
    const char *word = at < argc ? argv[at] : NULL;
    if (word && strcmp(word, "help") == 0)
        return show_help(argv[at + 1]);

    const struct command *command = word ? command_find(word) : NULL;
    if (command) {
        memmove(&argv[at], &argv[at + 1], (size_t)(argc - at) * sizeof *argv);
        return run_command(command, true, argc - 1, argv);
    }
    if (word && !looks_like_a_file(word))
        return unknown_command(word);
    command = command_find(DEFAULT_COMMAND);
    return command ? run_command(command, false, argc, argv) : show_help(NULL);
}

int main(int argc, char **argv)
{
    hold_standard_descriptors();
    survive_failed_writes();
    keep_owner_access();
    dead_entries_listen(warn_of_dead_entry, NULL);
    struct error error;
    int status = debug_log_open(&error) ? dispatch(argc, argv) : cli_failf("%s", error.message);
    if (!cli_flush())
        status = cli_failf("cannot write to standard output: %s", strerror(errno));
    debug_log("ends with status %d", status);
    return status;
}
