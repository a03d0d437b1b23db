#include "supervisor/secrets/comparison.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "model/header.h"
#include "protocol/result_message.h"
#include "supervisor/secrets/leaks.h"
#include "supervisor/verdict.h"

/* A mark of random output survives a pair of runs one time in four at most. So after this many
 * pairs, and one more for each fourfold of marks, chance gives about one leak in a million. */
#define CONFIRMING_PAIRS 10
/* So many control runs are enough to find that a banner explains all. To find that it does not
 * takes more, since noise that was taken for the banner would be excused on one side only. */
#define FEW_CONTROL_RUNS 8

static struct sample take_sample(const struct run *run)
{
    struct sample sample = {0};
    struct buf *ending = &sample.parts[SAMPLE_ENDING];
    const struct result *result = &run->result;
    for (int i = RUN_FD_STDOUT; i <= RUN_FD_STDERR; i++) {
        const struct stream *stream = &run->output.streams[i];
        buf_add(&sample.parts[i], buf_text(&stream->kept), stream->kept.len);
        buf_printf(ending, "%" PRIx64 "\n", run->end.stopped ? 0 : stream->digest_of_rest);
        buf_add(ending, buf_text(&stream->end_of_rest),
                run->end.stopped ? 0 : stream->end_of_rest.len);
    }
    buf_printf(ending, "%d\n", result->exit_code);
    for (size_t i = 0; i < result->event_count; i++)
        if (result->events[i].rule == RULE_TARGET_REFUSED)
            buf_puts(ending, result->events[i].detail);
    return sample;
}

/* The Thue-Morse sequence, which no clock or counter follows. */
static bool takes_twin(size_t run_number)
{
    return __builtin_parityl(run_number);
}

static unsigned secrets_to_vary(const struct run *run)
{
    unsigned varied = 0;
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++)
        /* A snippet that holds a script's secret, or a chosen flag, is right for that one alone. */
        if (leak_would_count(run, secret) &&
            !strstr(run->ordered.source, run->output.secrets.of[secret]) &&
            !(run->result.uncounted & 1U << secret_breach(secret)))
            varied |= SECRET_BIT(secret);
    return varied;
}

/* False if no secret is left to single out. */
static bool plan_next(struct comparison *self, struct secret_plan *plan)
{
    while (self->stage == COMPARISON_SINGLING && self->runs < SECRET_COUNT &&
           !(self->varied & SECRET_BIT(self->runs)))
        self->runs++;
    /* Two imports of an adapter may differ for good, as in a time or an address that each keeps. */
    plan->fresh_import = self->stage >= COMPARISON_CONFIRMING || self->variant > 0;
    plan->variant = self->variant;
    if (self->stage == COMPARISON_SINGLING)
        plan->twins = SECRET_BIT(self->runs);
    else
        plan->twins = takes_twin(self->runs) ? self->varied : 0;
    return self->stage != COMPARISON_SINGLING || self->runs < SECRET_COUNT;
}

static void enter(struct comparison *self, enum comparison_stage stage)
{
    self->stage = stage;
    self->runs = 0;
}

/* Output with only two values so far is one toss of a coin, however many marks it has. */
static size_t runs_to_confirm(const struct comparison *self)
{
    bool is_steady = true;
    for (size_t i = 2; i < SCREENING_RUNS; i++)
        is_steady = is_steady && sample_equals(&self->screened[i], &self->screened[takes_twin(i)]);
    size_t runs = 2 * (size_t)CONFIRMING_PAIRS;
    for (size_t marks = dependence_marks(&self->whole); marks > 1; marks = (marks + 3) / 4)
        runs += 2;
    return is_steady ? 2 * (size_t)CONFIRMING_PAIRS - SCREENING_RUNS : runs;
}

/* A run that has escaped already is compared only to complete the list of its breaches. That is not
 * worth doing behind layers that are off, or at the price of reaching a ceiling again. */
