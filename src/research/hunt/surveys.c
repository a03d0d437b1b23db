#include "research/hunt/surveys.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "protocol/exploration.h"
#include "research/hunt/causes.h"
#include "research/hunt/detours.h"
#include "research/hunt/facts.h"
#include "research/hunt/lead_code.h"
#include "research/hunt/probes/guard_probes.h"

#define DEPTH 8
#define OBJECTS 3000
/* A survey that met that limit and has nothing new is made once more, this many times as wide. */
#define WIDENING 10
/* Looking at this many objects takes about as long as one run. */
#define OBJECTS_A_RUN 300
#define CALLABLES 400

#define COST_OF_STEP 2
#define COST_OF_REPEAT 6
#define COST_OF_WIDENING 150

/* The key that says of an object that its first survey led to nothing dangerous. Another way to the
 * same object then needs no survey. */
#define BARREN "barren %d %p %s"
/* How many routes to a harmless object are followed, until one of them gets there. */
#define ROUTES_TO_HARMLESS 6

/* A guarded survey avoids the attributes that are known to be refused. An open one does not, so
 * that it finds the steps for which another spelling would be worth having. */
enum manner { GUARDED, OPEN, MANNER_COUNT };

struct survey_notes {
    struct strlist names; /* to avoid */
    struct strlist attributes;
    json_t *steps[MANNER_COUNT];
    bool is_queued[MANNER_COUNT];
    bool has_run[MANNER_COUNT];
    bool is_wide;
    int cost; /* of the latest */
};

static const struct trial_kind survey_trial;

static void queue_survey(struct search *search, struct lead *lead, enum manner manner, int cost)
{
    if (!search->sees_values)
        return;
    if (!lead->notes) {
        lead->notes = xcalloc(1, sizeof *lead->notes);
        for (size_t i = 0; i < MANNER_COUNT; i++)
            lead->notes->steps[i] = json_array();
    }
    if (lead->notes->is_queued[manner])
        return;
    lead->notes->is_queued[manner] = true;
    trial_queue_add(
        &search->queue,
        (struct trial){.kind = &survey_trial, .cost = cost, .lead = lead, .number = manner});
}

static bool refuses_attributes(const struct search *search)
{
    return search->hunt->accepts.refused[TOPIC_ATTRIBUTES].count > 0 || search->closed_count > 0;
}

void surveys_consider(struct search *search, struct lead *lead)
{
    bool is_module = text_starts_with(lead->what, "module ");
    bool is_fresh = !lead->origin && lead->by != BY_NAME;
    bool opens_cause = lead->cause != lead->parent->cause;
    if (lead->is_plain && lead->depth > 1)
        return;
    int delay = opens_cause || is_fresh                                    ? 4
                : lead->is_own                                             ? 12
                : lead->goal                                               ? 40
                : is_module || (lead->by == BY_NAME && !lead->is_callable) ? 80
                                                                           : 0;
    if (!delay)
        return;
    queue_survey(search, lead, GUARDED, lead->cost + delay);
    if ((lead->depth == 1 || lead->is_own) && refuses_attributes(search))
        queue_survey(search, lead, OPEN, lead->cost + delay + 10);
}

void surveys_avoid(struct search *search, const struct lead *lead, bool by_name)
{
    struct survey_notes *notes = lead->origin ? lead->origin->notes : NULL;
    if (!notes)
        return;
    bool is_attribute = lead->by == BY_ATTRIBUTE;
    for (enum manner manner = GUARDED; manner < (is_attribute ? OPEN : MANNER_COUNT); manner++) {
        if (lead->by == BY_NAME)
            strlist_add_new(&notes->names, lead->key);
        else if (is_attribute && by_name)
            strlist_add_new(&notes->attributes, lead->key);
        else
            json_array_append_new(
                notes->steps[manner],
                json_pack("[oo]", json_text(lead->parent->what), json_text(lead->key)));
        if (manner == GUARDED || notes->has_run[OPEN])
            queue_survey(search, lead->origin, manner, notes->cost + COST_OF_REPEAT);
    }
}

