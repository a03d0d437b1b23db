#include "supervisor/target/target_run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/decode.h"
#include "base/text.h"
#include "os/remote.h"
#include "supervisor/target/control.h"

/* However short the time that a snippet is given. */
#define SETUP_SECONDS 5
#define SOURCE_SHOWN 120

void target_run_start(struct run *run, const struct order *order, const char *source, size_t len,
                      const struct buf *given)
{
    const struct target *target = run_target(run);
    struct target_turn *turn = &run->target.turn;
    struct order step = *order;
    if (target_is_script(target) || run->target.loaded)
        *turn = (struct target_turn){.control = control_for(run->server, order),
                                     .deeds = json_object(),
                                     .lines_left_out = order->lines_left_out,
                                     .timer = turn->timer,
                                     .unprivileged_call = run->target.unprivileged_in_import};
    if (!turn->control || !turn->control->recorded) {
        source = turn->control ? control_snippet(target, turn->control) : "";
        len = strlen(source);
        given = NULL;
        double timeout = order->live_streams ? SETTINGS_DEFAULT_TIMEOUT : order->settings.timeout;
        step.mode = mode_is_inquiry(order->mode) ? MODE_RUN : order->mode;
        step.live_streams = NULL;
        step.settings = (struct run_settings){.off = order->settings.off,
                                              .timeout = fmax(timeout, SETUP_SECONDS)};
    }
    run->confinement.settings = step.settings;

    run->phase = turn->control ? PHASE_HANDING : PHASE_LOADING;
    run_start(run, &step, source, len, given);
    /* Here the time is not the layer's to switch off. */
    if (control_is_setting_up(run))
        run->limits.of[RESOURCE_WALL_CLOCK] =
            (struct limit){(uint64_t)ceil(1000 * step.settings.timeout), true};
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

void target_run_note_text(struct run *run, const struct task *task)
{
    if (run->target.input_size > 0 && input_is_untouched(task->tid))
        return;
    run->target.turn.ran_text = true;
    remote_write(task->tid, run->input_address + offsetof(struct run_input, target.ran_text),
                 &(bool){true}, sizeof(bool));
}

void target_run_note_end(struct run *run)
{
    struct target_turn *turn = &run->target.turn;
    if (!target_is_script(run_target(run)) || !run_layer_on(run, LAYER_AST) || turn->ran_text)
        return;
    remote_read(run->pid, run->input_address + offsetof(struct run_input, target.script_line),
                &turn->script_line, sizeof turn->script_line);
    turn->input_untouched = input_is_untouched(run->pid);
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
    result_add_event(
        &run->result,
        &(struct event){.rule = RULE_TARGET_FILTER, .script_line = line, .detail = detail.data});
    buf_free(&detail);
}

bool target_run_conclude(struct run *run)
{
    static char failed[] = "the adapter's check() failed, so the snippet was not run";
    struct result *result = &run->result;
    const struct target_turn *turn = &run->target.turn;
    /* Nothing tells the snippet's code from the target's, so none of it is watched. */
    result->watch_cut_short = run->watched;
    result->input_executed = turn->ran_text;
    if (turn->control && turn->control->recorded && turn->control->warning)
        result_add_note(result,
                        &(struct note){.kind = NOTE_CONTROL, .detail = turn->control->warning});
    /* A typo is not a block, whatever the target calls it. */
    if (result->syntax_error.message) {
        result_drop_events(result, RULE_TARGET_CHECK);
        result_drop_events(result, RULE_TARGET_REFUSED);
    }
    if (run->stopped || result->syntax_error.message || result->exit_code < 0)
        return false;
    if (turn->crash_signal)
        result->exit_code = -turn->crash_signal;
    else if ((result->check_failed = !run->checked))
        result_add_note(result, &(struct note){.kind = NOTE_UNATTRIBUTED, .detail = failed});
    else if (target_is_script(run_target(run)) && run_layer_on(run, LAYER_AST) && !turn->ran_text &&
             !result->breach_count)
        add_filter_event(run);
    return turn->crash_signal || !run->checked;
}

unsigned target_run_absent_layers(const struct run *run)
{
    const struct target_state *state = &run->target;
    unsigned present = state->layers_of_import | state->turn.layers |
                       (state->turn.control ? state->turn.control->layers : 0);
    if (target_is_script(run_target(run)) || state->has_check)
        present |= LAYER_BIT(LAYER_AST);
    if (!target_is_script(run_target(run)))
        present |= LAYER_BIT(LAYER_PREAMBLE);
    /* A check shows nothing of what a run would apply. */
    return run->mode == MODE_CHECK ? LAYER_BIT(LAYER_AST) & ~present : LAYERS_ALL & ~present;
}
