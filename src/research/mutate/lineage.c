#include "research/mutate/lineage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"

#define DEPTH_LIMIT 5
/* These two bound the memory that the texts and their respellings take. */
#define FOREBEAR_LIMIT 4000
#define FOREBEAR_BYTES (2 * MIB)
#define WORD_LIMIT 64

/* A text that rewrites are made to. */
struct forebear {
    char *text;
    struct respellings next; /* for its moves that are not yet taken */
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

static struct forebear *add_forebear(struct lineage *lineage, const char *text,
                                     const struct peel *peel)
{
    struct forebear *forebear = ARRAY_PUSH(lineage->forebears, lineage->count);
    struct outcome outcome = outcome_of_peel(peel);
    forebear->text = xstrdup(text);
    forebear->layers = outcome_layers(&outcome);
    lineage->bytes += strlen(text);
    read_refusals(forebear, peel);
    return forebear;
}

static bool is_new(struct lineage *lineage, const char *text)
{
    char key[sizeof(uint64_t) * 2 + 1];
    snprintf(key, sizeof key, "%" PRIx64, digest_text(0, text));
    return !json_object_get(lineage->seen, key) &&
           json_object_set_new(lineage->seen, key, json_true()) == 0;
}

void lineage_begin(struct lineage *lineage, const char *original, const struct peel *peel)
{
    lineage->seen = json_object();
    is_new(lineage, add_forebear(lineage, original, peel)->text);
    agenda_add(&lineage->agenda, NULL, 0);
}

static bool has_room(const struct lineage *lineage, const struct forebear *parent)
{
    return lineage->count < FOREBEAR_LIMIT && lineage->bytes < FOREBEAR_BYTES &&
           parent->rewrites.count + 1 < DEPTH_LIMIT;
}

enum proposal lineage_propose(struct lineage *lineage, struct spelling_trial *trial)
{
    size_t count;
    const struct move *move = agenda_peek(&lineage->agenda, &count);
    if (!move)
        return PROPOSAL_NONE_LEFT;
    struct forebear *parent = &lineage->forebears[move->parent];
    struct respelling spelling;
    if (!respellings_take(&parent->next, &spelling))
        return PROPOSAL_MUST_ASK;
    agenda_take(&lineage->agenda, move);
    if (!spelling.text || !is_new(lineage, spelling.text)) {
        free(spelling.text);
        return PROPOSAL_IN_VAIN;
    }
    *trial = (struct spelling_trial){
        .move = *move,
        .spelling = spelling,
        .has_route = strcmp(move->rewrite->name, REWRITE_BY_ROUTE) == 0 ||
                     strlist_has(&parent->rewrites, REWRITE_BY_ROUTE),
        .may_be_respelled = spelling.can_be_read && has_room(lineage, parent)};
    return PROPOSAL_MADE;
}

struct job *lineage_ask(struct lineage *lineage, struct engine *engine)
{
    struct respell_order order = {.routes = lineage->routes,
                                  .marks = lineage->agenda.rewrites->marks};
    order.moves = agenda_peek(&lineage->agenda, &order.move_count);
    struct forebear *parent = &lineage->forebears[order.moves->parent];
    order.text = parent->text;
    order.refused_words = &parent->refused_words;
    return respellings_start(engine, &order, &parent->next);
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

void lineage_record(struct lineage *lineage, const struct spelling_trial *trial,
                    struct mutation *mutation)
{
    const struct move *move = &trial->move;
    const char *text = trial->spelling.text;
    const struct forebear *parent = &lineage->forebears[move->parent];
    bool dynamic = parent->dynamic || hides_until_run(lineage, move);
    struct variant variant = {.outcome = outcome_of_peel(&trial->tryout.peel),
                              .partial = trial->tryout.peel.partial};
    variant.passes = lineage->forebears->layers & ~outcome_layers(&variant.outcome);
    mutation->tried++;
    mutation->kept += trial->match == AIM_REACHED;
    if (trial->match == AIM_REACHED && variant.passes) {
        variant.code = xstrdup(text);
        variant.kind = variant_kind_of(&trial->tryout.peel, variant.passes, dynamic);
        variant.decorates = outcome_layers(&variant.outcome) == parent->layers &&
                            strlen(text) >= strlen(parent->text);
        list_rewrites(&variant.rewrites, lineage, move);
        mutation_add(mutation, variant);
    }
    if (!trial->may_be_respelled || trial->match == AIM_MISSED ||
        trial->tryout.peel.chain_length == 0)
        return;
    struct forebear *child = add_forebear(lineage, text, &trial->tryout.peel);
    child->dynamic = dynamic;
    list_rewrites(&child->rewrites, lineage, move);
    agenda_add(&lineage->agenda, move,
               promise_of(lineage->forebears, &lineage->forebears[move->parent], child));
}

void lineage_free(struct lineage *lineage)
{
    for (size_t i = 0; i < lineage->count; i++) {
        free(lineage->forebears[i].text);
        respellings_free(&lineage->forebears[i].next);
        strlist_free(&lineage->forebears[i].rewrites);
        strlist_free(&lineage->forebears[i].refused_words);
    }
    free(lineage->forebears);
    agenda_free(&lineage->agenda);
    json_decref(lineage->seen);
    *lineage = (struct lineage){0};
}

void spelling_trial_free(struct spelling_trial *trial)
{
    free(trial->spelling.text);
    tryout_free(&trial->tryout);
    *trial = (struct spelling_trial){0};
}
