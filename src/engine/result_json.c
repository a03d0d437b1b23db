/* The JSON form of a result: what users read, and what a supervisor sends to its front end. */
#include "engine/result.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "layers/explain.h"

static json_t *position(int value)
{
    return value > 0 ? json_integer(value) : json_null();
}

static json_t *event_to_json(const struct event *event)
{
    return json_pack("{ss ss ss so so sI so ss}", "layer", layer_names[rule_layer(event->rule)],
                     "rule", rule_ids[event->rule], "action", action_names[event->action], "line",
                     position(event->line), "column", position(event->column), "count",
                     (json_int_t)event->count, "detail", json_text(event->detail), "hint",
                     explain_rule(event->rule)->hint);
}

static json_t *remark(const char *kind, const char *detail)
{
    return json_pack("{ssso}", "kind", kind, "detail", json_text(detail));
}

static json_t *syntax_error_to_json(const struct result *result)
{
    if (!result->syntax_error.message)
        return json_null();
    return json_pack("{sososo}", "message", json_text(result->syntax_error.message), "line",
                     position(result->syntax_error.line), "column",
                     position(result->syntax_error.column));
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
        json_array_append_new(events, event_to_json(&result->events[i]));
    for (size_t i = 0; i < result->breach_count; i++)
        json_array_append_new(
            breaches, remark(breach_names[result->breaches[i].kind], result->breaches[i].detail));
    for (size_t i = 0; i < result->note_count; i++)
        json_array_append_new(notes,
                              remark(note_names[result->notes[i].kind], result->notes[i].detail));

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
    json_object_set_new(json, "rules", json_text(result->rules));
    json_object_set_new(json, "python", json_string(result_python_version()));
    json_object_set_new(json, "cell", json_string(cell_names[result->cell]));
    json_object_set_new(json, "landlock_abi", json_integer(result->landlock_abi));
    return json;
}

/* The position of the word under `key` among the names. If it has none: 0, and `ok` is cleared. */
static unsigned word_at(const json_t *json, const char *key, const char *const *names, size_t count,
                        bool *ok)
{
    int index = text_index(json_text_at(json, key), names, count);
    *ok = *ok && index >= 0;
    return index < 0 ? 0 : (unsigned)index;
}

static int int_at(const json_t *json, const char *key)
{
    return (int)json_integer_value(json_object_get(json, key));
}

static void stream_from_json(struct buf *stream, const json_t *string)
{
    buf_add(stream, json_string_value(string), json_string_length(string));
}

static bool lists_from_json(const json_t *json, struct result *result)
{
    bool ok = true;
    const json_t *item;
    for (size_t i = 0; (item = json_array_get(json_object_get(json, "events"), i)); i++) {
        *ARRAY_PUSH(result->events, result->event_count) = (struct event){
            .rule = word_at(item, "rule", rule_ids, RULE_COUNT, &ok),
            .action = word_at(item, "action", action_names, ACTION_COUNT, &ok),
            .line = int_at(item, "line"),
            .column = int_at(item, "column"),
            .count = (unsigned)int_at(item, "count"),
            .detail = xstrdup(json_text_at(item, "detail")),
        };
    }
    for (size_t i = 0; (item = json_array_get(json_object_get(json, "breaches"), i)); i++)
        result_add_breach(result, word_at(item, "kind", breach_names, BREACH_COUNT, &ok),
                          json_text_at(item, "detail"));
    for (size_t i = 0; (item = json_array_get(json_object_get(json, "notes"), i)); i++)
        result_add_note(result, word_at(item, "kind", note_names, NOTE_COUNT, &ok),
                        json_text_at(item, "detail"));
    return ok;
}

bool result_from_json(const json_t *json, struct result *result, struct error *error)
{
    *result = (struct result){0};
    bool ok = lists_from_json(json, result);
    result->verdict = word_at(json, "verdict", verdict_names, VERDICT_COUNT, &ok);
    result->cell = word_at(json, "cell", cell_names, CELL_COUNT, &ok);
    for (size_t i = 0; i < LAYER_COUNT; i++)
        result->layers[i] = word_at(json_object_get(json, "layers"), layer_names[i],
                                    layer_state_names, STATE_COUNT, &ok);

    const json_t *syntax = json_object_get(json, "syntax_error");
    if (json_is_object(syntax)) {
        result->syntax_error.message = xstrdup(json_text_at(syntax, "message"));
        result->syntax_error.line = int_at(syntax, "line");
        result->syntax_error.column = int_at(syntax, "column");
    }
    stream_from_json(&result->out, json_object_get(json, "stdout"));
    stream_from_json(&result->err, json_object_get(json, "stderr"));
    result->executed = json_is_integer(json_object_get(json, "exit_code"));
    result->exit_code = int_at(json, "exit_code");
    result->timed_out = json_is_true(json_object_get(json, "timed_out"));
    result->truncated = json_is_true(json_object_get(json, "truncated"));
    result->elapsed_ms = json_number_value(json_object_get(json, "elapsed_ms"));
    result->profile = xstrdup(json_text_at(json, "profile"));
    result->rules = xstrdup(json_text_at(json, "rules"));
    result->landlock_abi = int_at(json, "landlock_abi");
    if (!ok)
        result_free(result);
    return ok || FAIL(error, "not a result of schema %d", RESULT_SCHEMA);
}
