#include "render/triage/triage_json.h"

#include <stdlib.h>

#include "base/json.h"

json_t *minimized_to_json(const struct minimized *minimized)
{
    const struct minimize_progress *figures = &minimized->progress;
    json_t *json = json_pack(
        "{si so sb so sI sI sI sf}", "schema", RESULT_SCHEMA, "code",
        json_text(minimized->snippet.text), "complete", minimized->end == MINIMIZE_COMPLETE,
        "reason", json_text(minimize_end_reason(minimized->end)), "lines",
        (json_int_t)figures->lines, "original_lines", (json_int_t)figures->original_lines, "runs",
        (json_int_t)figures->runs, "elapsed_ms", (double)(long)figures->elapsed_ms);
    struct outcome outcome = outcome_of_peel(&minimized->peels[0]);
    if (minimized->peels[0].step_count)
        json_object_update_new(json, outcome_to_json(&outcome));
    return json;
}

json_t *reach_to_json(const struct reach *reach)
{
    json_t *routes = json_array();
    for (size_t i = 0; i < reach->route_count; i++) {
        const struct route *route = &reach->routes[i];
        json_t *fix = route->fix ? json_pack("{so ss}", "yaml", json_text(route->fix), "rule",
                                             rule_ids[route->fix_rule])
                                 : json_null();
        json_array_append_new(routes,
                              json_pack("{so so si so}", "target", json_text(route->goal), "code",
                                        json_text(route->code), "steps", route->steps, "fix", fix));
    }
    return json_pack("{si so si sb sI so so}", "schema", RESULT_SCHEMA, "routes", routes, "depth",
                     reach->depth, "complete", reach->depth >= reach->wanted_depth, "objects",
                     (json_int_t)reach->objects, "unconfirmed", json_strlist(&reach->unconfirmed),
                     "missing", json_strlist(&reach->missing));
}

static json_t *exposure_to_json(const struct result *step)
{
    json_t *objects = json_array();
    for (size_t i = 0; step && i < step->note_count; i++)
        if (step->notes[i].object)
            json_array_append_new(objects, json_text(step->notes[i].object));
    return objects;
}

static json_t *error_to_json(const struct peel *peel)
{
    char *error = assess_error(peel);
    json_t *json = json_text(error);
    free(error);
    return json;
}

json_t *triage_to_json(const struct triage *triage)
{
    const struct payload *payload = &triage->payload;
    const struct match *match = &triage->match;
    struct assessment worst = triage_assess(triage);
    json_t *json = json_pack(
        "{si so so so so so so ss ss so ss s{ss si} so so so so so so so}", "schema", RESULT_SCHEMA,
        "file", json_text(payload->path), "title", json_text(payload->title), "link",
        json_text(payload->link), "credit", json_text(payload->credit), "reported_severity",
        json_text(severity_names[payload->severity]), "profile", json_text(triage->profile),
        "standing", standing_names[worst.standing], "rules",
        triage->target ? "target" : triage_set_name(NULL, triage->worst), "severity",
        json_text(severity_names[worst.severity]), "reason", worst.reason, "tier", "name",
        worst.tier.name, "points", worst.tier.points, "absent_target", json_text(worst.absent),
        "minimal", json_text(triage->minimal.snippet.text), "not_minimized",
        json_text(minimize_end_reason(triage->minimal.end)), "duplicate",
        json_text(match->likeness == LIKENESS_SAME ? match->id : NULL), "similar",
        json_text(match->likeness == LIKENESS_SIMILAR ? match->id : NULL), "saved",
        json_text(triage->saved), "not_saved", json_text(triage->not_saved));
    json_object_set_new(json, "remarks", json_strlist(&triage->remarks));
    json_object_set_new(json, "ended_by", error_to_json(&triage->minimal.peels[triage->worst]));
    for (enum triage_set set = 0; set < TRIAGE_SETS; set++) {
        const struct peel *peel = &triage->minimal.peels[set];
        struct outcome outcome = outcome_of_peel(peel);
        json_t *side = outcome_to_json(&outcome);
        json_object_set_new(side, "partial", json_boolean(peel->partial));
        json_object_set_new(side, "exposure", exposure_to_json(assess_exposing_step(peel)));
        json_object_set_new(side, "standing", json_string(standing_names[assess(peel).standing]));
        json_object_set_new(side, "ended_by", error_to_json(peel));
        bool of_target = triage->target && set == TRIAGE_REFERENCE;
        if (of_target)
            json_object_set_new(side, "name", json_text(triage->target->rules.origin.id));
        json_object_set_new(json, of_target ? "target" : triage_set_name(NULL, set), side);
    }
    return json;
}
