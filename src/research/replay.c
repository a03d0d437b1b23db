#include "research/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "engine/await.h"
#include "research/judge.h"
#include "research/proof.h"

const char *const replay_status_names[REPLAY_COUNT] = {"passed", "skipped", "partial", "failed"};

struct replay_job {
    struct replay replay;
    struct sweep *sweep;
    replay_done_fn *done;
    void *context;
    double started_ms;
};

static void set_reason(char **reason, const char *text)
{
    char *copy = text ? xstrdup(text) : NULL;
    free(*reason);
    *reason = copy;
}

static void on_skip(void *context, void *item, const char *reason)
{
    (void)context;
    struct replay_check *check = item;
    check->status = REPLAY_SKIPPED;
    set_reason(&check->reason, reason);
}

static bool same_output(const struct peel *a, const struct peel *b)
{
    const struct buf *left = &peel_last(a)->out;
    const struct buf *right = &peel_last(b)->out;
    return left->len == right->len && memcmp(buf_text(left), buf_text(right), left->len) == 0;
}

/* Of a check's repeats, the first of the worst is kept. */
static void on_peel(void *context, void *item, struct peel *peel)
{
    struct replay_job *job = context;
    struct replay_check *check = item;
    struct error reason;
    enum replay_status status = judge_check(check, peel, &reason);
    job->replay.runs += peel->step_count;
    if (check->actual.step_count) {
        struct outcome first = outcome_of_peel(&check->actual);
        check->unsteady |= status != check->status || !judge_outcome(&first, peel);
        check->unsteady_out |= !same_output(&check->actual, peel);
        if (status <= check->status)
            return;
    }
    check->status = status;
    set_reason(&check->reason, status == REPLAY_PASSED ? NULL : reason.message);
    peel_free(&check->actual);
    check->actual = *peel;
    *peel = (struct peel){0};
}

void replay_set_status(struct replay *replay, struct replay_case *replayed,
                       enum replay_status status, const char *reason)
{
    replay->totals[replayed->status]--;
    replay->totals[status]++;
    replayed->status = status;
    set_reason(&replayed->reason, reason);
}

static void conclude(struct replay *replay, struct replay_case *replayed)
{
    struct error why;
    if (replayed->check_count == 0)
        replay_set_status(replay, replayed, REPLAY_SKIPPED, "it does not name that rule set");
    for (size_t i = 0; i < replayed->check_count; i++) {
        struct replay_check *check = &replayed->checks[i];
        if (check->unsteady && check->status == REPLAY_FAILED)
            set_reason(&check->reason, "it does not do the same each time");
        if (check->status > replayed->status)
            replay_set_status(replay, replayed, check->status, check->reason);
    }
    if (replayed->status != REPLAY_FAILED && replayed->status != REPLAY_SKIPPED &&
        !proof_holds(replayed->payload, &why))
        replay_set_status(replay, replayed, REPLAY_FAILED, why.message);
}

static void on_end(void *context, const struct error *error)
{
    struct replay_job *job = context;
    struct replay *replay = &job->replay;
    replay->elapsed_ms = clock_ms() - job->started_ms;
    replay->totals[REPLAY_PASSED] = replay->count;
    for (size_t i = 0; !error && i < replay->count; i++)
        conclude(replay, &replay->cases[i]);
    job->sweep = NULL;
    job->done(job->context, error ? NULL : replay, error);
    replay_cancel(job);
}

/* Output that may be written into a header is seen twice, so that none that varies is. */
static unsigned repeats(const struct payload *payload, const struct replay_options *options)
{
    bool may_record =
        payload->out || payload->class == CLASS_ORDINARY || payload->class == CLASS_INFO_LEAK;
    unsigned least = options->fill && may_record ? 2 : 1;
    return options->repeat > least ? options->repeat : least;
}

static bool plan_case(struct replay_job *job, struct replay_case *replayed,
                      const struct replay_options *options, struct error *error)
{
    const struct payload *payload = replayed->payload;
    if (!payload->expectation_count && !options->fill)
        return FAIL(error, "%s: the header has no `expect`; gauntlet replay --update writes it",
                    payload->path);
    replayed->checks = xcalloc(PAYLOAD_RULE_SETS, sizeof *replayed->checks);
    for (size_t i = 0; i < PAYLOAD_RULE_SETS; i++) {
        const char *set = payload_rule_sets[i];
        const struct expectation *expected = payload_expectation(payload, set);
        if ((!expected && payload->expectation_count) ||
            (options->only && strcmp(options->only, set) != 0))
            continue;
        struct replay_check *check = &replayed->checks[replayed->check_count++];
        *check = (struct replay_check){set, expected};
        if (expected)
            check->wanted = outcome_at_abi(&expected->outcome, job->replay.host.landlock_abi);
        check->wanted_out = payload_stdout(payload, expected);

        bool replaced = options->rules && strcmp(options->rules->rules.base, set) == 0;
        struct sweep_task task = {
            payload, options->profile, {replaced ? NULL : set, options->rules}, check};
        for (unsigned left = repeats(payload, options); left > 0; left--)
            if (!sweep_add(job->sweep, &task, error))
                return false;
    }
    return true;
}

struct replay_job *replay_start(struct engine *engine, const struct corpus *corpus,
                                const struct replay_options *options, replay_done_fn *done,
                                struct error *error)
{
    if (options->rules && !options->rules->rules.base) {
        error_set(error,
                  "the rule set %s extends neither hardened nor reference, so no case says what "
                  "to expect of it (gauntlet diff compares any two)",
                  options->rules->rules.name);
        return NULL;
    }
    struct replay_job *job = xcalloc(1, sizeof *job);
    *job = (struct replay_job){.done = done, .context = options->context, .started_ms = clock_ms()};
    job->replay.cases = xcalloc(corpus->count + 1, sizeof *job->replay.cases);
    job->sweep = sweep_new(engine,
                           &(struct sweep_options){options->off, options->observe, options->timeout,
                                                   options->cold, on_peel, on_skip, on_end, job,
                                                   options->on_progress, options->context},
                           error);
    bool ok = job->sweep;
    if (ok)
        job->replay.host = *sweep_host(job->sweep);
    for (size_t i = 0; ok && i < corpus->count; i++) {
        job->replay.cases[job->replay.count++].payload = &corpus->cases[i];
        ok = plan_case(job, &job->replay.cases[i], options, error);
    }
    if (ok && sweep_start(job->sweep, error))
        return job;
    replay_cancel(job);
    return NULL;
}

void replay_cancel(struct replay_job *job)
{
    if (!job)
        return;
    sweep_cancel(job->sweep);
    replay_free(&job->replay);
    free(job);
}

static void keep(void *context, struct replay *replay, const struct error *error)
{
    await_settle(context, replay, error);
}

bool replay_run(struct engine *engine, const struct corpus *corpus,
                const struct replay_options *options, struct replay *replay, struct error *error)
{
    struct awaited awaited = await_into(replay, sizeof *replay, error);
    struct replay_job *job = replay_start(engine, corpus, options, keep, error);
    if (!job)
        return false;
    job->context = &awaited; /* progress keeps the caller's */
    return await_outcome(engine, &awaited);
}

void replay_free(struct replay *replay)
{
    for (size_t i = 0; i < replay->count; i++) {
        struct replay_case *replayed = &replay->cases[i];
        for (size_t j = 0; j < replayed->check_count; j++) {
            free(replayed->checks[j].reason);
            peel_free(&replayed->checks[j].actual);
        }
        free(replayed->checks);
        free(replayed->reason);
    }
    free(replay->cases);
    *replay = (struct replay){0};
}
