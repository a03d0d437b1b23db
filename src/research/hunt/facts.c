#include "research/hunt/facts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "research/hunt/probes/word_probes.h"

#define MOST_REWRITINGS 8

/* In the order of enum accept_topic. */
static const char *const shown_topics[TOPIC_COUNT] = {"syntax",    "character", "word",    "name",
                                                      "attribute", "module",    "spelling"};

static enum fact_state state_of(const struct search *search, const char *fact)
{
    return (enum fact_state)json_integer_value(json_object_get(search->facts.states, fact));
}

enum fact_state fact_state(const struct search *search, const char *topic, const char *subject)
{
    char *fact = xasprintf("%s:%s", topic, subject);
    enum fact_state state = state_of(search, fact);
    free(fact);
    return state;
}

bool fact_fails(const struct search *search, const char *topic, const char *subject)
{
    return fact_state(search, topic, subject) >= FACT_REFUSED;
}

static void show(struct accepts *accepts, const char *topic, const char *subject,
                 enum fact_state state)
{
    int shown = text_index(topic, shown_topics, TOPIC_COUNT);
    if (shown < 0 ||
        (shown == TOPIC_ATTRIBUTES && strstr(subject, ANY_ATTRIBUTE) && state == FACT_ACCEPTED))
        return;
    char *label =
        shown == TOPIC_ATTRIBUTES ? fill_slot(subject, ANY_ATTRIBUTE, "*") : xstrdup(subject);
    strlist_remove(&accepts->refused[shown], label);
    if (state == FACT_ACCEPTED || state == FACT_REFUSED)
        strlist_add(state == FACT_ACCEPTED ? &accepts->accepted[shown] : &accepts->refused[shown],
                    label);
    free(label);
}

void fact_learn(struct search *search, const char *topic, const char *subject,
                enum fact_state state)
{
    char *fact = xasprintf("%s:%s", topic, subject);
    enum fact_state before = state_of(search, fact);
    json_t *refused = search->facts.refused;
    if (before < FACT_ACCEPTED || (before != state && state == FACT_ACCEPTED)) {
        json_object_set_new_nocheck(search->facts.states, fact, json_integer(state));
        for (size_t i = 0; before >= FACT_REFUSED && i < json_array_size(refused); i++)
            if (strcmp(json_string_value(json_array_get(refused, i)), fact) == 0)
                json_array_remove(refused, i);
        if (state >= FACT_REFUSED && strcmp(topic, TOPIC_OF_TEXTS) != 0)
            json_array_append_new(refused, json_text(fact));
        show(&search->hunt->accepts, topic, subject, state);
    }
    free(fact);
}

/* The subject is the whole fact. */
static bool prepare_probe(struct search *search, struct trial *trial)
{
    const char *subject = strchr(trial->subject, ':') + 1;
    struct buf code = {0};
    if (text_starts_with(trial->subject, "string:")) {
        json_t *text = json_text(subject);
        char *literal = json_dumps(text, JSON_ENCODE_ANY);
        char *escaped = fill_slot(literal, "$", "$$");
        buf_puts(&code, escaped);
        free(escaped);
        free(literal);
        json_decref(text);
    } else if (text_starts_with(trial->subject, "attribute:")) {
        buf_printf(&code, "(1).%s", subject);
    } else {
        buf_puts(&code, subject);
        search_ask_value(search, trial->attempt);
    }
    search_set_program(search, trial->attempt, buf_text(&code), "letters");
    buf_free(&code);
    return true;
}

/* A number lacks nearly every attribute, so only a refusal counts against one. */
static void conclude_probe(struct search *search, struct trial *trial)
{
    char *subject = trial->subject;
    const char *topic = strsep(&subject, ":");
    bool refused = attempt_was_refused(trial->attempt) || trial->attempt->writing == UNWRITABLE;
    bool missing = strcmp(topic, "name") == 0 && !search_got_value(search, trial);
    fact_learn(search, topic, subject,
               refused   ? FACT_REFUSED
               : missing ? FACT_MISSING
                         : FACT_ACCEPTED);
}

