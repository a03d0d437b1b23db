/* A command: a program that gets the snippet as its standard input, or in a file. It has no layers
 * but the kernel's, since nothing shows whether it refused its input. */
#include <fcntl.h>
#include <string.h>

#include "policy/target_command.h"
#include "supervisor/defence/target_ops.h"

static bool accepts(const struct fork_server *server, const struct order *order,
                    struct error *error)
{
    if (order->mode == MODE_CHECK || order->settings.observe)
        return FAIL(error, "a command has no static check that could be applied alone or only "
                           "observed: use run or peel");
    if (mode_is_inquiry(order->mode))
        return FAIL(error, "Gauntlet cannot show values or names from inside a command");
    return target_accepts(server, order, error);
}

static bool file_is_unread(const struct run *run, const char *path)
{
    int folder = run_open_scratch(run);
    struct stat status;
    bool unread = fstatat(folder, basename(path), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                  status.st_atim.tv_sec == 0;
    fd_close(&folder);
    return unread;
}

static void note_end(struct run *run)
{
    const char *file = target_command_file(run_target(run));
    run->target.turn.input_untouched = file && file_is_unread(run, file);
}

static unsigned absent_layers(const struct run *run)
{
    return target_absent_layers(run, 0);
}

/* It may well refuse its input, with any exit code. */
static bool check_setup(const struct run *run, struct error *error)
{
    const char *file = target_command_file(run_target(run));
    if (!run->checked)
        return FAIL(error, "it ended with exit code %d", run->result.exit_code);
    return !run->target.turn.input_untouched ||
           FAIL(error, "it ended with exit code %d, without reading %s", run->result.exit_code,
                file ? file : "its standard input");
}

static const char *cure(const struct run *run)
{
    if (run->result.timed_out || run->result.truncated)
        return "a command must end once its input has";
    return run->target.turn.input_untouched && !target_command_file(run_target(run))
               ? "if it takes a file, put " TARGET_FILE_MARK " among its words"
               : NULL;
}

const struct defence_ops command_ops = {ANY_TARGET_OPS,
                                        .accepts = accepts,
                                        .note_end = note_end,
                                        .conclude = target_conclude,
                                        .absent_layers = absent_layers,
                                        .check_setup = check_setup,
                                        .cure = cure};
