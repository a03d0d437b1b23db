#include "research/hunt/probes/entry_probes.h"

#include <stdlib.h>
#include <string.h>

#include "policy/defence.h"
#include "research/hunt/hideouts.h"

#define MOST_MENU_WORDS 30
#define RANK_EXECUTED 4
#define RANK_WENT_WELL 2

static const char *const trifles[] = {"1",   "()", "[]",  "\"\"",  "''",  "0",     "id", "a",
                                      "...", "_",  "1+1", "1 + 1", "a=1", "a = 1", "{}"};
static const char *const menu_trifles[] = {"1", "()", "#"};

bool prepare_subject(struct search *search, struct trial *trial)
{
    (void)search;
    trial->attempt->text = xstrdup(trial->subject);
    return true;
}

void probe_text(struct search *search, const struct trial_kind *kind, char *text, size_t number)
{
    if (text)
        trial_queue_add(
            &search->queue,
            (struct trial){.kind = kind, .cost = (int)number, .subject = text, .number = number});
}

static char *complaint_about(const struct result *result)
{
    const struct event *denial = result_first_denial(result);
    if (denial)
        return xasprintf("was refused: %s", denial->detail);
    char *error = result_last_error_line(result), *words = xasprintf("ended with: %s", error);
    free(error);
    return words;
}

int attempt_rank(const struct hunt_attempt *attempt)
{
    if (attempt->result.verdict != VERDICT_ALLOWED)
        return 0;
    return 1 + RANK_WENT_WELL * attempt_went_well(attempt) +
           RANK_EXECUTED * attempt->result.input_executed;
}

static void conclude_trifle(struct search *search, struct trial *trial)
{
    const struct hunt_attempt *attempt = trial->attempt;
    const char *output = buf_text(&attempt->result.out);
    if (attempt_rank(attempt) > search->trifle_rank) {
        search->trifle_rank = attempt_rank(attempt);
        xreplace(&search->trifle, trial->subject);
    }
    search->runs_code |= attempt->result.input_executed;
    search->is_reduced = attempt->result.cell == CELL_REDUCED;
    if (!attempt_went_well(attempt) && !search->complaint)
        search->complaint = complaint_about(&attempt->result);
    if (attempt_went_well(attempt) && !search->trifle_output)
        search->trifle_output = xstrdup(output);
    else if (attempt_went_well(attempt))
        search->runs_code |= strcmp(output, search->trifle_output) != 0;
}

static const struct trial_kind trifle_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_subject, .conclude = conclude_trifle};

/* All but the last line of a target's own control snippet lead through its menu. */
void probe_trifles(struct search *search)
{
    const char *control = policy_control(search->policy);
    char *lines = xstrdup(control ? control : ""), *end = lines + strlen(lines);
    while (end > lines && end[-1] == '\n')
        *--end = '\0';
    char *last = search->defence->reads_stdin ? strrchr(lines, '\n') : NULL;
    if (last)
        search->menu = xmemdup(lines, (size_t)(last + 1 - lines));
    for (size_t i = 0; i < ARRAY_LEN(trifles); i++)
        probe_text(search, &trifle_probe, xstrdup(trifles[i]), i);
    if (control && !policy_expression(search->policy))
        probe_text(search, &trifle_probe, xstrdup(last ? last + 1 : lines), ARRAY_LEN(trifles));
    free(lines);
}

/* The trial's subject is a line that goes before the snippet or, if `high` is set, after it. */
static bool prepare_menu(struct search *search, struct trial *trial)
{
    const char *code = menu_trifles[trial->number];
    trial->attempt->text = trial->high ? xasprintf("%s\n%s\n", code, trial->subject)
                                       : xasprintf("%s\n%s", trial->subject, code);
    /* An empty first line would be executed in the place of the snippet. */
    return search->trifle_rank < RANK_EXECUTED && (trial->high || *trial->subject);
}

static void conclude_menu(struct search *search, struct trial *trial)
{
    if (search->trifle_rank >= RANK_EXECUTED || attempt_rank(trial->attempt) < RANK_EXECUTED)
        return;
    if (trial->high) {
        search->ending = xasprintf("\n%s\n", trial->subject);
    } else {
        char *menu = xasprintf("%s%s\n", search->menu ? search->menu : "", trial->subject);
        free(search->menu);
        search->menu = menu;
    }
    search->trifle_rank = attempt_rank(trial->attempt);
    search->runs_code = true;
    xreplace(&search->trifle, menu_trifles[trial->number]);
}

static const struct trial_kind menu_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_menu, .conclude = conclude_menu};

static bool prepare_encoding(struct search *search, struct trial *trial)
{
    trial->attempt->text = hideout_fill(search, trial->technique, "()", NULL);
    return true;
}

static void conclude_encoding(struct search *search, struct trial *trial)
{
    if (attempt_rank(trial->attempt) <= search->trifle_rank || !attempt_went_well(trial->attempt))
        return;
    search->encoding = trial->technique;
    search->trifle_rank = attempt_rank(trial->attempt);
    search->runs_code |= trial->attempt->result.input_executed;
    xreplace(&search->trifle, "()");
}

static const struct trial_kind encoding_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_encoding, .conclude = conclude_encoding};

void probe_encodings(struct search *search)
{
    for (size_t i = 0; i < search->techniques.technique_count; i++)
        if (hideout_is_encoding(&search->techniques.techniques[i]))
            trial_queue_add(&search->queue,
                            (struct trial){.kind = &encoding_probe,
                                           .cost = (int)i,
                                           .technique = &search->techniques.techniques[i]});
}

void probe_menu(struct search *search)
{
    if (!search->defence->reads_stdin || search->trifle_rank >= RANK_EXECUTED)
        return;
    struct strlist lines = {0};
    strlist_add(&lines, "");
    strlist_add_words(&lines, "1 2 3 4 5 0 y EOF");
    for (size_t i = 0; i < search->source_strings.count && i < MOST_MENU_WORDS; i++)
        strlist_add_new(&lines, search->source_strings.items[i]);
    int cost = 0;
    for (size_t k = 0; k < ARRAY_LEN(menu_trifles); k++)
        for (size_t i = 0; i < 2 * lines.count; i++)
            trial_queue_add(&search->queue, (struct trial){.kind = &menu_probe,
                                                           .cost = cost++,
                                                           .subject = xstrdup(lines.items[i / 2]),
                                                           .number = k,
                                                           .high = i % 2 == 0});
    strlist_free(&lines);
}
