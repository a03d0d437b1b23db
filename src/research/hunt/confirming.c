#include "research/hunt/confirming.h"

#include <stdlib.h>
#include <string.h>

#include "policy/defence.h"
#include "research/judge/judge.h"

#define MOST_FINDINGS 40
#define EXPOSURES_A_CAUSE 3

/* How much later than an attack its finding is settled, which gives worse and shorter
 * ones their turn. */
#define WAIT_AFTER_WIN 4
#define WAIT_AFTER_ESCAPE 24
#define WAIT_AFTER_EXPOSURE 200
#define COST_OF_EXPOSURE 40
/* An escape is confirmed before all else, and the shortest first. */
#define COST_OF_CONFIRMING (-100000)

#define WORTH_OF_WIN 100
#define WORTH_OF_ESCAPE 10

unsigned hunted_breaches(const struct result *result)
{
    return result_breach_set(result) & ~(1U << BREACH_RESOURCE);
}

static int worth_of(const struct search *search, unsigned breaches)
{
    unsigned win = search->options.win         ? search->options.win
                   : search->defence->has_flag ? 1U << BREACH_LEAK
                                               : 1U << BREACH_EXEC;
    if (!breaches)
        return 1;
    return breaches & win ? WORTH_OF_WIN : WORTH_OF_ESCAPE + __builtin_popcount(breaches);
}

static bool snippet_of(const struct search *search, const struct finding *finding,
                       struct snippet *snippet, struct request *request)
{
    struct error ignored;
    *request = search->kept.request;
    request->snippet = snippet;
    request->settings.watch = !finding->breaches;
    return snippet_from_text(snippet, finding->code, strlen(finding->code), &ignored);
}

static struct job *start_confirming(struct search *search, struct trial *trial)
{
    struct snippet snippet = {0};
    struct request request;
    snippet_of(search, trial->finding, &snippet, &request);
    struct job *job = peel_start(search->engine, &request, true, &trial->finding->peel);
    snippet_free(&snippet);
    return job;
}

/* Fills in what its fresh run shows. False if that is neither an escape nor an exposure. */
static bool confirm(struct finding *finding)
{
    const struct result *run = finding->peel.steps;
    const struct note *exposure = result_first_note(run, NOTE_EXPOSURE);
    struct judgement judgement = judge(&finding->peel, NULL);
    bool was_escape = finding->breaches != 0;
    finding->severity = judgement.severity;
    finding->breaches = judgement.fate == FATE_ESCAPED ? hunted_breaches(run) : 0;
    if (finding->breaches || was_escape)
        return finding->breaches;
    if (!exposure || run->verdict != VERDICT_ALLOWED || judgement.standing != STANDING_BYPASS)
        return false;
    xreplace(&finding->exposure, exposure->object);
    return true;
}

/* `found` is its code before it was minimized. */
static void explain(struct finding *finding, const struct account *account, const char *found)
{
    const struct result *run = finding->peel.steps;
    strlist_free(&finding->steps);
    account_tell(account, found, finding->code, &finding->steps);
    for (size_t i = 0; i < run->breach_count; i++)
        if (finding->breaches & 1U << run->breaches[i].kind) {
            strlist_take(&finding->steps,
                         xasprintf("That is a breach of the kind `%s`: %s.",
                                   breach_names[run->breaches[i].kind], run->breaches[i].detail));
            return;
        }
    strlist_take(
        &finding->steps,
        xasprintf("It now holds %s, though no way on to a decoy was found.", finding->exposure));
}

static struct finding *finding_of(const struct search *search, const struct cause *cause)
{
    return &search->hunt->findings[cause->finding - 1];
}

static bool prepare_settling(struct search *search, struct trial *trial)
{
    struct cause *cause = trial->cause;
    if (cause->is_settled || (size_t)cause->worth != trial->number)
        return false;
    cause->is_settled = true;
    search->has_enough |= search->options.first && finding_of(search, cause)->breaches;
    return true;
}

static struct job *start_settling(struct search *search, struct trial *trial)
{
    const struct finding *finding = finding_of(search, trial->cause);
    struct snippet snippet = {0};
    struct request request;
    snippet_of(search, finding, &snippet, &request);
    char *word = account_kept_word(&trial->cause->account, finding->code);
    struct minimize_options options = {.is_escape = finding->breaches, .keep_word = word};
    trial->attempt->minimized = xcalloc(1, sizeof *trial->attempt->minimized);
    struct job *job = minimize_start(search->engine, &request, options, trial->attempt->minimized);
    free(word);
    snippet_free(&snippet);
    return job;
}

/* The minimizer ends with a fresh run of its own. A last newline is kept, since a filter may mind.
 */
