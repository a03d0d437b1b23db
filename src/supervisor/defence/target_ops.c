#include "supervisor/defence/target_ops.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "supervisor/target/control.h"
#include "supervisor/target/resident.h"

bool target_accepts(const struct fork_server *server, const struct order *order,
                    struct error *error)
{
    if (order->mode != MODE_CHECK && !mode_executes(order->mode))
        return FAIL(error, "this takes a rule set: Gauntlet cannot see into a target's rules");
    const struct python *python = policy_python(server->plan->policy);
    if (mode_is_inquiry(order->mode) && !policy_is_observable(server->plan->policy))
        return FAIL(error, "Gauntlet cannot show values or names from inside %s %s",
                    python->implementation, python->version);
    if (mode_is_inquiry(order->mode) && !policy_takes_python(server->plan->policy))
        return FAIL(error,
                    "the target takes text, which has no value or names for Gauntlet to show");
    return !(order->settings.observe & LAYER_BIT(LAYER_PREAMBLE)) ||
           FAIL(error, "a target's preamble cannot observe: it is on or off");
}

static bool has_planned_secrets(const struct run *run)
{
    const struct secret_plan *plan = &run->server->secrets;
    if (!run->target.loaded)
        return run->confinement.twin_literal == ((plan->twins & SECRET_BIT(SECRET_LITERAL)) != 0);
    struct secret_values wanted = secrets_for_next_run(plan);
    return !plan->fresh_import && memcmp(&wanted, &run->output.secrets, sizeof wanted) == 0;
}

/* A target applies its layers itself, so only those of its import are settled by now. */
bool target_suits(const struct run *run, const struct order *order)
{
    return has_planned_secrets(run) &&
           !((run->confinement.settings.off ^ order->settings.off) & run->target.layers_of_import);
}

void target_deliver(struct run *run, const struct order *order, const char *source, size_t len,
                    const struct buf *given)
{
    struct target_turn *turn = &run->target.turn;
    struct order step = *order;
    if (!run->target.loaded)
        resident_note_scratch(run);
    else
        *turn = (struct target_turn){.control = control_for(run->server, order),
                                     .actions = json_object(),
                                     .lines_left_out = order->lines_left_out,
                                     .timer = turn->timer,
                                     .unprivileged_call = run->target.unprivileged_in_import};
    if (!turn->control || !turn->control->recorded) {
        source = turn->control ? control_snippet(run) : "";
        len = strlen(source);
        given = NULL;
        double timeout = order->piped_streams ? SETTINGS_DEFAULT_TIMEOUT : order->settings.timeout;
        step.mode = mode_executes(order->mode) ? MODE_RUN : order->mode;
        step.piped_streams = NULL;
        step.settings = (struct run_settings){.off = order->settings.off,
                                              .timeout = fmax(timeout, CONTROL_SECONDS),
                                              .watch = turn->control && control_is_watched(order)};
    }
    run->confinement.settings = step.settings;

    run->phase = turn->control ? PHASE_HANDING : PHASE_LOADING;
    run_start(run, &step, source, len, given);
    /* Here the time is not the layer's to switch off. */
    if (control_is_setting_up(run))
        run->ordered.limits.of[RESOURCE_WALL_CLOCK] =
            (struct limit){(uint64_t)ceil(1000 * step.settings.timeout), true};
}

static void note_unwatched(struct run *run)
{
    const struct python *python = policy_python(run->server->plan->policy);
    char *detail = xasprintf("Gauntlet cannot watch from inside %s %s, so it cannot show lines or "
                             "what the snippet holds%s",
                             python->implementation, python->version,
                             run_defence(run)->reads_stdin
                                 ? ", or tell whether the script refused its input or executed it"
                                 : "");
    result_add_note(&run->result, &(struct note){.kind = NOTE_UNWATCHED, .detail = detail});
    run->result.watch_cut_short = run->ordered.watch.budget > 0;
    free(detail);
}

bool target_conclude(struct run *run)
{
    static char failed[] = "the adapter's check() failed, so the snippet was not run";
    struct result *result = &run->result;
    const struct target_turn *turn = &run->target.turn;
    if (!policy_is_observable(run->server->plan->policy))
        note_unwatched(run);
    result->input_executed = turn->ran_text;
    result->snippet_raised = turn->raised_line > 0;
    if (turn->control && turn->control->recorded && turn->control->warning)
        result_add_note(result,
                        &(struct note){.kind = NOTE_CONTROL, .detail = turn->control->warning});
    /* A typo is not a block, whatever the target calls it. */
    if (result->syntax_error.message) {
        result_drop_events(result, RULE_TARGET_CHECK);
        result_drop_events(result, RULE_TARGET_REFUSED);
    }
    if (run->end.stopped || result->syntax_error.message || result->exit_code < 0)
        return false;
    if (turn->crash_signal)
        result->exit_code = -turn->crash_signal;
    else if ((result->check_failed = !run->checked))
        result_add_note(result, &(struct note){.kind = NOTE_UNATTRIBUTED, .detail = failed});
    return turn->crash_signal || !run->checked;
}

unsigned target_absent_layers(const struct run *run, unsigned inner)
{
    const struct target_state *state = &run->target;
    unsigned present = inner | state->layers_of_import | state->turn.layers |
                       (state->turn.control ? state->turn.control->layers : 0);
    /* A check shows nothing of what a run would apply. */
    return run->ordered.mode == MODE_CHECK ? LAYER_BIT(LAYER_AST) & ~present
                                           : LAYERS_ALL & ~present;
}