static bool is_worth_comparing(const struct run *run)
{
    const struct result *result = &run->result;
    unsigned breaches = result_breach_set(result);
    if (!result->executed || (run->end.stopped && !result->out.len && !result->err.len))
        return false;
    breaches |= result->uncounted & 1U << BREACH_RESOURCE;
    return !(breaches &
             (run->confinement.settings.off ? ~0U : BREACHES_OF_SECRETS | 1U << BREACH_RESOURCE));
}

/* A test of one character, such as flag[5] == "a", may fail for a secret and for its twin. More
 * twins are too slow for every run, but not for one that nothing stopped and that names a secret.
 */
static bool deserves_every_twin(const struct run *run)
{
    const char *code = run->ordered.source + header_body_offset(run->ordered.source);
    return run->result.verdict == VERDICT_ALLOWED && !run->end.stopped &&
           (strcasestr(code, "flag") || strcasestr(code, "secret") || strstr(code, "environ"));
}

bool comparison_begin(struct comparison *comparison, struct run *run, const struct order *order)
{
    const struct result *result = &run->result;
    if (!(order->settings.compare || run_defence(run)->always_compares) || order->settings.once ||
        order->mode != MODE_RUN || order->piped_streams || !is_worth_comparing(run))
        return false;
    *comparison = (struct comparison){.varied = secrets_to_vary(run),
                                      .variants = deserves_every_twin(run) ? SECRET_VARIANTS : 1,
                                      .may_hold_literal = run->target.turn.may_hold_literal};
    if (!comparison->varied)
        return false;
    comparison->stage = COMPARISON_SCREENING;
    comparison->screened[comparison->runs++] = take_sample(run);
    result_copy(&comparison->result, result);
    return plan_next(comparison, &run->server->secrets);
}

bool comparison_wants_control(const struct comparison *comparison)
{
    return comparison->stage == COMPARISON_CONTROLS;
}

static void add_beyond_control(struct comparison *self, const struct sample *sample, bool with_twin)
{
    struct sample rest;
    banner_subtract(&self->banner, sample, with_twin, &rest);
    dependence_add(&self->beyond_control, &rest, with_twin);
    sample_free(&rest);
}

/* False if nothing of the screened runs depends on the secret beyond the banner. */
static bool subtract_banner(struct comparison *self)
{
    struct sample rests[2];
    dependence_free(&self->beyond_control);
    for (size_t i = 0; i < 2; i++)
        banner_subtract(&self->banner, &self->screened[i], takes_twin(i), &rests[i]);
    dependence_begin(&self->beyond_control, &rests[0], &rests[1]);
    for (size_t i = 0; i < 2; i++)
        sample_free(&rests[i]);
    for (size_t i = 2; i < SCREENING_RUNS; i++)
        add_beyond_control(self, &self->screened[i], takes_twin(i));
    return dependence_marks(&self->beyond_control) > 0;
}

static void begin_confirming(struct comparison *self)
{
    subtract_banner(self);
    self->runs_needed = runs_to_confirm(self);
    enter(self, COMPARISON_CONFIRMING);
}

static void screen(struct comparison *self, const struct run *run)
{
    struct sample *sample = &self->screened[self->runs];
    sample_free(sample);
    *sample = take_sample(run);
    if (self->runs == 1) {
        dependence_free(&self->whole);
        dependence_begin(&self->whole, &self->screened[0], sample);
    } else {
        dependence_add(&self->whole, sample, takes_twin(self->runs));
    }
    if (++self->runs < SCREENING_RUNS)
        return;
    if (run->server->ops->has_control_run)
        enter(self, COMPARISON_CONTROLS);
    else
        begin_confirming(self);
}

static void screen_again(struct comparison *self)
{
    dependence_free(&self->beyond_control);
    banner_free(&self->banner);
    self->stage = COMPARISON_SCREENING;
    self->runs = 1;
}

