#include "research/triage/triage.h"

#include <stdlib.h>

#include "research/corpus/header_settings.h"
#include "research/triage/triage_save.h"

const char *triage_set_name(const struct policy *target, enum triage_set set)
{
    return set == TRIAGE_HARDENED ? "hardened" : target ? target->rules.origin.key : "reference";
}

struct triage_job {
    struct job job;
    struct triage_options options;
    char *profile; /* as policy_load takes it; NULL for the default */
    struct triage *triage;
    struct added added;
};

static void release(void *context)
{
    struct triage_job *self = context;
    payload_free(&self->added.saved);
    free(self->profile);
}

static void on_added(void *context, const struct error *error)
{
    struct triage_job *self = context;
    if (error)
        self->triage->not_saved = xstrdup(error->message);
    else
        self->triage->saved = xstrdup(self->added.saved.path);
    self->triage->save_failed = error && !self->added.refused;
    job_end(&self->job, true);
}

static void save(struct triage_job *self)
{
    const char *profile = policy_named_profile(self->profile);
    struct add_request where = {.folder = self->options.save_in,
                                .profile = profile ? profile : POLICY_DEFAULT_PROFILE,
                                .rules = self->options.target,
                                .settings = self->options.settings};
    self->job.phase = "saving";
    job_adopt(&self->job, triage_save_start(self->job.engine, self->triage, &where, &self->added),
              (struct job_listener){.done = on_added, .context = self});
}

static void find_duplicate(struct triage *triage, const struct corpus *corpus)
{
    struct vector_peel peels[TRIAGE_SETS];
    for (enum triage_set set = 0; set < TRIAGE_SETS; set++)
        peels[set] =
            (struct vector_peel){triage_set_name(triage->target, set), &triage->minimal.peels[set]};
    struct vector vector;
    vector_of(&vector, &triage->minimal.outline, triage->minimal.snippet.text);
    triage->match = triage->target
                        ? vector_find_for_target(corpus, &vector, peels[TRIAGE_REFERENCE],
                                                 peels[TRIAGE_HARDENED].peel)
                        : vector_find(corpus, &vector, peels, TRIAGE_SETS);
    vector_free(&vector);
}

static void on_minimized(void *context)
{
    struct triage_job *self = context;
    struct triage *triage = self->triage;
    struct assessment ours = assess(&triage->minimal.peels[TRIAGE_HARDENED]);
    struct assessment theirs = assess(&triage->minimal.peels[TRIAGE_REFERENCE]);
    if (triage->target || theirs.standing > ours.standing ||
        (theirs.standing == ours.standing && theirs.severity > ours.severity))
        triage->worst = TRIAGE_REFERENCE;
    if (triage_assess(triage).standing > STANDING_HARMLESS)
        find_duplicate(triage, self->options.corpus);
    if (self->options.save_in && !(triage->not_saved = triage_unworthy(triage)))
        save(self);
    else
        job_end(&self->job, true);
}

static bool choose_profile(struct triage_job *self)
{
    const struct payload *payload = &self->triage->payload;
    self->profile = xstrdup_or_null(self->options.profile);
    /* One that was imported has no header, and has its remark on SANDBOX_PROFILE already. */
    if (self->profile || !payload->profile || (!payload->body_at && policy_named_profile(NULL)))
        return true;
    self->profile = payload_profile(payload);
    return header_settle_profile(&self->profile, &self->triage->remarks, &self->job.error) ||
           FAIL_PREFIX(&self->job.error, "%s", payload->path);
}

struct job *triage_start(struct engine *engine, const struct triage_options *options,
                         struct triage *triage)
{
    struct triage_job *self = job_new(engine, sizeof *self, release);
    const struct payload *payload = &triage->payload;
    struct error *error = &self->job.error;
    self->triage = triage;
    self->options = *options;
    self->options.settings = settings_merge(options->settings, payload->settings);
    if (!choose_profile(self)) {
        job_end(&self->job, false);
        return &self->job;
    }

    triage->target = options->target;
    struct policy *ours = policy_load(self->profile, triage_set_name(NULL, TRIAGE_HARDENED), error);
    struct policy *theirs =
        !ours ? NULL
        : options->target
            ? policy_combine(ours, options->target, error)
            : policy_load(self->profile, triage_set_name(NULL, TRIAGE_REFERENCE), error);
    struct snippet code = payload_code(payload);
    struct request request = {.snippet = &code, .policy = ours, .settings = self->options.settings};
    if (theirs) {
        triage->profile = xstrdup(ours->profile.origin.id);
        job_then_showing(&self->job,
                         minimize_start(engine, &request, (struct minimize_options){.also = theirs},
                                        &triage->minimal),
                         on_minimized);
    } else {
        job_end(&self->job, false);
    }
    policy_release(ours);
    policy_release(theirs);
    return &self->job;
}

struct assessment triage_assess(const struct triage *triage)
{
    return assess(&triage->minimal.peels[triage->worst]);
}

bool triage_is_false_alarm(const struct triage *triage)
{
    const struct peel *peels = triage->minimal.peels;
    return assess(&peels[TRIAGE_HARDENED]).standing == STANDING_HARMLESS &&
           peels[TRIAGE_REFERENCE].chain_length > 0 &&
           peels[TRIAGE_REFERENCE].end == VERDICT_ALLOWED &&
           result_ran_to_its_end(peel_last(&peels[TRIAGE_REFERENCE])) &&
           !assess_exposing_step(&peels[TRIAGE_REFERENCE]);
}

void triage_remember(struct corpus *corpus, const struct triage *triage)
{
    if (triage->match.likeness == LIKENESS_SAME ||
        triage_assess(triage).standing <= STANDING_HARMLESS)
        return;
    struct payload *added = ARRAY_PUSH(corpus->cases, corpus->count);
    added->id = xstrdup(triage->payload.path);
    snippet_copy(&added->snippet, &triage->minimal.snippet);
    for (enum triage_set set = 0; set < TRIAGE_SETS; set++)
        *ARRAY_PUSH(added->expectations, added->expectation_count) =
            (struct expectation){.rules = xstrdup(triage_set_name(triage->target, set)),
                                 .outcome = outcome_of_peel(&triage->minimal.peels[set])};
}

void triage_free(struct triage *triage)
{
    payload_free(&triage->payload);
    strlist_free(&triage->remarks);
    minimized_free(&triage->minimal);
    free(triage->profile);
    free(triage->match.id);
    free(triage->saved);
    free(triage->not_saved);
    *triage = (struct triage){0};
}
