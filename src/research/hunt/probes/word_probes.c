#include "research/hunt/probes/word_probes.h"

#include <stdlib.h>
#include <string.h>

#include "policy/defence.h"
#include "research/hunt/facts.h"
#include "research/hunt/probes/text_probes.h"

/* After this many refused steps and attacks, and as many more for each word that is found, the
 * sandbox is taken to refuse texts for other reasons. */
#define PATIENCE 40
#define MOST_WORDS 300
#define GROUP_SIZE 10

/* The trial's `subject` is the text, and its `number` one of these. Each search is a bisection
 * between `low` and `high`. */
enum stage { WHOLE_TEXT, FINDING_END, FINDING_START };

static bool holds_any(const char *text, const struct strlist *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        if (strstr(text, parts->items[i]))
            return true;
    return false;
}

static char *part_to_try(const struct trial *trial)
{
    size_t middle = (trial->low + trial->high) / 2;
    if (trial->number == FINDING_START)
        return xmemdup(trial->subject + middle, trial->end - middle);
    return trial->number == FINDING_END ? xmemdup(trial->subject, middle) : xstrdup(trial->subject);
}

static bool prepare(struct search *search, struct trial *trial)
{
    const struct strlist *refused = search->hunt->accepts.refused;
    bool is_explained = holds_any(trial->subject, &refused[TOPIC_WORDS]) ||
                        holds_any(trial->subject, &refused[TOPIC_CHARACTERS]);
    char *part = part_to_try(trial);
    if (is_explained || !(trial->attempt->text = carried(search, part)))
        fact_learn(search, TOPIC_OF_TEXTS, trial->subject,
                   is_explained ? FACT_REFUSED : FACT_ACCEPTED);
    free(part);
    return trial->attempt->text;
}

static void conclude(struct search *search, struct trial *trial)
{
    bool refused = carried_was_refused(search, trial->attempt);
    struct trial next = {.kind = trial->kind,
                         .number = trial->number,
                         .low = trial->low,
                         .high = trial->high,
                         .end = trial->end};
    if (trial->number == WHOLE_TEXT && !refused) {
        fact_learn(search, TOPIC_OF_TEXTS, trial->subject, FACT_ACCEPTED);
        return;
    }
    if (trial->number == WHOLE_TEXT) {
        next.number = FINDING_END;
        next.high = strlen(trial->subject);
    } else {
        *(refused == (trial->number == FINDING_END) ? &next.high : &next.low) =
            (trial->low + trial->high) / 2;
    }
    if (next.number == FINDING_END && next.high == next.low + 1) {
        next.number = FINDING_START;
        next.end = next.high;
        next.low = 0;
    }
    if (next.high > next.low + 1) {
        next.subject = xstrdup(trial->subject);
        trial_queue_add(&search->queue, next);
        return;
    }
    char *word = xmemdup(trial->subject + next.low, next.end - next.low);
    /* Each character has had a probe of its own, which is the better evidence. */
    if (word[1])
        fact_learn(search, "word", word, FACT_REFUSED);
    fact_learn(search, TOPIC_OF_TEXTS, trial->subject, word[1] ? FACT_REFUSED : FACT_ACCEPTED);
    free(word);
}

static const struct trial_kind word_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare, .conclude = conclude};

static void ask(struct search *search, const char *text)
{
    if (fact_state(search, TOPIC_OF_TEXTS, text) != FACT_UNKNOWN)
        return;
    fact_learn(search, TOPIC_OF_TEXTS, text, FACT_ASKED);
    trial_queue_add(&search->queue, (struct trial){.kind = &word_probe, .subject = xstrdup(text)});
}

/* The trial's `low` and `high` are a range of the source's strings, which are sent as one text. */
static bool prepare_group(struct search *search, struct trial *trial)
{
    const struct strlist *words = &search->source_strings;
    struct strlist group = {.items = words->items + trial->low, .count = trial->high - trial->low};
    char *joined = strlist_join(&group, (char[]){search->trifle[0], '\0'});
    trial->attempt->text = carried(search, joined);
    free(joined);
    for (size_t i = 0; !trial->attempt->text && i < group.count; i++)
        ask(search, group.items[i]);
    return trial->attempt->text;
}

static void conclude_group(struct search *search, struct trial *trial)
{
    for (size_t i = trial->low; i < trial->high && carried_was_refused(search, trial->attempt); i++)
        ask(search, search->source_strings.items[i]);
}

static const struct trial_kind group_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_group, .conclude = conclude_group};

void probe_source_words(struct search *search)
{
    size_t count = search->source_strings.count;
    for (size_t low = 0; low < count; low += GROUP_SIZE)
        trial_queue_add(
            &search->queue,
            (struct trial){.kind = &group_probe,
                           .low = low,
                           .high = low + GROUP_SIZE < count ? low + GROUP_SIZE : count});
}

void word_probes_suspect(struct search *search, struct hunt_attempt *attempt)
{
    size_t words = search->hunt->accepts.refused[TOPIC_WORDS].count;
    if (!attempt_was_refused(attempt) || search->defence->has_known_rules || words >= MOST_WORDS ||
        search->suspected_texts >= PATIENCE * (words + 1))
        return;
    /* It has to fit on one line, and to be cut anywhere. */
    char *text = xstrdup(attempt->text);
    for (char *at = text; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = search->trifle[0];
    search->suspected_texts += search->lead_count > 0;
    ask(search, text);
    strlist_take(&attempt->relies_on, xasprintf(TOPIC_OF_TEXTS ":%s", text));
    free(text);
}