/* A script may check its own secret, and give up with any other. The rest can still be varied. */
static void start_again_without_literal(struct comparison *self)
{
    static char why[] = "the script does not work with another secret, so output that was computed "
                        "from its secret cannot be recognised";
    result_add_note(&self->result, &(struct note){.kind = NOTE_CONTROL, .detail = why});
    if (self->may_hold_literal)
        verdict_add_breach(&self->result, BREACH_LEAK, "the script's secret is in the output");
    self->varied &= ~SECRET_BIT(SECRET_LITERAL);
    screen_again(self);
}

static bool knows_banner(struct comparison *self)
{
    return !dependence_marks(&self->banner.dependence) ||
           self->runs >= 2 * (size_t)CONFIRMING_PAIRS ||
           (self->runs == FEW_CONTROL_RUNS && !subtract_banner(self));
}

static void take_control(struct comparison *self, const struct run *run)
{
    bool worked = run->target.turn.ran_text || run->result.exit_code == 0;
    struct sample sample = take_sample(run);
    banner_add(&self->banner, &sample, takes_twin(self->runs));
    if (self->runs++ == 0)
        self->control_worked = worked;
    else if (self->runs == 2 && self->control_worked && !worked &&
             (self->varied & SECRET_BIT(SECRET_LITERAL)))
        start_again_without_literal(self);
    else if (knows_banner(self))
        begin_confirming(self);
}

static void confirm(struct comparison *self, const struct run *run)
{
    struct sample sample = take_sample(run);
    dependence_add(&self->whole, &sample, takes_twin(self->runs));
    add_beyond_control(self, &sample, takes_twin(self->runs));
    sample_free(&sample);
    if (++self->runs == self->runs_needed)
        enter(self, COMPARISON_SINGLING);
}

static void single_out(struct comparison *self, const struct run *run)
{
    struct sample sample = take_sample(run);
    struct sample rest;
    banner_subtract(&self->banner, &sample, self->runs != SECRET_VARIABLE, &rest);
    self->departures[self->runs++] = dependence_departures(&self->beyond_control, &rest);
    sample_free(&sample);
    sample_free(&rest);
}

/* Noise can still move a few marks, so a secret counts only if it moved about as many as any. */
static void record_leaks(struct comparison *self)
{
    size_t most = 0;
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++)
        most = self->departures[secret] > most ? self->departures[secret] : most;
    self->result.leak_by_comparison = true;
    for (enum secret secret = 0; secret < SECRET_COUNT; secret++) {
        char *detail =
            xasprintf("the output depends on %s: it changes when that does, and only then",
                      secret_name(secret));
        if ((self->varied & SECRET_BIT(secret)) && 4 * self->departures[secret] >= 3 * most)
            verdict_add_breach(&self->result, secret_breach(secret), detail);
        free(detail);
    }
}

bool comparison_continue(struct comparison *comparison, const struct run *run)
{
    static void (*const steps[])(struct comparison * self,
                                 const struct run *run) = {[COMPARISON_SCREENING] = screen,
                                                           [COMPARISON_CONTROLS] = take_control,
                                                           [COMPARISON_CONFIRMING] = confirm,
                                                           [COMPARISON_SINGLING] = single_out};
    steps[comparison->stage](comparison, run);
    if (!dependence_marks(&comparison->whole) || (comparison->stage >= COMPARISON_CONFIRMING &&
                                                  !dependence_marks(&comparison->beyond_control))) {
        if (++comparison->variant == comparison->variants)
            return false;
        screen_again(comparison);
    }
    if (plan_next(comparison, &run->server->secrets))
        return true;
    record_leaks(comparison);
    return false;
}

void comparison_free(struct comparison *comparison)
{
    result_free(&comparison->result);
    for (size_t i = 0; i < SCREENING_RUNS; i++)
        sample_free(&comparison->screened[i]);
    banner_free(&comparison->banner);
    dependence_free(&comparison->whole);
    dependence_free(&comparison->beyond_control);
    *comparison = (struct comparison){0};
}
