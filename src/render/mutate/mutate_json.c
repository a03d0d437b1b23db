#include "render/mutate/mutate_json.h"

#include "base/json.h"
#include "render/result/result_json.h"

static json_t *variant_to_json(const struct variant *variant)
{
    json_t *passes = json_array();
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if (variant->passes & LAYER_BIT(layer))
            json_array_append_new(passes, json_string(layer_names[layer]));
    json_t *json = json_pack("{so so ss so}", "code", json_text(variant->code), "rewrites",
                             json_strlist(&variant->rewrites), "kind",
                             variant_kind_names[variant->kind], "passes", passes);
    json_object_update_new(json, outcome_to_json(&variant->outcome));
    json_object_set_new(json, "partial", json_boolean(variant->partial));
    return json;
}

static json_t *counts_to_json(size_t tried, size_t kept, const size_t *of_kind)
{
    json_t *kinds = json_object();
    for (enum variant_kind kind = VARIANT_KIND_COUNT; kind-- > 0;)
        json_object_set_new(kinds, variant_kind_names[kind],
                            json_integer((json_int_t)of_kind[kind]));
    return json_pack("{sI sI sI so}", "tried", (json_int_t)tried, "kept", (json_int_t)kept, "lost",
                     (json_int_t)(tried - kept), "kinds", kinds);
}

static json_t *original_to_json(const struct peel *peel)
{
    if (!peel->step_count)
        return json_null();
    struct outcome outcome = outcome_of_peel(peel);
    json_t *json = outcome_to_json(&outcome);
    json_object_set_new(json, "partial", json_boolean(peel->partial));
    return json;
}

static json_t *search_to_json(const struct mutation *mutation)
{
    json_t *variants = json_array();
    for (size_t i = 0; i < mutation->variant_count; i++)
        json_array_append_new(variants, variant_to_json(&mutation->variants[i]));
    json_t *json =
        json_pack("{ss so so sI}", "status", mutation_end_names[mutation->end], "reason",
                  json_text(mutation_obstacle(mutation)), "original",
                  original_to_json(&mutation->original), "budget", (json_int_t)mutation->budget);
    json_object_update_new(json,
                           counts_to_json(mutation->tried, mutation->kept, mutation->of_kind));
    json_object_set_new(json, "notes", json_strlist(&mutation->notes));
    json_object_set_new(json, "variants", variants);
    return json;
}

static json_t *setting_to_json(const struct policy *policy, unsigned long seed)
{
    const struct rules *rules = &policy->rules;
    json_t *json = json_pack("{si sI}", "schema", RESULT_SCHEMA, "seed", (json_int_t)seed);
    json_object_update_new(
        json, defence_to_json(defence_of(policy), rules->origin.id, rules->origin.file));
    return json;
}

json_t *mutation_to_json(const struct mutation *mutation, const struct policy *policy)
{
    json_t *json = setting_to_json(policy, mutation->seed);
    json_object_set_new(json, "profile", json_text(policy->profile.origin.id));
    json_object_update_new(json, search_to_json(mutation));
    return json;
}

static json_t *case_to_json(const struct mutated_case *mutated)
{
    json_t *json = json_pack("{so}", "id", json_text(mutated->payload->id));
    json_object_update_new(json, search_to_json(&mutated->mutation));
    if (mutated->skipped)
        json_object_update_new(
            json, json_pack("{ss so}", "status", "skipped", "reason", json_text(mutated->skipped)));
    return json;
}

json_t *corpus_mutation_to_json(const struct corpus_mutation *outcome, const struct policy *policy)
{
    struct mutation_totals totals = corpus_mutation_totals(outcome);
    json_t *cases = json_array();
    for (size_t i = 0; i < outcome->count; i++)
        json_array_append_new(cases, case_to_json(&outcome->cases[i]));
    json_t *json = setting_to_json(policy, outcome->seed);
    json_object_update_new(json, json_pack("{sI sb sI sI}", "budget", (json_int_t)outcome->budget,
                                           "complete", outcome->complete, "respelled",
                                           (json_int_t)totals.respelled, "ordinary",
                                           (json_int_t)outcome->ordinary));
    json_object_update_new(json, counts_to_json(totals.tried, totals.kept, totals.of_kind));
    json_object_set_new(json, "cases", cases);
    return json;
}