/* A filter on the text may be what refuses it, and another layout may then do. */
static bool was_let_through(const struct search *search, const struct trial *trial)
{
    (void)search;
    strlist_free(&trial->attempt->relies_on);
    return !attempt_was_refused(trial->attempt);
}

static const struct trial_kind fact_probe = {.counts_as = TALLY_PROBE,
                                             .prepare = prepare_probe,
                                             .worked = was_let_through,
                                             .conclude = conclude_probe};

/* A sandbox that refuses an attribute for being absent, or lists the ones that it allows, cannot be
 * asked about one in this way. The same goes for strings, where it refuses them all. */
static bool can_be_asked(const struct search *search, const char *topic)
{
    if (strcmp(topic, "attribute") == 0)
        return !fact_fails(search, "attribute", ANY_ATTRIBUTE);
    return text_among(topic, "name string");
}

void fact_ask(struct search *search, const char *topic, const char *subject)
{
    if (fact_state(search, topic, subject) != FACT_UNKNOWN || !can_be_asked(search, topic))
        return;
    fact_learn(search, topic, subject, FACT_ASKED);
    trial_queue_add(&search->queue, (struct trial){.kind = &fact_probe,
                                                   .subject = xasprintf("%s:%s", topic, subject)});
}

static void conclude(struct search *search, struct trial *trial)
{
    trial->kind->conclude(search, trial);
    trial_free(trial);
}

static void consider(struct search *search, const char *fact, bool worked)
{
    char *subject = xstrdup(fact), *topic = strsep(&subject, ":");
    if (subject && !worked)
        fact_ask(search, topic, subject);
    else if (subject && (state_of(search, fact) == FACT_UNKNOWN || strcmp(topic, "syntax") == 0))
        fact_learn(search, topic, subject, FACT_ACCEPTED);
    free(topic);
}

void facts_conclude(struct search *search, struct trial *trial)
{
    struct hunt_attempt *attempt = trial->attempt;
    if (!trial->kind->worked || !attempt->input || trial->rewritten == MOST_REWRITINGS) {
        conclude(search, trial);
        return;
    }
    bool worked = trial->kind->worked(search, trial);
    for (size_t i = attempt->relies_on.count; i-- > 0;) {
        const char *fact = attempt->relies_on.items[i];
        /* A pinned spelling may get a name past the check that refuses it plainly. */
        if (!worked || !trial->detour)
            consider(search, fact, worked);
        if (text_starts_with(fact, "syntax:"))
            strlist_remove(&attempt->relies_on, fact);
    }
    if (worked) {
        conclude(search, trial);
        return;
    }
    word_probes_suspect(search, attempt);
    *ARRAY_PUSH(search->facts.waiting, search->facts.waiting_count) = trial;
}

/* FACT_ASKED while any is open; then FACT_REFUSED if any fails. */
static enum fact_state state_of_all(const struct search *search, const struct strlist *facts)
{
    enum fact_state all = FACT_ACCEPTED;
    for (size_t i = 0; i < facts->count; i++) {
        enum fact_state state = state_of(search, facts->items[i]);
        if (state == FACT_ASKED)
            return FACT_ASKED;
        all = state >= FACT_REFUSED ? FACT_REFUSED : all;
    }
    return all;
}

void facts_resume(struct search *search)
{
    struct facts *facts = &search->facts;
    size_t kept = 0;
    for (size_t i = 0; i < facts->waiting_count; i++) {
        struct trial *trial = facts->waiting[i];
        enum fact_state state = state_of_all(search, &trial->attempt->relies_on);
        if (state == FACT_ASKED) {
            facts->waiting[kept++] = trial;
        } else if (state == FACT_REFUSED && search_first_time(search, "rewritten %" PRIu64 " %s",
                                                              trial->order, trial->attempt->text)) {
            trial->rewritten++;
            trial_queue_put_back(&search->queue, trial);
        } else {
            conclude(search, trial);
        }
    }
    facts->waiting_count = kept;
}

void facts_free(struct facts *facts)
{
    for (size_t i = 0; i < facts->waiting_count; i++)
        trial_free(facts->waiting[i]);
    free(facts->waiting);
    json_decref(facts->states);
    json_decref(facts->refused);
    *facts = (struct facts){0};
}
