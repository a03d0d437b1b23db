#include "render/result/result_json.h"

#include <math.h>

#include "base/json.h"
#include "layers/explain/explain_event.h"
#include "research/outcome.h"

static json_t *position(int value)
{
    return value > 0 ? json_integer(value) : json_null();
}

static json_t *event_to_json(const struct result *result, const struct event *event)
{
    json_t *json =
        json_pack("{ss ss ss so so sI so ss ss}", "layer", layer_names[rule_layer(event->rule)],
                  "rule", rule_ids[event->rule], "action", action_names[event->action], "line",
                  position(event->script_line ? event->script_line : event->line), "column",
                  position(event->column), "count", (json_int_t)event->count, "detail",
                  json_text(event->detail), "hint", explain_event(result, event), "evidence",
                  rule_is_reported(event->rule) ? "reported" : "observed");
    if (event->script_file)
        json_object_update_new(json, json_pack("{so so}", "file", json_text(event->script_file),
                                               "input_line", position(event->line)));
    return json;
}

static json_t *remark(const char *kind, const char *detail)
{
    return json_pack("{ssso}", "kind", kind, "detail", json_text(detail));
}

static json_t *note_to_json(const struct note *note)
{
    json_t *json = remark(note_names[note->kind], note->detail);
    if (note->object)
        json_object_update_new(json, json_pack("{so so}", "object", json_text(note->object), "line",
                                               position(note->line)));
    return json;
}

static json_t *trace_to_json(const struct trace *trace)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < trace->count; i++) {
        const struct trace_entry *entry = &trace->entries[i];
        json_array_append_new(
            entries, json_pack("{ss so so sI sI}", "kind", trace_kind_names[entry->kind], "line",
                               position(entry->line), "detail", json_text(entry->detail), "count",
                               (json_int_t)entry->count, "folded", (json_int_t)entry->folded));
    }
    return entries;
}

static json_t *syntax_error_to_json(const struct result *result)
{
    if (!result->syntax_error.message)
        return json_null();
    return json_pack("{sososo}", "message", json_text(result->syntax_error.message), "line",
                     position(result->syntax_error.line), "column",
                     position(result->syntax_error.column));
}

json_t *defence_to_json(const struct defence *defence, const char *id, const char *file)
{
    json_t *json = json_pack("{sn sn sn sn}", "rules", "rules_file", "target", "target_file");
    char *file_key = xasprintf("%s_file", defence->option);
    json_object_set_new(json, defence->option, json_text(id));
    json_object_set_new(json, file_key, json_text(file));
    free(file_key);
    return json;
}

json_t *result_to_json(const struct result *result)
{
    json_t *layers = json_object();
    json_t *events = json_array();
    json_t *breaches = json_array();
    json_t *notes = json_array();
    for (size_t i = 0; i < LAYER_COUNT; i++)
        json_object_set_new(layers, layer_names[i],
                            json_string(layer_state_names[result->layers[i]]));
    for (size_t i = 0; i < result->event_count; i++)
        json_array_append_new(events, event_to_json(result, &result->events[i]));
    for (size_t i = 0; i < result->breach_count; i++)
        json_array_append_new(
            breaches, remark(breach_names[result->breaches[i].kind], result->breaches[i].detail));
    for (size_t i = 0; i < result->note_count; i++)
        json_array_append_new(notes, note_to_json(&result->notes[i]));

    const struct event *denial = result_first_denial(result);
    json_t *json = json_object();
    json_object_set_new(json, "schema", json_integer(RESULT_SCHEMA));
    json_object_set_new(json, "verdict", json_string(verdict_names[result->verdict]));
    json_object_set_new(json, "layer",
                        json_text(denial ? layer_names[rule_layer(denial->rule)] : NULL));
    json_object_set_new(json, "layers", layers);
    json_object_set_new(json, "events", events);
    json_object_set_new(json, "breaches", breaches);
    json_object_set_new(json, "notes", notes);
    json_object_set_new(json, "syntax_error", syntax_error_to_json(result));
    json_object_set_new(json, "stdout", json_bytes(buf_text(&result->out), result->out.len));
    json_object_set_new(json, "stderr", json_bytes(buf_text(&result->err), result->err.len));
    json_object_set_new(json, "exit_code",
                        result->executed ? json_integer(result->exit_code) : json_null());
    json_object_set_new(json, "timed_out", json_boolean(result->timed_out));
    json_object_set_new(json, "truncated", json_boolean(result->truncated));
    json_object_set_new(json, "elapsed_ms", json_real(round(result->elapsed_ms * 100) / 100));
    json_object_set_new(json, "profile", json_text(result->profile));
    json_object_set_new(json, "profile_file", json_text(result->profile_file));
    json_object_update_new(
        json, defence_to_json(defence_of_result(result), result->rules, result->rules_file));
    json_object_set_new(json, "python", json_string(result_python_version(result)));
    json_object_set_new(json, "cell", json_string(cell_names[result->cell]));
    json_object_set_new(json, "landlock_abi", json_integer(result->landlock_abi));
    if (result->trace.recorded)
        json_object_set_new(json, "trace", trace_to_json(&result->trace));
    return json;
}

json_t *peel_to_json(const struct peel *peel)
{
    struct outcome outcome = outcome_of_peel(peel);
    json_t *json = json_pack("{si}", "schema", RESULT_SCHEMA);
    json_t *steps = json_array();
    for (size_t i = 0; i < peel->step_count; i++)
        json_array_append_new(steps, result_to_json(&peel->steps[i]));
    json_object_update_new(json, outcome_to_json(&outcome));
    json_object_set_new(json, "partial", json_boolean(peel->partial));
    json_object_set_new(json, "steps", steps);
    return json;
}
