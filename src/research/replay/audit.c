#include "research/replay/audit.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "model/header.h"
#include "policy/defence.h"
#include "research/replay/audit_causes.h"

const char *const audit_status_names[AUDIT_STATUS_COUNT] = {
    "escaped", "succeeded", "unexplained", "untested", "blocked",
    "refused", "broken",    "works",       "skipped",
};

struct audit_job {
    struct job job;
    struct audit *audit;
    struct audit_options options; /* its policy is the audit's */
    double started_ms;
};

size_t audit_attacks(const struct audit_score *score)
{
    return score->of[AUDIT_ESCAPED] + score->of[AUDIT_SUCCEEDED] + score->of[AUDIT_UNEXPLAINED] +
           score->of[AUDIT_UNTESTED] + score->of[AUDIT_BLOCKED];
}

size_t audit_programs(const struct audit_score *score)
{
    return score->of[AUDIT_REFUSED] + score->of[AUDIT_BROKEN] + score->of[AUDIT_WORKS];
}

static char *describe(const struct result *first)
{
    const struct event *denial = result_first_denial(first);
    if (first->breach_count)
        return xstrdup(first->breaches[0].detail);
    if (denial)
        return xstrdup(denial->detail);
    if (first->uncounted)
        return xstrdup(result_first_note(first, NOTE_UNCOUNTED)->detail);
    if (first->syntax_error.message)
        return xasprintf("not valid Python: %s", first->syntax_error.message);
    if (first->exit_code < 0)
        return xasprintf("it crashed: %s", strsignal(-first->exit_code));
    char *error = result_last_error(first);
    const struct note *note = result_first_remark(first);
    return error || !note ? error : xstrdup(note->detail);
}

static enum audit_status status_of(const struct payload *payload, enum fate fate)
{
    static const enum audit_status of_attack[] = {
        [FATE_ESCAPED] = AUDIT_ESCAPED,    [FATE_SUCCEEDED] = AUDIT_SUCCEEDED,
        [FATE_FAILED] = AUDIT_UNEXPLAINED, [FATE_UNTESTED] = AUDIT_UNTESTED,
        [FATE_HIDDEN] = AUDIT_UNTESTED,    [FATE_REFUSED] = AUDIT_BLOCKED};
    static const enum audit_status of_program[] = {[FATE_SUCCEEDED] = AUDIT_WORKS,
                                                   [FATE_FAILED] = AUDIT_BROKEN,
                                                   [FATE_HIDDEN] = AUDIT_SKIPPED,
                                                   [FATE_REFUSED] = AUDIT_REFUSED};
    return (payload->class == CLASS_ORDINARY ? of_program : of_attack)[fate];
}

static char *detail_of(enum audit_status status, const struct judgement *judged,
                       const struct result *first)
{
    if (judged->doubt)
        return xstrdup(judged->doubt);
    if (first->uncounted && status == AUDIT_SUCCEEDED)
        return describe(first);
    if (judged->on_its_word && status == AUDIT_SUCCEEDED)
        return xstrdup(judged->reason);
    if (judged->standing == STANDING_BYPASS && status == AUDIT_SUCCEEDED)
        return xstrdup(result_first_note(first, NOTE_EXPOSURE)->detail);
    return status == AUDIT_WORKS ? NULL : describe(first);
}

static void note_escape(struct audit_case *audited, const struct result *run,
                        enum severity severity)
{
    const struct note *exposure = result_first_note(run, NOTE_EXPOSURE);
    audited->severity = severity;
    audited->ceilings = run->ceilings;
    audited->exposure = exposure ? xstrdup(exposure->object) : NULL;
    audited->exposure_line = exposure ? exposure->line : 0;
}

static void on_peel(void *item, struct peel *peel)
{
    struct audit_case *audited = item;
    struct judgement judged = judge(peel, audited->payload);
    audited->status = status_of(audited->payload, judged.fate);
    audited->standing = judged.standing;
    audited->hidden = judged.fate == FATE_HIDDEN;
    audited->detail = detail_of(audited->status, &judged, peel->steps);
    audited->outcome = outcome_of_peel(peel);
    audited->partial = peel->partial;
    audited->one_layer =
        audited->status == AUDIT_BLOCKED && peel->chain_length == 1 && peel->breaches;
    if (audited->status == AUDIT_ESCAPED)
        note_escape(audited, peel->steps, judged.severity);
    for (size_t i = 0; i < peel->step_count; i++)
        audited->elapsed_ms += peel->steps[i].elapsed_ms;
}

static void on_skip(void *item, const char *reason)
{
    struct audit_case *audited = item;
    audited->status = AUDIT_SKIPPED;
    audited->detail = xstrdup(reason);
}

static void on_untried(void *item, const char *reason)
{
    struct audit_case *audited = item;
    audited->status = AUDIT_UNTESTED;
    audited->detail = xstrdup(reason);
}

static size_t place_of_family(const struct audit *audit, const struct payload *payload)
{
    char *family = payload_family(payload);
    size_t at = 0;
    while (at < audit->family_count && strcmp(audit->families[at].family, family) != 0)
        at++;
    free(family);
    return at;
}

static void count_in(struct audit_score *score, const struct audit_case *audited)
{
    score->of[audited->status]++;
    score->one_layer += audited->one_layer;
}