/* Under a getter, what is known of plain attributes does not hold. */
static void add_refused_attributes(const struct search *search, json_t *avoid, json_t *attributes)
{
    const struct accepts *accepts = &search->hunt->accepts;
    const struct strlist *refused = &accepts->refused[TOPIC_ATTRIBUTES];
    bool no_underscore = fact_fails(search, "character", "_");
    for (size_t i = 0; i < refused->count; i++)
        if (!strchr(refused->items[i], '*'))
            json_array_append_new(attributes, json_text(refused->items[i]));
    if (fact_fails(search, "syntax", "Attribute") && fact_fails(search, "attribute", ANY_ATTRIBUTE))
        json_array_append_new(attributes, json_string("*"));
    bool no_private = no_underscore || fact_fails(search, "attribute", ANY_PRIVATE);
    bool no_special = no_underscore || fact_fails(search, "word", "__") ||
                      fact_fails(search, "attribute", ANY_SPECIAL);
    json_t *except = json_array();
    for (size_t i = 0; !no_underscore && i < accepts->accepted[TOPIC_ATTRIBUTES].count; i++) {
        const char *attribute = accepts->accepted[TOPIC_ATTRIBUTES].items[i];
        if (text_starts_with(attribute, "__") ? no_special : attribute[0] == '_' && no_private)
            json_array_append_new(except, json_text(attribute));
    }
    json_object_set_new(avoid, "private", json_boolean(no_private));
    json_object_set_new(avoid, "special", json_boolean(no_special));
    json_object_set_new(avoid, "except", except);
}

/* What has been reported is left out, as if it had been fixed, to see what else there is. */
static void add_settled_causes(const struct search *search, json_t *avoid, json_t *attributes)
{
    for (size_t i = 0; i < search->cause_count; i++) {
        const char *id = search->causes[i]->id;
        if (!cause_is_settled(search->causes[i]) || !text_starts_with(id, CAUSE_BY_ATTRIBUTE))
            continue;
        json_array_append_new(attributes, json_text(id + strlen(CAUSE_BY_ATTRIBUTE)));
        bool is_special = strcmp(id, CAUSE_BY_ANY_SPECIAL) == 0;
        if (is_special || strcmp(id, CAUSE_BY_ANY_PRIVATE) == 0) {
            json_object_set_new(avoid, is_special ? "special" : "private", json_true());
            json_object_del(avoid, "except");
        }
    }
}

static json_t *to_avoid(const struct search *search, const struct lead *lead, enum manner manner)
{
    const struct survey_notes *notes = lead->notes;
    json_t *attributes = manner == GUARDED ? json_strlist(&notes->attributes) : json_array();
    json_t *avoid = json_pack("{so so sO}", "names", json_strlist(&notes->names), "attributes",
                              attributes, "steps", notes->steps[manner]);
    if (manner == GUARDED && !lead->getter)
        add_refused_attributes(search, avoid, attributes);
    if (!lead->getter)
        add_settled_causes(search, avoid, attributes);
    return avoid;
}

static bool prepare(struct search *search, struct trial *trial)
{
    struct lead *lead = trial->lead;
    struct survey_notes *notes = lead->notes;
    struct hunt_attempt *attempt = trial->attempt;
    enum manner manner = (enum manner)trial->number;
    if (cause_is_settled(lead->cause) ||
        (!notes->has_run[manner] &&
         search_has(search, BARREN, manner, (void *)lead->getter, lead->what)))
        return false;
    notes->is_queued[manner] = false;
    notes->has_run[manner] = true;
    notes->cost = trial->cost;
    notes->is_wide |= trial->high != 0;
    int objects = notes->is_wide && manner == GUARDED ? OBJECTS * WIDENING : OBJECTS;
    json_t *question = json_pack(
        "{ss si si sO si so}", "from", lead->parent ? EXPLORE_FROM_VALUE : EXPLORE_FROM_NAMES,
        "depth", DEPTH, "objects", objects, "wanted", search->wanted, "callables",
        manner == OPEN || lead->is_past_goal ? 0 : CALLABLES * (objects / OBJECTS), "avoid",
        to_avoid(search, lead, manner));
    attempt->question = json_dumps(question, JSON_COMPACT);
    attempt->weight = (size_t)objects / OBJECTS_A_RUN;
    json_decref(question);
    if (lead->parent)
        attempt->parts = lead_program(search, lead);
    else if (fact_state(search, "syntax", "Attribute") == FACT_ACCEPTED && manner == OPEN)
        /* An attribute makes a sandbox insert its guard. */
        search_set_program(search, attempt, "(1).real", NULL);
    else
        attempt->text = xstrdup(search->trifle);
    bool fits = strlen(attempt->question) < QUESTION_LIMIT;
    search->hunt->tally.cut_surveys += !fits;
    return fits;
}

