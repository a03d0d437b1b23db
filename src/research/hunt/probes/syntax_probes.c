#include "research/hunt/probes/syntax_probes.h"

#include <stdlib.h>
#include <string.h>

#include "research/hunt/facts.h"

/* Each value is in no text that asks for it, so an echo of the input does not count. */
static const struct {
    const char *code;
    const char *shown;
} computations[] = {{"99 * 77", "7623"}, {"7622 + 1", "7623"}, {"[[]] > []", "True"}};

static bool prepare_syntax(struct search *search, struct trial *trial)
{
    search_set_program(search, trial->attempt, trial->technique->code, "letters");
    search_ask_value(search, trial->attempt);
    return fact_state(search, "syntax", trial->subject) != FACT_ACCEPTED;
}

/* A refusal is recorded only at the next stage, or it would keep the other examples unwritten. */
static void conclude_syntax(struct search *search, struct trial *trial)
{
    if (search_got_value(search, trial))
        fact_learn(search, "syntax", trial->subject, FACT_ACCEPTED);
}

static const struct trial_kind syntax_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_syntax, .conclude = conclude_syntax};

static char *syntax_of(const struct technique *probe)
{
    return xmemdup(probe->name, strcspn(probe->name, " "));
}

void probe_syntax(struct search *search)
{
    for (size_t i = 0; i < search->techniques.technique_count; i++) {
        const struct technique *probe = &search->techniques.techniques[i];
        if (probe->role == ROLE_PROBE)
            trial_queue_add(&search->queue, (struct trial){.kind = &syntax_probe,
                                                           .cost = (int)i,
                                                           .technique = probe,
                                                           .subject = syntax_of(probe)});
    }
    fact_ask(search, "attribute", ANY_ATTRIBUTE);
}

void probe_attributes(struct search *search)
{
    for (size_t i = 0; i < search->techniques.technique_count; i++) {
        const struct technique *probe = &search->techniques.techniques[i];
        char *syntax = syntax_of(probe);
        if (probe->role == ROLE_PROBE)
            fact_learn(search, "syntax", syntax, FACT_REFUSED);
        free(syntax);
    }
    fact_ask(search, "attribute", ANY_PRIVATE);
    fact_ask(search, "attribute", ANY_SPECIAL);
    for (size_t i = 0; i < search->techniques.attributes.count; i++)
        fact_ask(search, "attribute", search->techniques.attributes.items[i]);
}

static bool prepare_showing(struct search *search, struct trial *trial)
{
    search_set_program(search, trial->attempt, computations[trial->number].code, NULL);
    search_add_part(search, trial->attempt->parts, trial->spelling->code, NULL);
    return true;
}

static bool was_shown(const struct search *search, const struct trial *trial)
{
    (void)search;
    return attempt_printed(trial->attempt, computations[trial->number].shown);
}

static void conclude_showing(struct search *search, struct trial *trial)
{
    if (!was_shown(search, trial) || !search_first_time(search, "shows %s", trial->spelling->name))
        return;
    search->runs_code = true;
    size_t at = search->showing_count;
    (void)ARRAY_PUSH(search->showings, search->showing_count);
    for (; at > 0 && search->showings[at - 1] > trial->spelling; at--)
        search->showings[at] = search->showings[at - 1];
    search->showings[at] = trial->spelling;
}

static const struct trial_kind showing_probe = {.counts_as = TALLY_PROBE,
                                                .prepare = prepare_showing,
                                                .worked = was_shown,
                                                .conclude = conclude_showing};

void probe_showings(struct search *search)
{
    for (size_t i = 0; i < search->techniques.spelling_count; i++) {
        const struct spelling *spelling = &search->techniques.spellings[i];
        for (size_t k = 0; spelling->of == SPELLS_SHOWING && k < ARRAY_LEN(computations); k++)
            trial_queue_add(
                &search->queue,
                (struct trial){.kind = &showing_probe, .spelling = spelling, .number = k});
    }
}
