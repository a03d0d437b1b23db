#include "render/corpus/corpus_json.h"

#include "base/json.h"
#include "render/result/result_json.h"
#include "research/replay/replay_caveats.h"

static json_t *count(size_t number)
{
    return json_integer((json_int_t)number);
}

/* The field "target", as a result has it. */
static json_t *target_field(const struct policy *policy)
{
    json_t *fields = defence_to_json(defence_of(policy), policy->rules.origin.id, NULL);
    json_t *target = json_incref(json_object_get(fields, "target"));
    json_decref(fields);
    return target;
}

/* Takes the warnings. `doubt` is NULL if it is conclusive. */
static json_t *with_caveats(json_t *json, struct strlist warnings, const char *doubt)
{
    json_object_set_new(json, "warnings", json_strlist(&warnings));
    json_object_set_new(json, "inconclusive", json_text(doubt));
    strlist_free(&warnings);
    return json;
}

static json_t *case_json(const struct replay_case *replayed)
{
    json_t *expected = json_object();
    json_t *actual = json_object();
    json_t *files = json_object();
    for (size_t i = 0; i < replayed->check_count; i++) {
        const struct replay_check *check = &replayed->checks[i];
        struct outcome outcome = outcome_of_peel(&check->actual);
        json_t *wanted = check->expected ? outcome_to_json(&check->wanted) : json_null();
        json_t *seen = check->actual.step_count ? outcome_to_json(&outcome) : json_null();
        if (check->wanted_out) {
            const struct buf *out = &peel_last(&check->actual)->out;
            json_object_set_new(wanted, "stdout", json_text(check->wanted_out));
            json_object_set_new(seen, "stdout", json_bytes(buf_text(out), out->len));
        }
        json_object_set_new(expected, check->rules, wanted);
        json_object_set_new(actual, check->rules, seen);
        if (check->set->file)
            json_object_set_new(files, check->rules, json_text(check->set->file));
    }
    const struct payload *payload = replayed->payload;
    return json_pack("{so so ss ss so sb so so so}", "id", json_text(payload->id), "path",
                     json_text(payload->path), "class", class_names[payload->class], "status",
                     replay_status_names[replayed->status], "reason", json_text(replayed->reason),
                     "updated", replayed->updated, "expected", expected, "actual", actual,
                     "rules_files", files);
}

static json_t *baseline_json(const struct replay *replay)
{
    const struct baseline *baseline = replay->baseline;
    if (!baseline)
        return json_null();
    json_t *added = json_array();
    json_t *gone = json_array();
    for (size_t i = 0; i < replay->count; i++) {
        const struct replay_case *replayed = &replay->cases[i];
        if (!replayed->checks[0].expected && replayed->status != REPLAY_SKIPPED)
            json_array_append_new(added, json_text(replayed->payload->id));
    }
    for (size_t i = 0; i < baseline->count; i++)
        if (baseline->entries[i].gone)
            json_array_append_new(gone, json_text(baseline->entries[i].id));
    return json_pack("{so so so so so sb so}", "file", json_text(baseline->path), "rules",
                     json_text(baseline->rules), "profile", json_text(baseline->profile), "new",
                     added, "gone", gone, "updated", replay->baseline_saved, "accepted_escapes",
                     count(replay_accepted_escapes(replay)));
}

/* The totals, and the host that they hold for. */
static json_t *replay_summary(const struct replay *replay)
{
    json_t *json = json_pack("{si}", "schema", RESULT_SCHEMA);
    for (enum replay_status status = 0; status < REPLAY_COUNT; status++)
        json_object_set_new(json, replay_status_names[status], count(replay->totals[status]));
    json_object_update_new(json, json_pack("{ss ss si}", "python", replay_python_version(replay),
                                           "cell", cell_names[replay->host.cell], "landlock_abi",
                                           replay->host.landlock_abi));
    const struct replay_set *set = replay_file_set(replay);
    const char *profile = replay->profile ? replay->profile->profile.origin.file : NULL;
    json_object_update_new(json, json_pack("{so so so so so so}", "for_other_pythons",
                                           count(replay->for_other_pythons), "target",
                                           set ? target_field(set->policy) : json_null(),
                                           "rules_file", json_text(set ? set->file : NULL),
                                           "profile_file", json_text(profile), "unchecked_rules",
                                           json_strlist(&replay->other_sets), "baseline",
                                           baseline_json(replay)));
    return json;
}

json_t *replay_to_json(const struct replay *replay)
{
    json_t *cases = json_array();
    for (size_t i = 0; i < replay->count; i++)
        json_array_append_new(cases, case_json(&replay->cases[i]));
    json_t *json = replay_summary(replay);
    json_object_update_new(json, json_pack("{so so so}", "runs", count(replay->runs), "elapsed_ms",
                                           count((size_t)replay->elapsed_ms), "cases", cases));
    struct error doubt;
    json_object_set_new(json, "untested", count(replay->assurance.untested));
    return with_caveats(json, replay_warnings(replay),
                        replay_is_conclusive(replay, &doubt) ? NULL : doubt.message);
}

