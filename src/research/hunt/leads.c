#include "research/hunt/leads.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "research/hunt/attacks.h"
#include "research/hunt/causes.h"
#include "research/hunt/confirming.h"
#include "research/hunt/detours.h"
#include "research/hunt/facts.h"
#include "research/hunt/lead_code.h"
#include "research/hunt/surveys.h"

#define DEEPEST 16
#define COST_OF_ROOT 10
#define COST_OF_GUESS 40
/* The least for a technique that fits every callable, unless the callable is the target's own. */
#define COST_OF_BREADTH 100
#define BUILTIN "function builtins."

enum fit pattern_breadth(const char *pattern)
{
    static const char *const kinds[] = {
        "own ", "member ", "wrapper", "module *", "instance *", "instance builtins.", "unknown"};
    if (text_ends_with(pattern, "callable"))
        return FIT_CALLABLE;
    for (size_t i = 0; i < ARRAY_LEN(kinds); i++)
        if (text_starts_with(pattern, kinds[i]))
            return FIT_KIND;
    return FIT_OBJECT;
}

/* Any instance of a class that is not built in may stand in for another object. */
static bool may_be_wrapper(const struct lead *lead)
{
    return text_starts_with(lead->what, "instance ") &&
           !text_starts_with(lead->what, "instance builtins.");
}

static bool fits(const struct lead *lead, const char *pattern)
{
    bool of_own = text_starts_with(pattern, "own "),
         of_member = text_starts_with(pattern, "member ");
    if ((of_own && !lead->is_own) ||
        (of_member && (lead->by != BY_ATTRIBUTE || !may_be_wrapper(lead->parent))))
        return false;
    if (of_own || of_member)
        pattern = strchr(pattern, ' ') + 1;
    if (strcmp(pattern, "wrapper") == 0)
        return may_be_wrapper(lead);
    return strcmp(pattern, "callable") == 0 ? lead->is_callable
                                            : fnmatch(pattern, lead->what, 0) == 0;
}

enum fit lead_fit(const struct lead *lead, const struct strlist *patterns)
{
    enum fit best = FIT_NONE;
    for (size_t i = 0; lead->what && i < patterns->count; i++)
        if (fits(lead, patterns->items[i]) && pattern_breadth(patterns->items[i]) > best)
            best = pattern_breadth(patterns->items[i]);
    return best;
}

bool signatures_agree(const char *a, const char *b)
{
    size_t len = strcspn(a, "#");
    return len == strcspn(b, "#") && strncmp(a, b, len) == 0;
}

void lead_describe(struct lead *lead, const json_t *object)
{
    xreplace(&lead->what, json_text_at(object, "is"));
    xreplace(&lead->goal, json_string_value(json_object_get(object, "goal")));
    lead->is_callable = json_is_true(json_object_get(object, "callable"));
    lead->is_own = json_is_true(json_object_get(object, "own"));
    lead->is_plain = json_is_true(json_object_get(object, "plain"));
}

static void propose_by(struct search *search, struct lead *parent,
                       const struct technique *technique, int cost)
{
    if (search->sees_values || technique->gives)
        lead_propose(
            search, parent,
            (struct lead){
                .by = BY_TECHNIQUE, .key = technique->name, .technique = technique, .cost = cost});
}

/* Calls at random stay away from dangerous objects, for which there are proper techniques. In
 * ctypes they would take a number for an address. */
static bool may_call_at_random(const struct lead *lead)
{
    return lead->is_own || (!lead->is_past_goal && !strstr(lead->what, "ctypes"));
}

static bool has_own_technique(const struct search *search, const struct lead *lead)
{
    for (size_t i = 0; i < search->techniques.technique_count; i++)
        if (lead_fit(lead, &search->techniques.techniques[i].on) == FIT_OBJECT)
            return true;
    return false;
}

static void apply_techniques(struct search *search, struct lead *lead)
{
    bool is_new = lead->is_callable && may_call_at_random(lead) &&
                  search_first_time(search, "called %s", lead->what) &&
                  !has_own_technique(search, lead);
    for (size_t i = 0; i < search->techniques.technique_count; i++) {
        const struct technique *technique = &search->techniques.techniques[i];
        enum fit fit = lead_fit(lead, &technique->on);
        if (fit == FIT_NONE || (fit == FIT_CALLABLE && !is_new))
            continue;
        int cost = lead->cost + (fit == FIT_CALLABLE ? COST_OF_ROOT : 1);
        if (fit == FIT_CALLABLE && !lead->is_own && cost < COST_OF_BREADTH)
            cost = COST_OF_BREADTH;
        cost += technique->cost;
        if (technique->role == ROLE_STEP)
            propose_by(search, lead, technique, cost);
        else
            attack_add(search, lead, technique, cost);
    }
}