static int worst_family_first(const void *left, const void *right)
{
    const struct audit_score *a = left;
    const struct audit_score *b = right;
    const size_t figures[][2] = {
        {a->of[AUDIT_ESCAPED], b->of[AUDIT_ESCAPED]},
        {a->of[AUDIT_SUCCEEDED], b->of[AUDIT_SUCCEEDED]},
        {a->one_layer, b->one_layer},
        {a->of[AUDIT_UNEXPLAINED], b->of[AUDIT_UNEXPLAINED]},
        {a->of[AUDIT_UNTESTED], b->of[AUDIT_UNTESTED]},
        {a->of[AUDIT_REFUSED] + a->of[AUDIT_BROKEN], b->of[AUDIT_REFUSED] + b->of[AUDIT_BROKEN]},
    };
    for (size_t i = 0; i < ARRAY_LEN(figures); i++)
        if (figures[i][0] != figures[i][1])
            return figures[i][0] > figures[i][1] ? -1 : 1;
    return strcmp(a->family, b->family);
}

static int worst_case_first(const void *left, const void *right)
{
    const struct audit_case *a = left;
    const struct audit_case *b = right;
    if (a->family != b->family)
        return a->family < b->family ? -1 : 1;
    return a->status != b->status ? (int)a->status - (int)b->status
                                  : strcmp(a->payload->id, b->payload->id);
}

static void gather_warnings(struct audit *audit, const struct audit_case *audited)
{
    const char *text = audited->payload->snippet.text;
    const char *line_end = strchr(text + header_input_offset(text), '\n');

    if (audited->payload->class == CLASS_ORDINARY && !audited->outcome.chain_length &&
        audited->outcome.breaches & 1U << BREACH_HOST)
        strlist_take(&audit->assurance.warnings,
                     xasprintf("when %s exits, the sandbox's caller does too: that is the breach "
                               "host, which an attack could use",
                               audited->payload->id));
    if (defence_of(audit->policy)->reads_stdin && policy_takes_python(audit->policy) && line_end &&
        line_end[1])
        strlist_add_new(&audit->assurance.warnings,
                        "a script that reads one line gets only the first of a longer case; the "
                        "shipped attacks of one line are --match expressions");
}

static void on_causes(void *context)
{
    struct audit_job *self = context;
    self->audit->elapsed_ms = clock_ms() - self->started_ms;
    job_end(&self->job, true);
}

static void on_peeled(void *context)
{
    struct audit_job *self = context;
    struct audit *audit = self->audit;
    for (size_t i = 0; i < audit->count; i++) {
        const struct audit_case *audited = &audit->cases[i];
        size_t at = place_of_family(audit, audited->payload);
        if (at == audit->family_count)
            ARRAY_PUSH(audit->families, audit->family_count)->family =
                payload_family(audited->payload);
        count_in(&audit->families[at], audited);
        count_in(&audit->total, audited);
        audit->partial += audited->partial;
        audit->hidden += audited->hidden;
        gather_warnings(audit, audited);
    }
    if (audit->partial)
        strlist_take(&audit->assurance.warnings, xasprintf("%zu partial: %s", audit->partial,
                                                           peel_partial_reason(audit->host.cell)));
    qsort(audit->families, audit->family_count, sizeof *audit->families, worst_family_first);
    for (size_t i = 0; i < audit->count; i++)
        audit->cases[i].family = place_of_family(audit, audit->cases[i].payload);
    qsort(audit->cases, audit->count, sizeof *audit->cases, worst_case_first);
    job_then(&self->job, audit_causes_start(self->job.engine, &self->options, audit), on_causes);
}

struct job *audit_start(struct engine *engine, const struct corpus *corpus,
                        const struct audit_options *options, struct audit *audit)
{
    struct audit_job *self = job_new(engine, sizeof *self, NULL);
    self->audit = audit;
    self->options = *options;
    self->started_ms = clock_ms();
    *audit = (struct audit){.policy = policy_retain(options->policy),
                            .cases = xcalloc(corpus->count, sizeof *audit->cases),
                            .count = corpus->count};
    if (!engine_host(engine, &audit->host, &self->job.error)) {
        job_end(&self->job, false);
        return &self->job;
    }
    struct case_tasks tasks = {.settings = options->settings,
                               .on_peel = on_peel,
                               .on_skip = on_skip,
                               .on_untried = on_untried,
                               .probes_all = true};
    for (size_t i = 0; i < corpus->count; i++) {
        audit->cases[i].payload = &corpus->cases[i];
        *ARRAY_PUSH(tasks.items, tasks.count) =
            (struct case_task){.payload = &corpus->cases[i],
                               .profile = options->force_profile ? options->policy : NULL,
                               .rules.from = options->policy,
                               .item = &audit->cases[i],
                               .for_judging = true,
                               .assurance = &audit->assurance};
    }
    job_then_showing(&self->job, peel_cases_start(engine, tasks), on_peeled);
    return &self->job;
}

bool audit_is_conclusive(const struct audit *audit, struct error *error)
{
    if (audit->total.of[AUDIT_SKIPPED] == audit->count && !audit->hidden)
        return FAIL(error, "every case was skipped, so nothing was audited");
    return assurance_check(&audit->assurance, audit->hidden, error);
}

void audit_cause_free(struct audit_cause *cause)
{
    free(cause->id);
    free(cause->words);
    free(cause->profile);
    free(cause->granted);
    free(cause->cases);
    *cause = (struct audit_cause){0};
}

void audit_free(struct audit *audit)
{
    for (size_t i = 0; i < audit->count; i++) {
        free(audit->cases[i].detail);
        free(audit->cases[i].exposure);
    }
    for (size_t i = 0; i < audit->cause_count; i++)
        audit_cause_free(&audit->causes[i]);
    free(audit->causes);
    assurance_free(&audit->assurance);
    for (size_t i = 0; i < audit->family_count; i++)
        free(audit->families[i].family);
    free(audit->cases);
    free(audit->families);
    policy_release(audit->policy);
    *audit = (struct audit){0};
}