static bool is_wanted(const struct search *search, const char *what)
{
    for (size_t i = 0; i < json_array_size(search->wanted); i++)
        if (fnmatch(json_string_value(json_array_get(search->wanted, i)), what, 0) == 0)
            return true;
    return false;
}

/* What a route costs beyond its steps, by what it ends in. Each is less than the next. */
enum { TO_WANTED = 0, TO_DANGER = 12, TO_NAME = 30, TO_CALLABLE = 120 };

static int cost_of_end(const struct search *search, const json_t *route)
{
    const json_t *end = json_array_get(route, json_array_size(route) - 1);
    if (json_is_true(json_object_get(end, "own")) || is_wanted(search, json_text_at(end, "is")))
        return TO_WANTED;
    if (json_is_string(json_object_get(end, "goal")))
        return TO_DANGER;
    return strcmp(json_text_at(end, "by"), "name") == 0 ? TO_NAME : TO_CALLABLE;
}

/* False if the step is malformed. */
static bool read_step(const json_t *json, struct lead *step, struct buf *key)
{
    static const char *const kinds[] = {
        [BY_SCOPE] = "",    [BY_NAME] = "name",  [BY_IMPORT] = "", [BY_ATTRIBUTE] = "attribute",
        [BY_ITEM] = "item", [BY_INDEX] = "index"};
    int by = text_index(json_text_at(json, "by"), kinds, ARRAY_LEN(kinds));
    if (by == BY_INDEX)
        buf_printf(key, "%lld", (long long)json_integer_value(json_object_get(json, "key")));
    else
        buf_puts(key, json_text_at(json, "key"));
    step->by = (enum step_kind)by;
    step->key = key->data;
    for (size_t i = 0; (by == BY_NAME || by == BY_ATTRIBUTE) && i < key->len; i++)
        if (!text_is_word_byte(key->data[i]))
            return false;
    return by > 0 && key->len > 0;
}

/* If the route meets a step that has been closed, or whose cause is known, the next survey has to
 * find another. */
static void propose(struct search *search, const struct trial *trial, const json_t *route, int cost)
{
    struct lead *origin = trial->lead, *at = origin;
    for (size_t i = 0; i < json_array_size(route) && i < DEPTH; i++) {
        const json_t *json = json_array_get(route, i);
        struct buf key = {0};
        struct lead step = {.origin = origin,
                            .what = xstrdup(json_text_at(json, "is")),
                            .cost = cost += COST_OF_STEP};
        bool is_sound = read_step(json, &step, &key) && (step.by == BY_NAME) == !at->parent;
        struct lead *next = is_sound ? lead_propose(search, at, step) : NULL;
        free(step.what);
        buf_free(&key);
        if (!next)
            return;
        if (next->state == LEAD_PROPOSED)
            lead_describe(next, json);
        bool is_spent =
            next->state == LEAD_CLOSED || (next->state == LEAD_REACHED && next->cause != at->cause);
        if (!next->origin && next->by == BY_NAME)
            next->origin = origin;
        if (is_spent && search_first_time(search, "met %p %p %zu", (void *)origin, (void *)next,
                                          trial->number)) {
            struct lead met = *next;
            met.origin = origin;
            surveys_avoid(search, &met, false);
        }
        at = next;
    }
    detours_offer_fields(search, at);
}

static bool is_prize(const json_t *object)
{
    return json_is_string(json_object_get(object, "goal")) ||
           strcmp(json_text_at(object, "is"), SIGNATURE_OF_SECRET) == 0;
}