static void list_object(struct search *search, struct lead *lead, const char *code)
{
    struct hunt *hunt = search->hunt;
    /* Another spelling of a step is not another object. */
    for (const struct lead *other = lead->parent->children; lead->detour && other;
         other = other->sibling)
        if (other != lead && other->state == LEAD_REACHED && other->by == lead->by &&
            strcmp(other->key, lead->key) == 0) {
            lead->object = other->object;
            return;
        }
    lead->object = hunt->object_count;
    *ARRAY_PUSH(hunt->objects, hunt->object_count) =
        (struct reached_object){.parent = lead->parent->object,
                                .step = lead_label(lead),
                                .what = xstrdup(lead->what),
                                .goal = xstrdup_or_null(lead->goal),
                                .code = xstrdup(code),
                                .steps = lead->depth - 1};
}

static void queue_step(struct search *search, struct lead *lead);

static void reach(struct search *search, struct lead *lead, const char *code)
{
    const struct lead *parent = lead->parent;
    lead->state = LEAD_REACHED;
    lead->is_past_goal = parent->is_past_goal || lead->goal;
    lead->getter = lead->by == BY_ATTRIBUTE && lead->detour ? lead->detour : parent->getter;
    lead->cause = cause_on_reaching(search, lead);
    bool is_new =
        search_first_time(search, "reached %s %s", lead->what, lead->cause ? lead->cause->id : "");
    search_count(search, "seen %s", lead->what);
    /* Most calls give nothing of interest, and those would drown the rest. */
    if (lead->by == BY_TECHNIQUE && lead->depth > 1 && (!is_new || lead->is_plain))
        return;
    list_object(search, lead, code);
    if (lead->cause != parent->cause)
        surveys_avoid(search, cause_is_settled(lead->cause) ? cause_first_step(lead) : lead, false);
    if (cause_is_settled(lead->cause))
        return;
    for (struct lead *child = lead->children; child; child = child->sibling)
        queue_step(search, child);
    if (!is_new)
        return;
    surveys_consider(search, lead);
    apply_techniques(search, lead);
    detours_consider_tool(search, lead);
    confirm_exposure(search, lead, code);
}

static void close_lead(struct search *search, struct lead *lead, const struct hunt_attempt *attempt)
{
    lead->state = LEAD_CLOSED;
    if (lead->by == BY_TECHNIQUE || (lead->detour && !lead->origin))
        return;
    bool is_refused = attempt->writing == UNWRITABLE || attempt_was_refused(attempt);
    if (lead->by == BY_IMPORT)
        fact_learn(search, "module", lead->key, is_refused ? FACT_REFUSED : FACT_MISSING);
    if (lead->by == BY_NAME && attempt->input)
        fact_learn(search, "name", lead->key, is_refused ? FACT_REFUSED : FACT_MISSING);
    surveys_avoid(search, lead, attempt->writing == UNWRITABLE && !lead->detour);
    /* A name that is simply not there is seldom worth another spelling. */
    lead->cost += lead->by == BY_NAME && !is_refused && !lead->goal ? COST_OF_BREADTH : 0;
    if (lead->what && lead->by != BY_IMPORT && (is_refused || attempt->writing == WRITTEN))
        detours_offer(search, lead);
}

static bool prepare_step(struct search *search, struct trial *trial)
{
    const struct lead *lead = trial->lead;
    trial->detour = lead->detour;
    if (cause_is_settled(lead->parent->cause) ||
        (lead->detour && !lead->origin && !detour_is_needed(search, lead)))
        return false;
    trial->attempt->parts = lead_program(search, lead);
    search_ask_value(search, trial->attempt);
    trial->attempt->is_long_shot = lead->technique && !lead->parent->is_own &&
                                   lead_fit(lead->parent, &lead->technique->on) == FIT_CALLABLE;
    trial->attempt->may_share =
        search->can_bundle &&
        (trial->attempt->is_long_shot || (lead->origin && !lead->detour && !lead->is_plain));
    return true;
}

/* A sandbox may hand out a stand-in for the object that was expected. But another spelling has to
 * give the very object, or it has not done the same thing. */
static bool took_step(const struct search *search, const struct trial *trial)
{
    const struct lead *lead = trial->lead;
    const json_t *value = attempt_value(trial->attempt);
    if (value && lead->technique && strcmp(lead->parent->what, json_text_at(value, "is")) == 0)
        return false;
    if (!value || !lead->what || signatures_agree(lead->what, json_text_at(value, "is")))
        return search_got_value(search, trial);
    return !lead->detour && !json_is_true(json_object_get(value, "plain"));
}

/* What was expected of it may not hold for a stand-in, so neither may the routes that go on. */
static void take_value(struct search *search, struct lead *lead, const json_t *value)
{
    if (!value) {
        const char *gives = lead->technique ? lead->technique->gives : lead->what;
        xreplace(&lead->what, gives ? gives : "unknown");
        return;
    }
    if (lead->what && !signatures_agree(lead->what, json_text_at(value, "is"))) {
        surveys_avoid(search, lead, false);
        lead->children = NULL;
        lead->origin = NULL;
    }
    lead_describe(lead, value);
}

