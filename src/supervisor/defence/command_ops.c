/* A command: a program that gets the snippet as its standard input, or in a file. It has no layers
 * but the kernel's, since nothing shows whether it refused its input. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/target/target_command.h"
#include "supervisor/defence/target_ops.h"
#include "supervisor/target/jail/input_lines.h"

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
    run->target.turn.input_untouched =
        file ? file_is_unread(run, file) : !run->child.is_piped && input_lines_position(run) == 0;
}

static bool failed_to_parse(const struct result *result)
{
    char *error = result_last_error(result);
    if (error)
        error[strcspn(error, ":")] = '\0';
    bool failed = error && text_among(error, "SyntaxError IndentationError TabError");
    free(error);
    return failed;
}

static bool conclude(struct run *run)
{
    static char unseen[] = "Gauntlet did not see the command execute the snippet in a Python that "
                           "it watches, so it cannot tell whether the command refused it";
    struct result *result = &run->result;
    struct target_turn *turn = &run->target.turn;
    /* To have started a Python proves nothing. */
    turn->ran_text = turn->joined_ran_snippet;
    /* Its input need not be Python, so only its own failure to parse that counts. */
    if (turn->ran_text || !failed_to_parse(result))
        xreplace(&result->syntax_error.message, NULL);
    bool crashed = target_conclude(run);
    result->watch_cut_short |= !turn->ran_text && run->ordered.watch.budget > 0;
    if (!turn->ran_text && !result->breach_count && !result_first_denial(result) &&
        !result->syntax_error.message && !result_first_note(result, NOTE_UNWATCHED))
        result_add_note(result, &(struct note){.kind = NOTE_UNWATCHED, .detail = unseen});
    return crashed;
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
                                        .conclude = conclude,
                                        .absent_layers = absent_layers,
                                        .check_setup = check_setup,
                                        .cure = cure};
