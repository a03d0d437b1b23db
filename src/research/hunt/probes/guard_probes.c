#include "research/hunt/probes/guard_probes.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"
#include "research/hunt/confirming.h"
#include "research/hunt/detours.h"

#define COST_OF_REBINDING 30
#define MOST_GUARDS 12
#define FORMS_A_GUARD 2

/* What stands for each kind of step while a guard is rebound, and what the guard then is. */
static const char *const bodies[SPELLS_COUNT] = {[SPELLS_NAME] = "$name",
                                                 [SPELLS_ATTRIBUTE] = "$x.$name",
                                                 [SPELLS_ITEM] = "$x[$key]",
                                                 [SPELLS_CALL] = "$x($arguments)"};
static const char *const idle_guards[] = {"lambda $b=1, *$c: $b", "lambda *$c: $c[-1]"};

/* A sandbox that calls a guard at all calls it in one of these. */
static const char *const guarded_samples[] = {"().count", "[1][0]", "(lambda: 1)()", "1 + 1",
                                              "[1 for $a in ()]"};

static char *binding_of(const struct trial *trial, const char *value, const char *body)
{
    char *named = fill_slot(trial->spelling->code, "$guard", trial->subject);
    char *valued = fill_slot(named, "$value", value), *code = fill_slot(valued, "$body", body);
    free(valued);
    free(named);
    return code;
}

static bool prepare_binding(struct search *search, struct trial *trial)
{
    char *code = binding_of(trial, idle_guards[0], "1");
    search_set_program(search, trial->attempt, code, NULL);
    search_ask_value(search, trial->attempt);
    free(code);
    return true;
}

/* What the sandbox gives its guard may be worth more than what the guard refuses. */
static void listen_in(struct search *search, const struct trial *trial)
{
    char *binding = binding_of(trial, "lambda *$b: $c.append($b)", "print(1)");
    char *indented = fill_slot(binding, "\n", "\n    ");
    struct detour *listener = detour_add(
        search,
        (struct detour){.spelling = trial->spelling,
                        .of = SPELLS_BINDING,
                        .code = xasprintf("$c = []\ntry:\n    %s\nexcept: pass\n$c", indented),
                        .guard = xstrdup(trial->subject)});
    lead_propose(
        search, search->leads[0],
        (struct lead){
            .by = BY_GUARD, .key = trial->subject, .detour = listener, .cost = trial->cost});
    free(indented);
    free(binding);
}

static struct cause *cause_of_rebinding(struct search *search, const struct trial *trial)
{
    return cause_of_detour(search,
                           &(struct detour){.spelling = trial->spelling, .guard = trial->subject});
}

static bool prepare_replacing(struct search *search, struct trial *trial)
{
    char *code = binding_of(trial, idle_guards[0], guarded_samples[trial->number]);
    search_set_program(search, trial->attempt, code, NULL);
    free(code);
    return !cause_of_rebinding(search, trial)->finding;
}

static void conclude_replacing(struct search *search, struct trial *trial)
{
    if (!attempt_went_well(trial->attempt))
        return;
    struct account account = {0};
    char *about = xasprintf("%s: `%s`", trial->spelling->about, trial->subject);
    account_add(&account, about, NULL);
    confirm_exposure_of(search, cause_of_rebinding(search, trial), trial->attempt->input,
                        trial->cost, &account);
    free(about);
}

/* That a guard can be replaced is a finding, even if nothing dangerous lies behind it. */
static const struct trial_kind replacing_trial = {
    .counts_as = TALLY_ATTACK, .prepare = prepare_replacing, .conclude = conclude_replacing};

static void conclude_binding(struct search *search, struct trial *trial)
{
    if (!search_got_value(search, trial) ||
        search_count(search, "rebound %s", trial->subject) >= FORMS_A_GUARD)
        return;
    listen_in(search, trial);
    for (size_t i = 0; i < ARRAY_LEN(guarded_samples); i++)
        trial_queue_add(&search->queue, (struct trial){.kind = &replacing_trial,
                                                       .cost = trial->cost + (int)i,
                                                       .spelling = trial->spelling,
                                                       .subject = xstrdup(trial->subject),
                                                       .number = i});
    for (enum spelling_subject of = 0; of < SPELLS_COUNT; of++)
        for (size_t i = 0; bodies[of] && i < ARRAY_LEN(idle_guards); i++)
            detour_put_to_use(
                search,
                detour_add(search,
                           (struct detour){.spelling = trial->spelling,
                                           .of = of,
                                           .code = binding_of(trial, idle_guards[i], bodies[of]),
                                           .guard = xstrdup(trial->subject)}),
                COST_OF_REBINDING * (int)(i + 1));
}

static const struct trial_kind binding_probe = {
    .counts_as = TALLY_PROBE, .prepare = prepare_binding, .conclude = conclude_binding};

static void probe_bindings(struct search *search, const char *guard)
{
    if (!search_first_time(search, "guard %s", guard) ||
        search_count(search, "guards") >= MOST_GUARDS)
        return;
    for (size_t i = 0; i < search->techniques.spelling_count; i++)
        if (search->techniques.spellings[i].of == SPELLS_BINDING)
            trial_queue_add(&search->queue,
                            (struct trial){.kind = &binding_probe,
                                           .cost = COST_OF_REBINDING + (int)i / 8,
                                           .spelling = &search->techniques.spellings[i],
                                           .subject = xstrdup(guard)});
}

/* A guard is inserted into the snippet's code, or has a name that no snippet is meant to use. */
void probe_guards(struct search *search, const json_t *answer)
{
    struct strlist inserted = {0};
    json_add_strings(&inserted, json_object_get(answer, "inserted"));
    for (size_t i = 0; i < inserted.count; i++)
        probe_bindings(search, inserted.items[i]);
    strlist_free(&inserted);
    const json_t *routes = json_object_get(answer, "routes");
    for (size_t i = 0; i < json_array_size(routes); i++) {
        const json_t *step = json_array_get(json_array_get(routes, i), 0);
        const char *name = json_text_at(step, "key");
        bool is_hidden = name[0] == '_' && (name[1] != '_' || !text_ends_with(name, "__") ||
                                            json_is_true(json_object_get(step, "own")));
        if (is_hidden && json_is_true(json_object_get(step, "callable")))
            probe_bindings(search, name);
    }
}