json_t *added_to_json(const struct payload *saved)
{
    return json_pack("{si so so so}", "schema", RESULT_SCHEMA, "id", json_text(saved->id), "path",
                     json_text(saved->path), "header", payload_header_json(saved));
}

static json_t *layers_json(unsigned layers)
{
    json_t *names = json_array();
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        if (layers & LAYER_BIT(layer))
            json_array_append_new(names, json_string(layer_names[layer]));
    return names;
}

static json_t *side_json(const char *name, const struct policy *policy,
                         const struct diff_side *side)
{
    return json_pack("{so so so so so so so}", "name", json_text(name), "untested",
                     count(side->assurance.untested), "target", target_field(policy), "rules_file",
                     json_text(policy->rules.origin.file), "profile_file",
                     json_text(policy->profile.origin.file), "escapes", count(side->escapes),
                     "working", count(side->working));
}

static json_t *changed_json(const struct diff_change *change, const struct outcome *outcome,
                            size_t side)
{
    json_t *json = outcome_to_json(outcome);
    if (change->payload->class != CLASS_ORDINARY)
        json_object_set_new(json, "standing", json_string(standing_names[change->standings[side]]));
    return json;
}

json_t *diff_to_json(const struct diff *diff, const struct diff_options *options,
                     const char *before, const char *after)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < diff->change_count; i++) {
        const struct diff_change *change = &diff->changes[i];
        json_array_append_new(
            changes,
            json_pack("{so ss sb so so so so}", "id", json_text(change->payload->id), "kind",
                      diff_kind_names[change->kind], "regression", DIFF_IS_REGRESSION(change->kind),
                      "lost", layers_json(change->lost), "gained", layers_json(change->gained),
                      "before", changed_json(change, &change->before, 0), "after",
                      changed_json(change, &change->after, 1)));
    }
    struct error doubt;
    json_t *json =
        json_pack("{si so so so so so so so}", "schema", RESULT_SCHEMA, "before",
                  side_json(before, options->before, &diff->before), "after",
                  side_json(after, options->after, &diff->after), "attacks", count(diff->attacks),
                  "ordinary", count(diff->ordinary), "partial", count(diff->partial), "skipped",
                  count(diff->skipped), "changes", changes);
    return with_caveats(json, diff_warnings(diff),
                        diff_is_conclusive(diff, &doubt) ? NULL : doubt.message);
}

static json_t *family_json(const struct coverage_family *family)
{
    json_t *json = json_pack("{so* so}", "family", family->name ? json_text(family->name) : NULL,
                             "attacks", count(family->attacks));
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        json_object_set_new(json, layer_names[layer], count(family->layers[layer]));
    json_object_set_new(json, "none", count(family->unstopped));
    return json;
}

static json_t *set_json(const struct coverage_set *set)
{
    json_t *families = json_array();
    json_t *singles = json_array();
    json_t *pinned = json_object();
    json_t *unpinned = json_array();
    json_t *unchecked = json_object();
    for (size_t i = 0; i < set->family_count; i++)
        json_array_append_new(families, family_json(&set->families[i]));
    for (size_t i = 0; i < set->single_count; i++)
        json_array_append_new(singles,
                              json_pack("{so ss}", "id", json_text(set->singles[i].payload->id),
                                        "layer", layer_names[set->singles[i].layer]));
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        const struct pin *pin = &set->pins[rule];
        if (pin->state == PIN_PINNED)
            json_object_set_new(pinned, rule_ids[rule], json_text(pin->by->id));
        else if (pin->state == PIN_UNPINNED)
            json_array_append_new(unpinned, json_string(rule_ids[rule]));
        else if (pin->state == PIN_UNCHECKED)
            json_object_set_new(unchecked, rule_ids[rule], json_string(pin->why));
    }
    return json_pack("{so so so so so so so}", "file", json_text(set->rules->file), "families",
                     families, "total", family_json(&set->total), "single_layer", singles, "pinned",
                     pinned, "unpinned", unpinned, "unchecked", unchecked);
}

json_t *coverage_to_json(const struct coverage *coverage)
{
    json_t *sets = json_object();
    for (size_t i = 0; i < coverage->set_count; i++) {
        const struct replay_set *rules = coverage->sets[i].rules;
        bool in_place = rules->base && !coverage->replay.baseline;
        json_object_set_new(sets, in_place ? rules->base : rules->name,
                            set_json(&coverage->sets[i]));
    }
    json_t *json = replay_summary(&coverage->replay);
    json_object_set_new(json, "rules", sets);
    return json;
}
