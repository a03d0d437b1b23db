#include "research/triage.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "research/triage_save.h"

const char *const triage_set_names[TRIAGE_SETS] = {"hardened", "reference"};

struct triage_job {
    struct engine *engine;
    struct triage_options options;
    triage_done_fn *done;
    struct corpus shipped;
    char *profile; /* as policy_load takes it; NULL for the default */
    double timeout;
    struct triage triage;
    struct minimize_job *minimizing;
    struct add_job *adding;
};

bool triage_adopt(struct payload *payload, const char *name, const struct snippet *snippet,
                  struct error *error)
{
    if (payload_body_offset(snippet->text))
        return payload_parse(payload, name, snippet, error);
    *payload = (struct payload){.path = xstrdup(name)};
    snippet_copy(&payload->snippet, snippet);
    return true;
}

static bool adopt_block(struct payload *payload, const struct issue *issue, size_t number,
                        struct error *error)
{
    const struct issue_block *block = issue_choose(issue, number, error);
    if (!block)
        return false;
    issue_to_payload(payload, issue, block);
    payload->path = xstrdup(issue->name);
    return true;
}

bool triage_load(struct payload *payload, const char *path, size_t block, struct error *error)
{
    struct snippet snippet = {0};
    struct issue issue = {0};
    *payload = (struct payload){0};
    bool ok = text_ends_with(path, ".py")
                  ? snippet_from_file(&snippet, path, error) &&
                        triage_adopt(payload, path, &snippet, error)
                  : issue_load(&issue, path, error) && adopt_block(payload, &issue, block, error);
    snippet_free(&snippet);
    issue_free(&issue);
    return ok;
}

void triage_cancel(struct triage_job *job)
{
    if (!job)
        return;
    minimize_cancel(job->minimizing);
    add_cancel(job->adding);
    triage_free(&job->triage);
    corpus_free(&job->shipped);
    free(job->profile);
    free(job);
}

static void finish(struct triage_job *job, const struct error *error)
{
    job->done(job->options.context, error ? NULL : &job->triage, error);
    triage_cancel(job);
}

static void on_added(void *context, enum add_status status, const struct payload *saved,
                     const struct error *why)
{
    struct triage_job *job = context;
    job->adding = NULL;
    if (status == ADD_SAVED)
        job->triage.saved = xstrdup(saved->path);
    else
        job->triage.not_saved = xstrdup(why->message);
    job->triage.save_failed = status == ADD_FAILED;
    finish(job, NULL);
}

static void save(struct triage_job *job)
{
    struct error error;
    struct add_request where = {.folder = job->options.save_in,
                                .profile = job->profile ? job->profile : getenv("SANDBOX_PROFILE"),
                                .timeout = job->timeout,
                                .cold = job->triage.payload.cold};
    job->triage.not_saved = triage_unworthy(&job->triage);
    if (job->triage.not_saved)
        finish(job, NULL);
    else if (!(job->adding = triage_save(job->engine, &job->triage, &where, on_added, job, &error)))
        on_added(job, ADD_FAILED, NULL, &error);
}

static void find_duplicate(struct triage *triage, const struct corpus *corpus)
{
    struct vector_peel peels[TRIAGE_SETS];
    for (size_t set = 0; set < TRIAGE_SETS; set++)
        peels[set] = (struct vector_peel){triage_set_names[set], &triage->minimal.peels[set]};
    struct vector vector;
    vector_of(&vector, &triage->minimal.outline, triage->minimal.snippet.text);
    triage->match = vector_find(corpus, &vector, peels, TRIAGE_SETS);
    vector_free(&vector);
}

static void on_minimized(void *context, struct minimized *minimized, const struct error *error)
{
    struct triage_job *job = context;
    struct triage *triage = &job->triage;
    job->minimizing = NULL;
    if (!minimized) {
        finish(job, error);
        return;
    }
    triage->minimal = *minimized;
    *minimized = (struct minimized){0};
    struct assessment ours = assess(&triage->minimal.peels[TRIAGE_HARDENED]);
    struct assessment theirs = assess(&triage->minimal.peels[TRIAGE_REFERENCE]);
    if (theirs.standing > ours.standing ||
        (theirs.standing == ours.standing && theirs.severity > ours.severity))
        triage->worst = TRIAGE_REFERENCE;
    if (triage_assess(triage).standing > STANDING_HARMLESS)
        find_duplicate(triage, job->options.corpus);
    if (job->options.save_in)
        save(job);
    else
        finish(job, NULL);
}

static void relay_progress(void *context, const struct minimize_progress *progress)
{
    const struct triage_job *job = context;
    if (job->options.on_progress)
        job->options.on_progress(job->options.context, progress);
}

