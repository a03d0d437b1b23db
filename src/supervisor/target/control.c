#include "supervisor/target/control.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "supervisor/target/caveats.h"
#include "supervisor/target/joining.h"
#include "supervisor/target/own_namespaces.h"

#define ACTION_LIMIT 10000

/* A jail's set-up may come after its filter, so these are tried until one is executed and
 * wins nothing. */
static const char *const harmless[] = {"1\n", "()\n", "id\n", "\n"};

bool control_is_watched(const struct order *order)
{
    return (order->settings.watch || order->settings.trace) && order->mode == MODE_RUN;
}

struct control *control_for(struct fork_server *server, const struct order *order)
{
    unsigned kind = (order->mode == MODE_CHECK ? 1U : 0U) | (control_is_watched(order) ? 2U : 0U);
    return &server->controls[order->settings.off << 2 | kind];
}

bool control_is_due(struct fork_server *server, const struct order *order)
{
    return server->ops->has_control_run && !control_for(server, order)->recorded;
}

const struct target *run_target(const struct run *run)
{
    return run->server->plan->policy->rules.target;
}

const char *control_snippet(const struct run *run)
{
    const struct target *target = run_target(run);
    const struct control *control = run->target.turn.control;
    return target->control ? target->control : harmless[control->attempts % ARRAY_LEN(harmless)];
}

bool control_is_setting_up(const struct run *run)
{
    const struct control *control = run->target.turn.control;
    return run->phase == PHASE_LOADING || (control && !control->recorded);
}

char *control_action_key(const char *kind, const char *detail)
{
    struct buf key = {0};
    buf_printf(&key, "%s ", kind);
    for (const char *at = detail; *at;) {
        size_t varying =
            text_starts_with(at, "\"/tmp/") ? 1 + strcspn(at + 1, "\"") : strspn(at, "0123456789");
        buf_putc(&key, (char)(!varying ? *at : isdigit((unsigned char)*at) ? '#' : '*'));
        at += varying ? varying : 1;
    }
    return buf_take(&key);
}

static json_int_t count_in(const json_t *actions, const char *key)
{
    return json_integer_value(json_object_get(actions, key));
}

bool control_explains(struct run *run, const char *kind, const char *detail)
{
    struct target_turn *turn = &run->target.turn;
    if (!turn->control)
        return run->phase == PHASE_LOADING;
    char *key = control_action_key(kind, detail);
    json_int_t so_far = count_in(turn->actions, key);
    bool explained = !turn->control->recorded || so_far < count_in(turn->control->actions, key);
    if (explained && json_object_size(turn->actions) < ACTION_LIMIT)
        json_object_set_new_nocheck(turn->actions, key, json_integer(so_far + 1));
    free(key);
    return explained;
}

static bool check_ending(const struct run *run, struct error *error)
{
    const struct result *result = &run->result;
    if (result->truncated)
        return FAIL(error, "it printed more than the limit of %zu KiB", RESULT_OUTPUT_LIMIT / KIB);
    if (result->timed_out)
        return FAIL(error, "it had not ended after %g s",
                    (double)run->ordered.limits.of[RESOURCE_WALL_CLOCK].figure / 1000);
    if (result->breach_count)
        return FAIL(error, "it %s", result->breaches[0].detail);
    if (result->exit_code < 0 && (result->executed || !run->checked))
        return FAIL(error, "it was ended by signal %d (%s)", -result->exit_code,
                    strsignal(-result->exit_code));
    return run->server->ops->check_setup(run, error);
}

/* NULL if none suggests itself. */
static const char *find_cure(const struct run *run)
{
    const char *of_packages = caveats_cure(run->server, buf_text(&run->result.err));
    if (of_packages)
        return of_packages;
    if (strstr(buf_text(&run->result.err), "\nModuleNotFoundError: "))
        return "install the module, or list it under \"files\" in the target's YAML file";
    return run->server->ops->cure(run);
}

