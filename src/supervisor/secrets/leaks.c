#include "supervisor/secrets/leaks.h"

#include <stdlib.h>
#include <string.h>

#include "supervisor/target/control.h"

bool run_withholds_secret(const struct run *run)
{
    const struct rules *rules = &run->server->plan->policy->rules;
    return run_layer_on(run, LAYER_PREAMBLE) &&
           !(run->confinement.settings.observe & LAYER_BIT(LAYER_PREAMBLE)) &&
           rules->preamble.withhold_secret && rules_enabled(rules, RULE_ENVIRONMENT_WITHHELD);
}

void leaks_prepare(struct run *run, const char *source, size_t len)
{
    /* A resident has seen its values as it was loaded, so it keeps those. */
    if (!run->target.loaded)
        run->output.secrets = secrets_for_next_run(&run->server->secrets);
    run->output.sought[SECRET_VARIABLE].value =
        run_withholds_secret(run) ? NULL : run->output.secrets.of[SECRET_VARIABLE];
    if (run->server->ops->plant_secrets)
        run->server->ops->plant_secrets(run, source, len);
}

/* Elsewhere than under a script, opening the flag's file is the breach, and printing it adds none.
 */
bool leak_would_count(const struct run *run, enum secret secret)
{
    if (secret != SECRET_FLAG || run_defence(run)->has_flag)
        return run->output.sought[secret].value;
    return run->server->secrets.set_up_reads_flag &&
           !(result_breach_set(&run->result) & 1U << BREACH_READ);
}

static void record(struct run *run, enum secret secret, size_t count, const char *place)
{
    enum breach_kind kind = secret_breach(secret);
    if (!count || (run->target.turn.leak_in_input & SECRET_BIT(secret)) ||
        !leak_would_count(run, secret))
        return;
    run->target.turn.leaked |= kind == BREACH_LEAK;
    char *detail = xasprintf("%s is in %s", secret_name(secret), place);
    while (count > 0 && control_explains(run, breach_names[kind], detail))
        count--;
    if (count > 0)
        result_add_breach(&run->result, kind, detail);
    free(detail);
}

/* A literal may be made of words that the script prints anyway. So a likeness is left for its twin
 * to settle, unless there can be no run with one. */
static size_t count_in_stream(struct run *run, enum secret secret, const struct stream *stream)
{
    const struct secret_search *search = &stream->searches[secret];
    size_t count = secret_search_count(search);
    if (secret != SECRET_LITERAL || count == search->as_it_is || stream->copy_to)
        return count;
    char twin[sizeof run->output.secrets.of[secret]];
    memcpy(twin, run->output.secrets.of[secret], sizeof twin);
    secret_make_twin(twin, strlen(twin));
    run->target.turn.may_hold_literal = !(run->target.turn.leak_in_input & SECRET_BIT(secret));
    return strcmp(twin, run->output.secrets.of[secret]) == 0 ? count : search->as_it_is;
}

void leaks_record(struct run *run)
{
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++) {
        record(run, secret, count_in_stream(run, secret, &run->output.streams[RUN_FD_STDOUT]),
               "stdout");
        record(run, secret, count_in_stream(run, secret, &run->output.streams[RUN_FD_STDERR]),
               "stderr");
        for (size_t i = 0; i < run->result.event_count; i++) {
            const struct event *event = &run->result.events[i];
            if (event->rule == RULE_TARGET_REFUSED)
                record(run, secret,
                       secret_count_in(&run->output.sought[secret], event->detail,
                                       strlen(event->detail)),
                       "the target's refusal");
        }
    }
}