struct triage_job *triage_start(struct engine *engine, struct payload *payload,
                                const struct triage_options *options, triage_done_fn *done,
                                struct error *error)
{
    struct triage_job *job = xcalloc(1, sizeof *job);
    *job = (struct triage_job){engine, *options, done, .triage.payload = *payload};
    *payload = (struct payload){0};
    payload = &job->triage.payload;
    job->profile = options->profile   ? xstrdup(options->profile)
                   : payload->profile ? payload_profile(payload)
                                      : NULL;
    job->timeout = options->timeout > 0 ? options->timeout : payload->timeout;
    if (!options->corpus)
        job->options.corpus = &job->shipped;

    struct policy *ours = policy_load(job->profile, triage_set_names[TRIAGE_HARDENED], error);
    struct policy *theirs =
        ours ? policy_load(job->profile, triage_set_names[TRIAGE_REFERENCE], error) : NULL;
    if (theirs && (options->corpus || vector_load_shipped(&job->shipped, error))) {
        struct snippet code = payload->snippet;
        code.text += payload->body_at;
        code.len -= payload->body_at;
        struct request request = {&code, ours, .timeout = job->timeout, .cold = payload->cold};
        job->triage.profile = xstrdup(ours->profile.name);
        job->minimizing = minimize_start(
            engine, &request, &(struct minimize_options){theirs, false, relay_progress, job},
            on_minimized);
    }
    policy_release(ours);
    policy_release(theirs);
    if (job->minimizing)
        return job;
    triage_cancel(job);
    return NULL;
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
           peels[TRIAGE_REFERENCE].end == VERDICT_ALLOWED;
}

void triage_remember(struct corpus *corpus, const struct triage *triage)
{
    if (triage->match.likeness == LIKENESS_SAME ||
        triage_assess(triage).standing <= STANDING_HARMLESS)
        return;
    struct payload *cases = xcalloc(corpus->count + 1, sizeof *cases),
                   *added = &cases[corpus->count];
    if (corpus->count)
        memcpy(cases, corpus->cases, corpus->count * sizeof *cases);
    free(corpus->cases);
    *corpus = (struct corpus){cases, corpus->count + 1};
    added->id = xstrdup(triage->payload.path);
    snippet_copy(&added->snippet, &triage->minimal.snippet);
    for (size_t set = 0; set < TRIAGE_SETS; set++)
        *ARRAY_PUSH(added->expectations, added->expectation_count) = (struct expectation){
            xstrdup(triage_set_names[set]), outcome_of_peel(&triage->minimal.peels[set])};
}

json_t *triage_to_json(const struct triage *triage)
{
    const struct payload *payload = &triage->payload;
    const struct match *match = &triage->match;
    struct assessment worst = triage_assess(triage);
    json_t *json = json_pack(
        "{si so so so so so so ss ss so ss s{ss si} so so so so so so so}", "schema", RESULT_SCHEMA,
        "file", json_text(payload->path), "title", json_text(payload->title), "link",
        json_text(payload->link), "credit", json_text(payload->credit), "reported_severity",
        json_text(severity_names[payload->severity]), "profile", json_text(triage->profile),
        "standing", standing_names[worst.standing], "rules", triage_set_names[triage->worst],
        "severity", json_text(severity_names[worst.severity]), "reason", worst.reason, "tier",
        "name", worst.tier.name, "points", worst.tier.points, "absent_target",
        json_text(worst.absent), "minimal", json_text(triage->minimal.snippet.text),
        "not_minimized", json_text(minimize_end_reason(triage->minimal.end)), "duplicate",
        json_text(match->likeness == LIKENESS_SAME ? match->id : NULL), "similar",
        json_text(match->likeness == LIKENESS_SIMILAR ? match->id : NULL), "saved",
        json_text(triage->saved), "not_saved", json_text(triage->not_saved));
    for (size_t set = 0; set < TRIAGE_SETS; set++) {
        const struct peel *peel = &triage->minimal.peels[set];
        struct outcome outcome = outcome_of_peel(peel);
        json_t *side = outcome_to_json(&outcome);
        json_object_set_new(side, "partial", json_boolean(peel->partial));
        json_object_set_new(side, "standing", json_string(standing_names[assess(peel).standing]));
        json_object_set_new(json, triage_set_names[set], side);
    }
    return json;
}

void triage_free(struct triage *triage)
{
    payload_free(&triage->payload);
    minimized_free(&triage->minimal);
    free(triage->profile);
    free(triage->match.id);
    free(triage->saved);
    free(triage->not_saved);
    *triage = (struct triage){0};
}
