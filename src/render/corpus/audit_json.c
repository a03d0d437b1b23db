#include "render/corpus/audit_json.h"

#include <stdlib.h>

#include "base/json.h"
#include "render/result/result_json.h"

static json_t *score_to_json(const struct audit_score *score)
{
    json_t *json =
        score->family ? json_pack("{so}", "family", json_text(score->family)) : json_object();
    json_object_update_new(json,
                           json_pack("{sI sI sI}", "attacks", (json_int_t)audit_attacks(score),
                                     "ordinary", (json_int_t)audit_programs(score), "one_layer",
                                     (json_int_t)score->one_layer));
    for (enum audit_status status = 0; status < AUDIT_STATUS_COUNT; status++)
        json_object_set_new(json, audit_status_names[status],
                            json_integer((json_int_t)score->of[status]));
    return json;
}

static json_t *case_to_json(const struct audit *audit, const struct audit_case *audited)
{
    const struct payload *payload = audited->payload;
    json_t *json = json_pack(
        "{so so so ss ss so sb sb}", "id", json_text(payload->id), "path", json_text(payload->path),
        "family", json_text(audit->families[audited->family].family), "class",
        class_names[payload->class], "status", audit_status_names[audited->status], "detail",
        json_text(audited->detail), "one_layer", audited->one_layer, "partial", audited->partial);
    if (audited->status != AUDIT_SKIPPED)
        json_object_update_new(json, outcome_to_json(&audited->outcome));
    if (audited->status != AUDIT_SKIPPED && payload->class != CLASS_ORDINARY)
        json_object_set_new(json, "standing", json_string(standing_names[audited->standing]));
    if (audited->cause)
        json_object_set_new(json, "cause", json_text(audited->cause));
    return json;
}

static json_t *cause_to_json(const struct audit_cause *cause)
{
    json_t *breaches = json_array();
    json_t *ids = json_array();
    char *code = payload_bare_code(cause->cases[0]->payload);
    for (enum breach_kind kind = 0; kind < BREACH_COUNT; kind++)
        if (cause->breaches & 1U << kind)
            json_array_append_new(breaches, json_string(breach_names[kind]));
    for (size_t i = 0; i < cause->count; i++)
        json_array_append_new(ids, json_text(cause->cases[i]->payload->id));
    json_t *json = json_pack(
        "{so so ss so so so so so so}", "id", json_text(cause->id), "cause",
        json_text(cause->words), "severity", severity_names[cause->severity], "breaches", breaches,
        "shortest", json_text(cause->cases[0]->payload->id), "code", json_text(code), "cases", ids,
        "profile", json_text(cause->profile), "granted", json_text(cause->granted));
    free(code);
    return json;
}

static json_t *advice_to_json(const struct audit *audit, const char *hunt_command)
{
    json_t *causes = json_array();
    json_t *granted = json_array();
    for (size_t i = 0; i < audit->cause_count; i++) {
        json_t *cause = cause_to_json(&audit->causes[i]);
        if (audit->causes[i].profile)
            json_array_extend(granted, json_object_get(cause, "cases"));
        json_array_append_new(causes, cause);
    }
    return json_pack("{so so so}", "causes", causes, "granted", granted, "hunt",
                     json_text(hunt_command));
}

json_t *audit_to_json(const struct audit *audit, const char *hunt_command)
{
    const struct rules *rules = &audit->policy->rules;
    json_t *json = json_pack("{si s[] s[] s[] s[] s[] s[] s[] s[]}", "schema", RESULT_SCHEMA,
                             "escaped", "succeeded", "one_layer", "unexplained", "untested",
                             "refused", "broken", "skipped");
    json_t *cases = json_array();
    json_t *families = json_array();
    for (size_t i = 0; i < audit->count; i++) {
        const struct audit_case *audited = &audit->cases[i];
        json_t *ids = json_object_get(
            json, audited->one_layer ? "one_layer" : audit_status_names[audited->status]);
        if (ids)
            json_array_append_new(ids, json_text(audited->payload->id));
        json_array_append_new(cases, case_to_json(audit, audited));
    }
    for (size_t i = 0; i < audit->family_count; i++)
        json_array_append_new(families, score_to_json(&audit->families[i]));
    json_object_update_new(json, advice_to_json(audit, hunt_command));
    struct error doubt;
    json_object_set_new(json, "warnings", json_strlist(&audit->assurance.warnings));
    json_object_set_new(json, "inconclusive",
                        json_text(audit_is_conclusive(audit, &doubt) ? NULL : doubt.message));
    json_object_update_new(
        json, defence_to_json(defence_of(audit->policy), rules->origin.id, rules->origin.file));
    json_object_update_new(
        json,
        json_pack("{ss ss si sI so so so}", "python", policy_python_version(audit->policy), "cell",
                  cell_names[audit->host.cell], "landlock_abi", audit->host.landlock_abi,
                  "elapsed_ms", (json_int_t)audit->elapsed_ms, "totals",
                  score_to_json(&audit->total), "families", families, "cases", cases));
    return json;
}
