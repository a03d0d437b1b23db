/* A script: the snippet is its standard input, and it refuses that by not executing it. */
#include "supervisor/defence/script_ops.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "os/remote.h"
#include "supervisor/defence/target_ops.h"
#include "supervisor/target/jail/jail_turns.h"
#include "supervisor/target/jail/own_doings.h"

static bool accepts(const struct fork_server *server, const struct order *order,
                    struct error *error)
{
    if (order->mode == MODE_CHECK || order->settings.observe)
        return FAIL(error, "a script's filter cannot be applied alone or only observed, since the "
                           "script goes on to execute its input: use run or peel");
    return target_accepts(server, order, error);
}

/* The script may have put something else in its place. */
static bool input_is_untouched(pid_t tid)
{
    char path[PATH_MAX];
    struct buf facts = {0};
    bool untouched = remote_path(tid, STDIN_FILENO, path) && text_starts_with(path, "/memfd:") &&
                     proc_read(tid, "fdinfo/0", &facts) &&
                     proc_field(buf_text(&facts), "pos:", 10) == 0;
    buf_free(&facts);
    return untouched;
}

void script_note_text(struct run *run, const struct task *task)
{
    if (run->ordered.source_size > 0 && input_is_untouched(task->tid))
        return;
    run->target.turn.ran_text = true;
    /* A pipe does not show whether it has been read, so the first read settles this. */
    if (!run->child.is_piped || run->target.turn.jail.has_read)
        remote_write(task->tid,
                     run->child.input_address + offsetof(struct run_input, target.ran_text),
                     &(bool){true}, sizeof(bool));
}

static void note_read(struct run *run, const struct task *task)
{
    struct target_turn *turn = &run->target.turn;
    if (run->child.is_piped && !turn->jail.has_read && task->process == run->child.pid)
        turn->ran_text = false;
    jail_turns_note_read(run, task);
}

static void note_end(struct run *run)
{
    struct target_turn *turn = &run->target.turn;
    jail_turns_note_end(run, tasks_find(&run->tasks, run->child.pid), run->end.status);
    if (run_layer_on(run, LAYER_AST) && !turn->ran_text)
        turn->input_untouched = input_is_untouched(run->child.pid);
}

static bool conclude(struct run *run)
{
    struct result *result = &run->result;
    bool crashed = target_conclude(run);
    bool ended_by_itself =
        !run->end.stopped && !result->syntax_error.message && result->exit_code >= 0;
    if (!crashed && ended_by_itself && run_layer_on(run, LAYER_AST) &&
        policy_is_observable(run->server->plan->policy))
        jail_turns_conclude(run);
    /* Input that got somewhere though none of it was executed has not been refused. */
    if (result->breach_count && !result->input_executed)
        result_drop_events(result, RULE_TARGET_FILTER);
    return crashed;
}

static unsigned absent_layers(const struct run *run)
{
    return target_absent_layers(run, LAYER_BIT(LAYER_AST));
}

/* A jail may well refuse its input by raising. */
static bool check_setup(const struct run *run, struct error *error)
{
    if (!run->checked)
        return FAIL(error, "it ended with exit code %d", run->result.exit_code);
    return !run->target.turn.input_untouched ||
           FAIL(error, "it ended without reading its standard input");
}

static const char *cure(const struct run *run)
{
    const struct target *target = run_target(run);
    const char *entry = buf_text(&target_files_find(&target->files, target->entry)->bytes);
    if (run->result.timed_out || run->result.truncated)
        return "a script must end once its input has";
    return run->target.turn.input_untouched && strstr(entry, "def run(")
               ? "an adapter needs a YAML file with \"adapter: FILE\""
               : NULL;
}

const struct defence_ops script_ops = {ANY_TARGET_OPS,
                                       .accepts = accepts,
                                       .note_read = note_read,
                                       .doer_of_call = script_doer_of_call,
                                       .note_end = note_end,
                                       .note_other_end = jail_turns_note_end,
                                       .conclude = conclude,
                                       .absent_layers = absent_layers,
                                       .check_setup = check_setup,
                                       .cure = cure};