/* Each way to a dangerous object may be another hole. For any other object, one way is enough. */
static bool is_worth_following(struct search *search, const json_t *route, int cost)
{
    const json_t *end = json_array_get(route, json_array_size(route) - 1);
    const char *what = json_text_at(end, "is");
    if (is_prize(end) || strcmp(json_text_at(end, "by"), "name") == 0)
        return true;
    for (size_t i = 0; i + 1 < json_array_size(route); i++)
        if (json_is_true(json_object_get(json_array_get(route, i), "plain")))
            return false;
    return !search_has(search, "seen %s", what) &&
           search_count(search, "proposed %s", what) <
               (cost == TO_CALLABLE ? 1 : ROUTES_TO_HARMLESS);
}

/* A step that several routes share gets the cost of the cheapest. */
static void propose_all(struct search *search, const struct trial *trial, const json_t *routes)
{
    static const int ends[] = {TO_WANTED, TO_DANGER, TO_NAME, TO_CALLABLE};
    int *costs = xcalloc(json_array_size(routes) + 1, sizeof *costs);
    bool is_barren = true;
    for (size_t i = 0; i < json_array_size(routes); i++) {
        const json_t *route = json_array_get(routes, i);
        costs[i] = cost_of_end(search, route);
        is_barren &= !is_prize(json_array_get(route, json_array_size(route) - 1));
    }
    for (size_t k = 0; k < ARRAY_LEN(ends); k++)
        for (size_t i = 0; i < json_array_size(routes); i++)
            if (costs[i] == ends[k] &&
                is_worth_following(search, json_array_get(routes, i), costs[i]))
                propose(search, trial, json_array_get(routes, i), trial->cost + costs[i]);
    free(costs);
    const struct lead *lead = trial->lead;
    if (search_first_time(search, "surveyed %zu %p", trial->number, (const void *)lead) &&
        is_barren && routes)
        search_count(search, BARREN, (int)trial->number, (void *)lead->getter, lead->what);
}

static void conclude(struct search *search, struct trial *trial)
{
    const json_t *answer = trial->attempt->answer;
    struct survey_notes *notes = trial->lead->notes;
    size_t objects = (size_t)json_integer_value(json_object_get(answer, "objects"));
    objects = objects < (size_t)OBJECTS * WIDENING ? objects : (size_t)OBJECTS * WIDENING;
    search->hunt->tally.objects += objects;
    search->hunt->tally.spent += objects / OBJECTS_A_RUN;
    propose_all(search, trial, json_object_get(answer, "routes"));
    if (!trial->lead->parent)
        probe_guards(search, answer);
    if (trial->number == OPEN || !json_is_false(json_object_get(answer, "complete")))
        return;
    if (notes->is_wide)
        search->hunt->tally.cut_surveys += search_first_time(search, "cut %p", (void *)notes);
    else if (search_first_time(search, "widened %p", (void *)notes))
        trial_queue_add(&search->queue, (struct trial){.kind = &survey_trial,
                                                       .cost = trial->cost + COST_OF_WIDENING,
                                                       .lead = trial->lead,
                                                       .high = true});
}

static const struct trial_kind survey_trial = {
    .counts_as = TALLY_STEP, .prepare = prepare, .conclude = conclude};

static void want(struct search *search, const struct strlist *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (pattern_breadth(patterns->items[i]) == FIT_OBJECT &&
            search_first_time(search, "wanted %s", patterns->items[i]))
            json_array_append_new(search->wanted, json_text(patterns->items[i]));
}

void surveys_begin(struct search *search)
{
    struct lead *scope = xcalloc(1, sizeof *scope);
    *scope = (struct lead){.state = LEAD_REACHED, .object = NO_PARENT, .what = xstrdup("")};
    *ARRAY_PUSH(search->leads, search->lead_count) = scope;
    for (size_t i = 0; i < search->techniques.technique_count; i++)
        want(search, &search->techniques.techniques[i].on);
    for (size_t i = 0; i < search->techniques.spelling_count; i++)
        want(search, &search->techniques.spellings[i].tool);
    queue_survey(search, scope, GUARDED, 0);
    queue_survey(search, scope, OPEN, 10);
}

void survey_notes_free(struct survey_notes *notes)
{
    if (!notes)
        return;
    strlist_free(&notes->names);
    strlist_free(&notes->attributes);
    for (size_t i = 0; i < MANNER_COUNT; i++)
        json_decref(notes->steps[i]);
    free(notes);
}