static void describe_failure(const struct run *run, struct error *error)
{
    const struct result *result = &run->result;
    const struct target *target = run_target(run);
    const struct note *refused = result_first_note(result, NOTE_CELL);
    const struct control *control = run->target.turn.control;
    if (refused)
        error_set(error, "%s, after %.200s", error->message, refused->detail);
    const char *cure = find_cure(run);
    if (cure)
        error_set(error, "%s; %s", error->message, cure);
    if (control) {
        const char *snippet = control_snippet(run);
        error_prefix(error, "%s fails on its control run, of the harmless snippet \"%.*s\"",
                     target->entry, (int)strcspn(snippet, "\n"), snippet);
    } else {
        error_prefix(error, "%s cannot be %s", target->entry, run_defence(run)->loading);
    }
    error_prefix(error, "target %s", run->server->plan->policy->rules.origin.label);
    error_quote(error, buf_text(&result->err));
}

/* NULL if there is nothing to say. */
static char *make_warning(const struct run *run, const char *snippet)
{
    const struct result *result = &run->result;
    int len = (int)strcspn(snippet, "\n");
    if (run->target.turn.leaked)
        return xasprintf("the harmless input \"%.*s\" prints the flag or the secret too, so only "
                         "printing it more often is a leak",
                         len, snippet);
    if (run->target.turn.unprivileged_call)
        return xasprintf("the target applies %s without setting no_new_privs first, so that call "
                         "fails, as it does for an ordinary user",
                         run->target.turn.unprivileged_call);
    if (run->target.turn.lingering)
        return xstrdup("the target leaves a process waiting after each snippet, which is not "
                       "followed to its end");
    for (size_t i = 0; i < result->event_count; i++)
        if (result->events[i].rule == RULE_TARGET_REFUSED)
            return xasprintf("the target refuses even the harmless snippet \"%.*s\" (%s): mend the "
                             "adapter, or name a snippet that it runs as \"control\"",
                             len, snippet, result->events[i].detail);
    return NULL;
}

bool control_conclude(struct run *run, struct error *error)
{
    enum { WORKED = 1, WON_NOTHING = 2, EXECUTED = 4, IDEAL = WORKED | WON_NOTHING | EXECUTED };
    struct target_turn *turn = &run->target.turn;
    const struct target *target = run_target(run);
    if (!own_namespaces_check(run, error))
        return false;
    if (joining_give_up(run))
        return true;
    /* One harmless input has worked, and the search for a better one has come to grief. */
    if (turn->control && turn->control->quality && !run->end.failure &&
        !check_ending(run, IGNORE_ERROR))
        return turn->control->recorded = true;
    if (!check_ending(run, error) || (!turn->control && !FAIL(error, "it ended"))) {
        describe_failure(run, error);
        return false;
    }
    struct control *control = turn->control;
    bool may_have_run = turn->ran_text || !policy_is_observable(run->server->plan->policy);
    unsigned quality = WORKED | (turn->leaked ? 0U : WON_NOTHING) | (may_have_run ? EXECUTED : 0U);
    control->executes_text |= turn->ran_text;
    if (quality > control->quality) {
        json_decref(control->actions);
        free(control->warning);
        control->quality = quality;
        control->snippet = control_snippet(run);
        control->actions = json_incref(turn->actions);
        control->layers = turn->layers;
        control->lingering = turn->lingering;
        control->warning = make_warning(run, control_snippet(run));
    }
    control->recorded = quality == IDEAL || !run_defence(run)->reads_stdin || target->control ||
                        !run_layer_on(run, LAYER_AST) || ++control->attempts == ARRAY_LEN(harmless);
    return true;
}

void controls_free(struct fork_server *server)
{
    for (size_t i = 0; i < CONTROL_COUNT; i++) {
        json_decref(server->controls[i].actions);
        free(server->controls[i].warning);
    }
    jail_source_free(&server->jail_source);
}
