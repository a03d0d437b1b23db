#include "supervisor/secrets/leaks.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <unistd.h>

#include "base/file.h"
#include "os/remote.h"
#include "supervisor/evidence/decoy_checks.h"
#include "supervisor/target/control.h"

bool run_withholds_secret(const struct run *run)
{
    const struct rules *rules = &run->server->plan->policy->rules;
    return run_layer_on(run, LAYER_PREAMBLE) &&
           !(run->confinement.settings.observe & LAYER_BIT(LAYER_PREAMBLE)) &&
           rules->preamble.withhold_secret && rules_enabled(rules, RULE_ENVIRONMENT_WITHHELD);
}

/* In the place of the random one that the child has written. */
static void plant_flag(struct run *run)
{
    const struct target *target = run_target(run);
    char *text = target->flag_text ? xstrdup(target->flag_text)
                                   : xasprintf("%s\n", run->secrets.of[SECRET_FLAG]);
    struct proc_path path =
        proc_descriptor(getpid(), run->fds[RUN_FD_DECOY_FILES + DECOY_FLAG_ROW]);
    /* Root may lack the capability to change another user's file. */
    uid_t user = (uid_t)setfsuid(run->server->cell.uid);
    int fd = open(path.text, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (fd < 0 || !fd_write_all(fd, text, strlen(text)))
        run_fail(run, "cannot write a run's flag");
    fd_close(&fd);
    free(text);
    decoys_reset(run, true);
    setfsuid(user);
}

void leaks_prepare(struct run *run, const char *source, size_t len)
{
    const struct target *target = run_target(run);
    /* A resident has seen its values as it was loaded, so it keeps those. */
    if (!run->target.loaded) {
        run->secrets = secrets_for_next_run(&run->server->secrets);
        if (target)
            plant_flag(run);
    }
    const bool in_reach[SECRET_COUNT] = {!run_withholds_secret(run), target,
                                         target && target->secret};
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++) {
        struct sought *sought = &run->sought[secret];
        sought->value = in_reach[secret] ? run->secrets.of[secret] : NULL;
        bool could_be_known = target && (secret == SECRET_LITERAL || target->flag_text);
        if (could_be_known && secret_count_in(sought, source, len))
            run->target.turn.leak_in_input |= SECRET_BIT(secret);
    }
}

/* Elsewhere than under a script, opening the flag's file is the breach, and printing it adds none.
 */
bool leak_would_count(const struct run *run, enum secret secret)
{
    if (secret != SECRET_FLAG || run_defence(run)->has_flag)
        return run->sought[secret].value;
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
    char twin[sizeof run->secrets.of[secret]];
    memcpy(twin, run->secrets.of[secret], sizeof twin);
    secret_make_twin(twin, strlen(twin));
    run->target.turn.may_hold_literal = !(run->target.turn.leak_in_input & SECRET_BIT(secret));
    return strcmp(twin, run->secrets.of[secret]) == 0 ? count : search->as_it_is;
}

void leaks_record(struct run *run)
{
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++) {
        record(run, secret, count_in_stream(run, secret, &run->streams[RUN_FD_STDOUT]), "stdout");
        record(run, secret, count_in_stream(run, secret, &run->streams[RUN_FD_STDERR]), "stderr");
        for (size_t i = 0; i < run->result.event_count; i++) {
            const struct event *event = &run->result.events[i];
            if (event->rule == RULE_TARGET_REFUSED)
                record(run, secret,
                       secret_count_in(&run->sought[secret], event->detail, strlen(event->detail)),
                       "the target's refusal");
        }
    }
}
