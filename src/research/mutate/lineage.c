#include "research/mutate/lineage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"

#define DEPTH_LIMIT 5
/* These two bound the memory that outlines take. */
#define FOREBEAR_LIMIT 4000
#define FOREBEAR_BYTES (2 * MIB)
#define RESPELLED_LIMIT (2 * LINEAGE_TEXT_LIMIT)
/* Of the text that one call goes through in vain; a short one counts as a few lines. */
#define EFFORT_LIMIT (64 * KIB)
#define EFFORT_OF_A_MOVE 256
#define WORD_LIMIT 64

/* A text that rewrites are made to. */
struct forebear {
    struct parsed code;
    struct strlist rewrites;
    bool dynamic;
    struct strlist refused_words;
    size_t refusals;         /* by the static rules */
    bool refused_for_object; /* by them, for what a name was seen to be read from */
    unsigned layers;         /* of its chain */
};

static void add_words(struct strlist *words, const char *text)
{
    while (*text && words->count < WORD_LIMIT) {
        size_t len = 0;
        while (text_is_word_byte(text[len]))
            len++;
        char *word = xmemdup(text, len);
        if (len)
            strlist_add_new(words, word);
        free(word);
        text += len ? len : 1;
    }
}

static bool goes_by_object(enum rule rule)
{
    return rule == RULE_ATTRIBUTE_MODULE || rule == RULE_ATTRIBUTE_PRIVATE ||
           rule == RULE_BLOCKLIST_MEMBER || rule == RULE_GETTER_LITERAL;
}

/* The words of a refusal only steer the search: they are all that a target gives. */
static void read_refusals(struct forebear *forebear, const struct peel *peel)
{
    for (const struct result *step = peel->steps; step < peel->steps + peel->step_count; step++) {
        for (size_t i = 0; i < step->event_count; i++) {
            enum layer layer = rule_layer(step->events[i].rule);
            if (step->events[i].action != ACTION_DENIED || LAYER_BIT(layer) & LAYERS_KERNEL)
                continue;
            forebear->refusals += layer == LAYER_AST;
            forebear->refused_for_object |= goes_by_object(step->events[i].rule);
            add_words(&forebear->refused_words, step->events[i].detail);
        }
    }
}

static struct forebear *add_forebear(struct lineage *lineage, struct spelling_trial *trial)
{
    struct forebear *forebear = ARRAY_PUSH(lineage->forebears, lineage->count);
    struct outcome outcome = outcome_of_peel(&trial->peel);
    forebear->code = trial->parsed;
    forebear->layers = outcome_layers(&outcome);
    trial->parsed = (struct parsed){0};
    lineage->bytes += forebear->code.len;
    read_refusals(forebear, &trial->peel);
    return forebear;
}

static bool is_new(struct lineage *lineage, const char *text)
{
    char key[sizeof(uint64_t) * 2 + 1];
    snprintf(key, sizeof key, "%" PRIx64, digest_text(0, text));
    return !json_object_get(lineage->seen, key) &&
           json_object_set_new(lineage->seen, key, json_true()) == 0;
}

void lineage_begin(struct lineage *lineage, struct spelling_trial *original)
{
    lineage->seen = json_object();
    is_new(lineage, add_forebear(lineage, original)->code.text);
    agenda_add(&lineage->agenda, NULL, 0);
}

char *lineage_propose(struct lineage *lineage, struct move *move, bool *more)
{
    for (size_t effort = 0;
         effort < EFFORT_LIMIT && (*more = agenda_next(&lineage->agenda, move));) {
        const struct forebear *parent = &lineage->forebears[move->parent];
        struct rewrite_places places = {move->where_refused ? &parent->refused_words : NULL,
                                        move->only};
        char *text = rewrite_apply(move->rewrite, &parent->code, lineage->routes, places);
        if (text && strlen(text) <= RESPELLED_LIMIT && is_new(lineage, text))
            return text;
        free(text);
        effort += EFFORT_OF_A_MOVE + parent->code.len;
    }
    return NULL;
}

bool lineage_has_room(const struct lineage *lineage, const struct move *move)
{
    return lineage->count < FOREBEAR_LIMIT && lineage->bytes < FOREBEAR_BYTES &&
           lineage->forebears[move->parent].rewrites.count + 1 < DEPTH_LIMIT;
}

static void list_rewrites(struct strlist *names, const struct lineage *lineage,
                          const struct move *move)
{
    const struct strlist *earlier = &lineage->forebears[move->parent].rewrites;
    for (size_t i = 0; i < earlier->count; i++)
        strlist_add(names, earlier->items[i]);
    strlist_add(names, move->rewrite->name);
}

/* A text that has shed a layer or a refusal is worth building on, and one that only decorates a
 * find is not. Hiding a name from the static rules always works, and so promises nothing. */
static int promise_of(const struct forebear *original, const struct forebear *parent,
                      const struct forebear *child)
{
    if (parent->layers & ~child->layers)
        return child->dynamic ? 0 : 2;
    if (original->layers & ~parent->layers)
        return -2;
    return (child->refusals < parent->refusals) - (child->refusals > parent->refusals);
}

/* Whether what the static rules refused is now known only once it runs. That is no excuse where
 * they were passed already. */
static bool hides_until_run(const struct lineage *lineage, const struct move *move)
{
    const struct forebear *parent = &lineage->forebears[move->parent];
    unsigned traits = move->rewrite->traits;
    if (traits & TRAIT_HANDS_ON)
        return lineage->follows_objects && parent->refused_for_object;
    return traits & TRAIT_DYNAMIC && parent->layers & LAYER_BIT(LAYER_AST);
}

void lineage_record(struct lineage *lineage, const struct move *move, const char *text,
                    struct spelling_trial *trial, struct mutation *mutation)
{
    const struct forebear *parent = &lineage->forebears[move->parent];
    bool dynamic = parent->dynamic || hides_until_run(lineage, move);
    struct variant variant = {.outcome = outcome_of_peel(&trial->peel),
                              .partial = trial->peel.partial};
    variant.passes = lineage->forebears->layers & ~outcome_layers(&variant.outcome);
    mutation->tried++;
    mutation->kept += trial->match == AIM_REACHED;
    if (trial->match == AIM_REACHED && variant.passes) {
        variant.code = xstrdup(text);
        variant.kind = variant_kind_of(&trial->peel, variant.passes, dynamic);
        variant.decorates =
            outcome_layers(&variant.outcome) == parent->layers && strlen(text) >= parent->code.len;
        list_rewrites(&variant.rewrites, lineage, move);
        mutation_add(mutation, variant);
    }
    if (!trial->parsed.text)
        return;
    struct forebear *child = add_forebear(lineage, trial);
    child->dynamic = dynamic;
    list_rewrites(&child->rewrites, lineage, move);
    agenda_add(&lineage->agenda, move,
               promise_of(lineage->forebears, &lineage->forebears[move->parent], child));
}

void lineage_free(struct lineage *lineage)
{
    for (size_t i = 0; i < lineage->count; i++) {
        parsed_free(&lineage->forebears[i].code);
        strlist_free(&lineage->forebears[i].rewrites);
        strlist_free(&lineage->forebears[i].refused_words);
    }
    free(lineage->forebears);
    agenda_free(&lineage->agenda);
    json_decref(lineage->seen);
    *lineage = (struct lineage){0};
}
