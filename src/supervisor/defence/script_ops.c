/* A script: the snippet is its standard input, and it refuses that by not executing it. */
#include "supervisor/defence/script_ops.h"

#include <string.h>
#include <unistd.h>

#include "base/decode.h"
#include "base/text.h"
#include "os/remote.h"
#include "supervisor/defence/target_ops.h"

#define SOURCE_SHOWN 120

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
    remote_write(task->tid, run->child.input_address + offsetof(struct run_input, target.ran_text),
                 &(bool){true}, sizeof(bool));
}

static void note_end(struct run *run)
{
    struct target_turn *turn = &run->target.turn;
    if (!run_layer_on(run, LAYER_AST) || turn->ran_text)
        return;
    remote_read(run->child.pid,
                run->child.input_address + offsetof(struct run_input, target.script_line),
                &turn->script_line, sizeof turn->script_line);
    turn->input_untouched = input_is_untouched(run->child.pid);
}

/* Appends such as ":12: exit()". False if the script has no such line. */
static bool add_script_line(struct buf *out, const struct target *target, int line)
{
    const struct buf *bytes = &target_files_find(&target->files, target->entry)->bytes;
    struct buf source = {0};
    decode_text(bytes->data, bytes->len, DECODE_PYTHON, &source, NULL, IGNORE_ERROR);
    const char *text = line < 1 ? NULL : buf_text(&source);
    for (int number = 1; text && number < line; number++)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    bool found = text;
    if (found) {
        text += strspn(text, " \t");
        size_t len = strcspn(text, "\n");
        while (len > 0 && strchr(" \t", text[len - 1]))
            len--;
        buf_printf(out, ":%d: ", line);
        buf_add(out, text, utf8_valid_prefix(text, len < SOURCE_SHOWN ? len : SOURCE_SHOWN));
    }
    buf_free(&source);
    return found;
}

static void add_filter_event(struct run *run)
{
    const struct target *target = run_target(run);
    int line = run->target.turn.script_line;
    struct buf detail = {0};
    buf_printf(&detail, "the script ended without executing its input, at %s", target->entry);
    line = add_script_line(&detail, target, line) ? line : 0;
    result_add_event(&run->result, &(struct event){.rule = RULE_TARGET_FILTER,
                                                   .script_line = line,
                                                   .script_file = line ? target->entry : NULL,
                                                   .detail = detail.data});
    buf_free(&detail);
}

static bool conclude(struct run *run)
{
    const struct result *result = &run->result;
    bool crashed = target_conclude(run);
    bool ended_by_itself =
        !run->end.stopped && !result->syntax_error.message && result->exit_code >= 0;
    if (!crashed && ended_by_itself && run_layer_on(run, LAYER_AST) && !run->target.turn.ran_text &&
        !result->breach_count && policy_is_observable(run->server->plan->policy))
        add_filter_event(run);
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
                                       .note_end = note_end,
                                       .conclude = conclude,
                                       .absent_layers = absent_layers,
                                       .check_setup = check_setup,
                                       .cure = cure};
