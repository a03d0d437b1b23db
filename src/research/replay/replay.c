#include "research/replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "research/corpus/proof.h"
#include "research/replay/judge.h"

const char *const replay_status_names[REPLAY_COUNT] = {"passed", "skipped", "partial", "failed"};

struct replay_job {
    struct job job;
    struct replay *replay;
    double started_ms;
};

static void on_skip(void *item, const char *reason)
{
    struct replay_check *check = item;
    check->status = REPLAY_SKIPPED;
    xreplace(&check->reason, reason);
}

static bool same_output(const struct peel *a, const struct peel *b)
{
    const struct buf *left = &peel_last(a)->out;
    const struct buf *right = &peel_last(b)->out;
    return left->len == right->len && memcmp(buf_text(left), buf_text(right), left->len) == 0;
}

/* Of a check's repeats, the first of the worst is kept. */
static void on_peel(void *item, struct peel *peel)
{
    struct replay_check *check = item;
    struct error reason;
    enum replay_status status = judge_check(check, peel, &reason);
    check->runs += peel->step_count;
    if (check->actual.step_count) {
        struct outcome first = outcome_of_peel(&check->actual);
        check->unsteady |= status != check->status || !judge_outcome(&first, peel);
        check->unsteady_out |= !same_output(&check->actual, peel);
        if (status <= check->status)
            return;
    }
    check->status = status;
    xreplace(&check->reason, status == REPLAY_PASSED ? NULL : reason.message);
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
    xreplace(&replayed->reason, reason);
}

static void conclude(struct replay *replay, struct replay_case *replayed)
{
    struct error why;
    if (replayed->check_count == 0)
        replay_set_status(replay, replayed, REPLAY_SKIPPED, "it does not name that rule set");
    for (size_t i = 0; i < replayed->check_count; i++) {
        struct replay_check *check = &replayed->checks[i];
        replay->runs += check->runs;
        if (check->unsteady && check->status == REPLAY_FAILED)
            xreplace(&check->reason, "it does not do the same each time");
        if (check->status > replayed->status)
            replay_set_status(replay, replayed, check->status, check->reason);
    }
    if (replayed->status != REPLAY_FAILED && replayed->status != REPLAY_SKIPPED &&
        !proof_holds(replayed->payload, &why))
        replay_set_status(replay, replayed, REPLAY_FAILED, why.message);
}

static void on_peeled(void *context)
{
    struct replay_job *self = context;
    struct replay *replay = self->replay;
    replay->elapsed_ms = clock_ms() - self->started_ms;
    replay->totals[REPLAY_PASSED] = replay->count;
    for (size_t i = 0; i < replay->count; i++)
        conclude(replay, &replay->cases[i]);
    job_end(&self->job, true);
}

/* Output that may be written into a header is seen twice, so that none that varies is. */
static unsigned repeats(const struct payload *payload, const struct replay_options *options)
{
    bool may_record =
        payload->out || payload->class == CLASS_ORDINARY || payload->class == CLASS_INFO_LEAK;
    unsigned least = options->fill && may_record ? 2 : 1;
    return options->repeat > least ? options->repeat : least;
}

static void plan_case(struct replay *replay, const struct payload *payload,
                      const struct replay_options *options, struct case_tasks *tasks)
{
    struct replay_case *replayed = &replay->cases[replay->count++];
    replayed->payload = payload;
    replayed->checks = xcalloc(replay->rule_sets.count, sizeof *replayed->checks);
    for (size_t i = 0; i < replay->rule_sets.count; i++) {
        const char *set = replay->rule_sets.items[i];
        const struct expectation *expected = payload_expectation(payload, set);
        if ((!expected && payload->expectation_count) ||
            (options->only && strcmp(options->only, set) != 0))
            continue;
        struct replay_check *check = &replayed->checks[replayed->check_count++];
        *check = (struct replay_check){.rules = set, .expected = expected};
        if (expected)
            check->wanted = outcome_at_abi(&expected->outcome, replay->host.landlock_abi);
        check->wanted_out = payload_stdout(payload, expected);

        bool replaced = options->rules && strcmp(options->rules->rules.base, set) == 0;
        for (unsigned left = repeats(payload, options); left > 0; left--)
            *ARRAY_PUSH(tasks->items, tasks->count) =
                (struct case_task){.payload = payload,
                                   .profile = options->profile,
                                   .rules = {replaced ? NULL : set, options->rules},
                                   .item = check};
    }
}

static bool can_replay(const struct corpus *corpus, const struct replay_options *options,
                       struct error *error)
{
    if (options->rules && !options->rules->rules.base)
        return FAIL(error,
                    "the rule set %s extends neither hardened nor reference, so no case says what "
                    "to expect of it (gauntlet diff compares any two)",
                    options->rules->rules.name);
    for (size_t i = 0; !options->fill && i < corpus->count; i++)
        if (!corpus->cases[i].expectation_count)
            return FAIL(error, "%s: the header has no `expect`; gauntlet replay --update writes it",
                        corpus->cases[i].path);
    return true;
}

struct job *replay_start(struct engine *engine, const struct corpus *corpus,
                         const struct replay_options *options, struct replay *replay)
{
    struct replay_job *self = job_new(engine, sizeof *self, NULL);
    struct error *error = &self->job.error;
    self->replay = replay;
    self->started_ms = clock_ms();
    *replay = (struct replay){.cases = xcalloc(corpus->count, sizeof *replay->cases)};
    if (!can_replay(corpus, options, error) || !engine_host(engine, &replay->host, error) ||
        !policy_list_shipped(POLICY_RULES, &replay->rule_sets, error)) {
        job_end(&self->job, false);
        return &self->job;
    }
    struct case_tasks tasks = {
        .settings = options->settings, .on_peel = on_peel, .on_skip = on_skip};
    for (size_t i = 0; i < corpus->count; i++)
        plan_case(replay, &corpus->cases[i], options, &tasks);
    job_then_showing(&self->job, peel_cases_start(engine, tasks), on_peeled);
    return &self->job;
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
    strlist_free(&replay->rule_sets);
    free(replay->cases);
    *replay = (struct replay){0};
}