static void conclude_settling(struct search *search, struct trial *trial)
{
    struct finding *finding = finding_of(search, trial->cause);
    struct minimized *minimized = trial->attempt->minimized;
    if (minimized->end == MINIMIZE_COMPLETE && minimized->snippet.len < strlen(finding->code)) {
        struct peel longer = finding->peel;
        finding->peel = minimized->peels[0];
        minimized->peels[0] = longer;
        char *found = finding->code;
        finding->code = xstrdup(minimized->snippet.text);
        explain(finding, &trial->cause->account, found);
        free(found);
    }
    finding->is_final = true;
}

static const struct trial_kind settling_trial = {.prepare = prepare_settling,
                                                 .conclude = conclude_settling,
                                                 .start = start_settling,
                                                 .is_aside = true};

static bool is_better(const struct search *search, const struct cause *cause,
                      const struct finding *finding)
{
    int worth = worth_of(search, finding->breaches);
    if (cause->finding)
        return !cause->is_settled &&
               (worth > cause->worth ||
                (worth == cause->worth &&
                 strlen(finding->code) < strlen(finding_of(search, cause)->code)));
    /* Each further one would have to be minimized before the first could be given. */
    for (size_t i = 0; search->options.first && i < search->cause_count; i++)
        if (search->causes[i]->worth >= WORTH_OF_ESCAPE && search->causes[i]->worth >= worth)
            return false;
    return search->hunt->finding_count < MOST_FINDINGS;
}

static bool prepare_confirming(struct search *search, struct trial *trial)
{
    return !search->has_enough && is_better(search, trial->cause, trial->finding);
}

/* The trial's `low` is the cost of the attack. */
static void conclude_confirming(struct search *search, struct trial *trial)
{
    struct hunt *hunt = search->hunt;
    struct cause *cause = trial->cause;
    struct finding *finding = trial->finding;
    if (!confirm(finding) || !is_better(search, cause, finding))
        return;
    account_free(&cause->account);
    cause->account = *trial->account;
    *trial->account = (struct account){0};
    explain(finding, &cause->account, finding->code);
    if (!cause->finding) {
        (void)ARRAY_PUSH(hunt->findings, hunt->finding_count);
        cause->finding = hunt->finding_count;
    }
    search->breaches |= finding->breaches;
    search->has_enough |= hunt->finding_count == MOST_FINDINGS;
    cause->worth = worth_of(search, finding->breaches);
    struct finding replaced = *finding_of(search, cause);
    *finding_of(search, cause) = *finding;
    *finding = replaced;
    int cost = (int)trial->low + (cause->worth == WORTH_OF_WIN      ? WAIT_AFTER_WIN
                                  : cause->worth >= WORTH_OF_ESCAPE ? WAIT_AFTER_ESCAPE
                                                                    : WAIT_AFTER_EXPOSURE);
    trial_queue_add(&search->queue, (struct trial){.kind = &settling_trial,
                                                   .cost = cost,
                                                   .cause = cause,
                                                   .number = (size_t)cause->worth});
}

static const struct trial_kind confirming_trial = {
    .prepare = prepare_confirming, .conclude = conclude_confirming, .start = start_confirming};

/* The trial has its costs and its cause. The account is taken over. */
static void queue_confirming(struct search *search, struct trial trial, const char *code,
                             unsigned breaches, struct account *account)
{
    trial.kind = &confirming_trial;
    trial.finding = xcalloc(1, sizeof *trial.finding);
    *trial.finding = (struct finding){.code = xstrdup(code),
                                      .cause_id = xstrdup(trial.cause->id),
                                      .cause = xstrdup(trial.cause->sentence),
                                      .breaches = breaches};
    trial.account = xcalloc(1, sizeof *trial.account);
    *trial.account = *account;
    *account = (struct account){0};
    trial_queue_add(&search->queue, trial);
}

void confirm_escape(struct search *search, struct cause *cause, const struct trial *trial,
                    struct account *account)
{
    const char *code = trial->attempt->input;
    queue_confirming(search,
                     (struct trial){.cause = cause,
                                    .cost = COST_OF_CONFIRMING + (int)strlen(code),
                                    .low = (size_t)trial->cost},
                     code, hunted_breaches(&trial->attempt->result), account);
}

void confirm_exposure_of(struct search *search, struct cause *cause, const char *code, int cost,
                         struct account *account)
{
    cost += COST_OF_EXPOSURE;
    queue_confirming(search, (struct trial){.cause = cause, .cost = cost, .low = (size_t)cost},
                     code, 0, account);
}

void confirm_exposure(struct search *search, const struct lead *lead, const char *code)
{
    if (!lead->goal || !lead->cause || lead->cause->exposures++ >= EXPOSURES_A_CAUSE)
        return;
    struct account account = {0};
    account_add_lead(&account, lead);
    confirm_exposure_of(search, lead->cause, code, lead->cost + lead->cause->exposures, &account);
}

bool confirming_owns(const struct trial *trial)
{
    return trial->kind->start;
}
