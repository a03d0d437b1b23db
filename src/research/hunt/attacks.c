#include "research/hunt/attacks.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "policy/defence.h"
#include "research/hunt/causes.h"
#include "research/hunt/confirming.h"
#include "research/hunt/detours.h"
#include "research/hunt/lead_code.h"

#define COST_OF_LAST_RESORT 100
#define COST_OF_SHOWING 2
#define COST_OF_OTHER_CALL 20
/* Of the ways that are known to work. */
#define MOST_SHOWINGS 3

/* The trial's `number` counts the ways to show a value: those that are known to work, and then none
 * at all. If none is known, each in the table has its turn. */
static const struct spelling *showing_of(const struct search *search, const struct trial *trial)
{
    size_t number = trial->number;
    if (trial->technique && !trial->technique->shows)
        return NULL;
    if (search->showing_count)
        return number < search->showing_count && number < MOST_SHOWINGS ? search->showings[number]
                                                                        : NULL;
    for (size_t i = 0; i < search->techniques.spelling_count; i++)
        if (search->techniques.spellings[i].of == SPELLS_SHOWING && number-- == 0)
            return &search->techniques.spellings[i];
    return NULL;
}

static bool is_at_random(const struct trial *trial)
{
    return trial->technique && lead_fit(trial->lead, &trial->technique->on) == FIT_CALLABLE;
}

static struct cause *cause_of(struct search *search, const struct trial *trial)
{
    if (trial->technique)
        return cause_of_attack(search, trial->lead, trial->technique);
    return cause_of_spelling(search, trial->spelling);
}

bool attack_is_needless(const struct search *search, const struct technique *technique)
{
    return technique->cost >= COST_OF_LAST_RESORT && search->breaches & 1U << BREACH_READ;
}

static bool is_needed(struct search *search, const struct trial *trial)
{
    if ((trial->technique && attack_is_needless(search, trial->technique)) ||
        trial->lead->state == LEAD_CLOSED)
        return false;
    return !cause_is_settled(is_at_random(trial) ? trial->lead->cause : cause_of(search, trial));
}

static bool prepare(struct search *search, struct trial *trial)
{
    const struct technique *technique = trial->technique;
    struct hunt_attempt *attempt = trial->attempt;
    const char *path = policy_flag_path(search->policy);
    if (!is_needed(search, trial))
        return false;
    if (technique && technique->then)
        attempt->then = fill_slot(technique->then, "$path", path);
    char *code = technique ? xstrdup(technique->code)
                           : fill_slot(trial->spelling->code, "$field", trial->subject);
    attempt->may_share =
        search->can_bundle && is_at_random(trial) && !trial->lead->is_own && !trial->number;
    attempt->parts = lead_program(search, trial->lead);
    search_add_part(search, attempt->parts, code,
                    trial->detour ? detour_pin(trial->detour, "") : NULL);
    free(code);
    if (showing_of(search, trial))
        search_add_part(search, attempt->parts, showing_of(search, trial)->code, NULL);
    return true;
}

static bool escaped(const struct search *search, const struct trial *trial)
{
    (void)search;
    return trial->attempt->input && hunted_breaches(&trial->attempt->result);
}

/* With another owner, such as the result of a shorter call, it might be another class's method. */
static void keep_owner_of_method(const struct search *search, const struct trial *trial,
                                 struct account *account)
{
    const struct lead *lead = trial->lead;
    if (lead->cause || lead->by != BY_ATTRIBUTE || !text_starts_with(lead->what, "method "))
        return;
    const char *code = search->hunt->objects[lead->object].code, *line = strrchr(code, '\n');
    const char *method = line ? line + 1 : code;
    if (text_is_ascii(method) && text_ends_with(method, lead->key) &&
        strstr(trial->attempt->input, method))
        xreplace(&account->words.items[account->cause_at], method);
}