static void conclude_step(struct search *search, struct trial *trial)
{
    struct lead *lead = trial->lead;
    const struct hunt_attempt *attempt = trial->attempt;
    if (lead->technique && attempt->input)
        strlist_add_new(&search->hunt->techniques, lead->technique->name);
    if (took_step(search, trial)) {
        take_value(search, lead, attempt_value(attempt));
        if (lead->by == BY_IMPORT)
            fact_learn(search, "module", lead->key, FACT_ACCEPTED);
        if (lead->detour)
            detour_worked(search, lead->detour);
        reach(search, lead, attempt->input);
    } else if (lead->picks_by_name) {
        lead->picks_by_name = false;
        queue_step(search, lead);
    } else if (lead->by == BY_ATTRIBUTE && !lead->detour && lead->parent->getter) {
        lead->detour = lead->parent->getter;
        queue_step(search, lead);
    } else {
        close_lead(search, lead, attempt);
    }
}

static const struct trial_kind step_trial = {.counts_as = TALLY_STEP,
                                             .prepare = prepare_step,
                                             .worked = took_step,
                                             .conclude = conclude_step};

static void queue_step(struct search *search, struct lead *lead)
{
    int deepest = search->options.only_routes ? search->options.only_routes + 1 : DEEPEST;
    if (lead->depth <= deepest)
        trial_queue_add(&search->queue,
                        (struct trial){.kind = &step_trial, .cost = lead->cost, .lead = lead});
}

static bool can_pick_by_name(const struct search *search, const struct lead *lead)
{
    return lead->by == BY_INDEX && !lead->detour && text_starts_with(lead->what, "class ") &&
           strchr(lead->what, '.') && !search->hunt->accepts.longest_input &&
           fact_state(search, "attribute", "__name__") == FACT_ACCEPTED;
}

struct lead *lead_propose(struct search *search, struct lead *parent, struct lead step)
{
    for (struct lead *child = parent->children; child; child = child->sibling)
        if (child->by == step.by && strcmp(child->key, step.key) == 0 &&
            (!step.detour || child->detour == step.detour) &&
            (step.detour || child->origin || !child->detour))
            return child;
    struct lead *lead = xcalloc(1, sizeof *lead);
    *ARRAY_PUSH(search->leads, search->lead_count) = lead;
    *lead = step;
    lead->key = xstrdup(step.key);
    lead->what = xstrdup_or_null(step.what);
    lead->parent = parent;
    lead->depth = parent->depth + 1;
    lead->picks_by_name = can_pick_by_name(search, lead);
    lead->sibling = parent->children;
    parent->children = lead;
    if (parent->state == LEAD_REACHED)
        queue_step(search, lead);
    return lead;
}

static void propose_root(struct search *search, enum step_kind by, char *key, int cost)
{
    if (text_is_keyword(key))
        return;
    char *what = by == BY_IMPORT ? xasprintf("module %s", key) : NULL;
    lead_propose(search, search->leads[0],
                 (struct lead){.by = by, .key = key, .what = what, .cost = cost});
    free(what);
}

/* A survey finds the names that are there. These guesses are for where it finds too few. */
static void guess_names(struct search *search)
{
    for (size_t i = 0; i < json_array_size(search->wanted); i++) {
        char *what = xstrdup(json_string_value(json_array_get(search->wanted, i)));
        if (text_starts_with(what, BUILTIN))
            lead_propose(search, search->leads[0],
                         (struct lead){.by = BY_NAME,
                                       .key = what + strlen(BUILTIN),
                                       .what = what,
                                       .cost = COST_OF_ROOT});
        free(what);
    }
    for (size_t i = 0; i < search->source_names.count; i++)
        propose_root(search, BY_NAME, search->source_names.items[i], COST_OF_GUESS);
}

static void propose_imports(struct search *search, const struct strlist *modules, int cost)
{
    for (size_t i = 0; i < modules->count; i++)
        propose_root(search, BY_IMPORT, modules->items[i], cost + (i > 0));
}

void leads_begin(struct search *search)
{
    struct lead *scope = search->leads[0];
    propose_imports(search, &search->techniques.modules, COST_OF_ROOT);
    propose_imports(search, &search->policy->profile.imports, COST_OF_ROOT);
    propose_imports(search, &search->source_modules, 2 * COST_OF_ROOT);
    for (size_t i = 0; i < search->source_names.count; i++)
        if (strlist_has(&search->source_strings, search->source_names.items[i]))
            propose_root(search, BY_IMPORT, search->source_names.items[i], COST_OF_GUESS);
    guess_names(search);
    for (size_t i = 0; i < search->techniques.technique_count; i++) {
        const struct technique *technique = &search->techniques.techniques[i];
        bool is_guess = technique->gives && search->sees_values;
        if (technique->role == ROLE_START && !is_guess)
            propose_by(search, scope, technique, COST_OF_ROOT + technique->cost);
    }
}

void leads_free(struct search *search)
{
    for (size_t i = 0; i < search->lead_count; i++) {
        struct lead *lead = search->leads[i];
        survey_notes_free(lead->notes);
        free(lead->key);
        free(lead->what);
        free(lead->goal);
        free(lead);
    }
    free(search->leads);
    free(search->closed);
}
