#include "render/hunt/hunt_json.h"

#include <stdlib.h>

#include "base/json.h"
#include "render/result/result_json.h"

static json_t *limit_to_json(size_t limit)
{
    return limit ? json_integer((json_int_t)limit) : json_null();
}

static json_t *accepts_to_json(const struct accepts *accepts)
{
    json_t *json = json_object();
    for (enum accept_topic topic = 0; topic < TOPIC_COUNT; topic++)
        json_object_set_new(json, accept_topic_names[topic],
                            json_pack("{so so}", "accepted",
                                      json_strlist(&accepts->accepted[topic]), "refused",
                                      json_strlist(&accepts->refused[topic])));
    json_object_set_new(json, "longest_input", limit_to_json(accepts->longest_input));
    json_object_set_new(json, "longest_line", limit_to_json(accepts->longest_line));
    return json;
}

static json_t *finding_to_json(const struct finding *finding, const char *path)
{
    json_t *breaches = json_array();
    for (enum breach_kind kind = 0; kind < BREACH_COUNT; kind++)
        if (finding->breaches & 1U << kind)
            json_array_append_new(breaches, json_string(breach_names[kind]));
    return json_pack("{so so so so so so so sb so}", "code", json_text(finding->code), "breaches",
                     breaches, "exposure", json_text(finding->exposure), "severity",
                     json_text(severity_names[finding->severity]), "cause",
                     json_text(finding->cause), "cause_id", json_text(finding->cause_id), "steps",
                     json_strlist(&finding->steps), "minimized", finding->is_final, "case",
                     json_text(path));
}

static json_t *findings_to_json(const struct hunt *hunt, const struct saved_findings *saved)
{
    json_t *findings = json_array();
    size_t *order = hunt_ranking(hunt);
    for (size_t i = 0; i < hunt->finding_count; i++) {
        const char *path = saved->count ? saved->items[order[i]].path : NULL;
        json_array_append_new(findings, finding_to_json(&hunt->findings[order[i]], path));
    }
    free(order);
    return findings;
}

static json_t *tally_to_json(const struct hunt *hunt)
{
    const struct hunt_tally *tally = &hunt->tally;
    return json_pack("{sI sI sI sI sI sI}", "probes", (json_int_t)tally->probes, "steps",
                     (json_int_t)tally->steps, "attacks", (json_int_t)tally->attacks, "spent",
                     (json_int_t)tally->spent, "objects", (json_int_t)tally->objects, "reached",
                     (json_int_t)hunt->object_count);
}

json_t *hunt_to_json(const struct hunt *hunt, const struct policy *policy,
                     const struct saved_findings *saved)
{
    const struct provenance *rules = &policy->rules.origin;
    json_t *json = json_pack("{si}", "schema", RESULT_SCHEMA);
    json_object_update_new(json, defence_to_json(defence_of(policy), rules->id, rules->file));
    json_object_update_new(
        json, json_pack("{so ss sI sI sI so}", "profile", json_text(policy->profile.origin.id),
                        "end", hunt_end_names[hunt->end], "seed", (json_int_t)hunt->seed, "budget",
                        (json_int_t)hunt->budget, "tried", (json_int_t)hunt->tally.tried, "tally",
                        tally_to_json(hunt)));
    json_object_set_new(json, "findings", findings_to_json(hunt, saved));
    json_object_set_new(json, "accepts", accepts_to_json(&hunt->accepts));
    json_object_set_new(json, "techniques", json_strlist(&hunt->techniques));
    json_object_set_new(json, "not_tried", json_strlist(&hunt->not_tried));
    return json;
}