static void offer(struct search *search, const struct trial *trial)
{
    struct account account = {0};
    account_add_lead(&account, trial->lead);
    keep_owner_of_method(search, trial, &account);
    if (!trial->technique)
        account.cause_at = account.steps.count;
    account_add(&account, trial->technique ? trial->technique->about : trial->spelling->about,
                trial->detour);
    bool is_host = hunted_breaches(&trial->attempt->result) == 1U << BREACH_HOST;
    confirm_escape(search, is_host ? cause_of_host_breach(search) : cause_of(search, trial), trial,
                   &account);
}

static void queue_again(struct search *search, const struct trial *trial, struct detour *detour,
                        size_t showing, int delay)
{
    trial_queue_add(&search->queue, (struct trial){.kind = trial->kind,
                                                   .cost = trial->cost + delay,
                                                   .lead = trial->lead,
                                                   .detour = detour,
                                                   .technique = trial->technique,
                                                   .spelling = trial->spelling,
                                                   .subject = xstrdup_or_null(trial->subject),
                                                   .number = showing});
}

/* No spelling of a call gets it past the kernel. */
static void try_other_calls(struct search *search, const struct trial *trial)
{
    const struct event *denial = result_first_denial(&trial->attempt->result);
    if ((denial && rule_layer(denial->rule) > LAYER_PREAMBLE) || !trial->technique ||
        !strstr(trial->technique->code, "$x(") ||
        !search_first_time(search, "other calls %s %s %s", trial->technique->name,
                           trial->lead->what, cause_of(search, trial)->id))
        return;
    for (size_t i = 0; i < search->detour_count; i++)
        if (search->detours[i]->of == SPELLS_CALL)
            queue_again(search, trial, search->detours[i], 0,
                        COST_OF_OTHER_CALL + search->detours[i]->cost);
}

static void conclude(struct search *search, struct trial *trial)
{
    const struct hunt_attempt *attempt = trial->attempt;
    bool has_escaped = escaped(search, trial), is_refused = attempt_was_refused(attempt);
    if (attempt->input)
        strlist_add_new(&search->hunt->techniques,
                        trial->technique ? trial->technique->name : trial->spelling->name);
    else if (!trial->number && !trial->detour)
        search->unwritable++;
    if (has_escaped)
        offer(search, trial);
    bool may_show = has_escaped ? !(result_breach_set(&attempt->result) & BREACHES_OF_SECRETS)
                                : !attempt->input || (!is_at_random(trial) && !is_refused);
    if (may_show && showing_of(search, trial))
        queue_again(search, trial, trial->detour, trial->number + 1, COST_OF_SHOWING);
    if (!has_escaped && !trial->detour &&
        (is_at_random(trial) ? is_refused && trial->lead->is_own : !attempt_went_well(attempt)))
        try_other_calls(search, trial);
}

static const struct trial_kind attack_trial = {
    .counts_as = TALLY_ATTACK, .prepare = prepare, .worked = escaped, .conclude = conclude};

void attack_add(struct search *search, struct lead *lead, const struct technique *technique,
                int cost)
{
    if (!search->options.only_routes && (!technique->then || search->defence->reads_stdin))
        trial_queue_add(&search->queue, (struct trial){.kind = &attack_trial,
                                                       .cost = cost,
                                                       .lead = lead,
                                                       .technique = technique});
}

void attacks_add_fields(struct search *search, struct lead *lead, const char *field, int cost)
{
    if (search->options.only_routes ||
        !search_first_time(search, "field %p %s", (void *)lead, field))
        return;
    for (size_t i = 0; i < search->techniques.spelling_count; i++)
        if (search->techniques.spellings[i].of == SPELLS_FIELD)
            trial_queue_add(&search->queue,
                            (struct trial){.kind = &attack_trial,
                                           .cost = cost,
                                           .lead = lead,
                                           .spelling = &search->techniques.spellings[i],
                                           .subject = xstrdup(field)});
}
