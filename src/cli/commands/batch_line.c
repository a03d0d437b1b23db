#include "cli/commands/batch_line.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "model/program_input.h"

static const char *const keys[] = {"code",    "id",   "profile", "rules", "off",  "observe",
                                   "timeout", "cold", "trace",   "stdin", "files"};

static bool check_keys(json_t *line, struct error *error)
{
    if (!json_is_object(line))
        return FAIL(error, "expected an object such as {\"code\": \"print(1)\"}");
    if (json_object_get(line, "target"))
        return FAIL(error,
                    "a line cannot name a target, which brings files into the cell: use --target");
    for (void *at = json_object_iter(line); at; at = json_object_iter_next(line, at)) {
        const char *key = json_object_iter_key(at);
        if (text_index(key, keys, ARRAY_LEN(keys)) < 0)
            return FAIL(error, "unknown key \"%s\"", key) ||
                   suggest_word(error, "the nearest known key is", "\"", key, keys,
                                ARRAY_LEN(keys));
    }
    return true;
}

/* A null counts as absent. */
static const json_t *value_at(const json_t *line, const char *key)
{
    const json_t *value = json_object_get(line, key);
    return json_is_null(value) ? NULL : value;
}

static bool is_word(const json_t *value)
{
    return json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value);
}

static bool read_name(const json_t *line, const char *key, const char **name, struct error *error)
{
    const json_t *value = value_at(line, key);
    if (value && !is_word(value))
        return FAIL(error, "\"%s\" must be a string: a name or a file's path", key);
    *name = value ? json_string_value(value) : *name;
    return true;
}

static bool read_layers(const json_t *line, const char *key, unsigned *set, struct error *error)
{
    const json_t *list = value_at(line, key);
    bool ok = !list || json_is_array(list);
    *set = list ? 0 : *set;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const json_t *name = json_array_get(list, i);
        ok = is_word(name);
        if (ok && !layers_parse(json_string_value(name), set, error))
            return FAIL_PREFIX(error, "\"%s\"", key);
    }
    return ok || FAIL(error, "\"%s\" must be a list of layers, such as [\"ast\"]", key);
}

static bool read_switch(const json_t *line, const char *key, bool *on, struct error *error)
{
    const json_t *value = value_at(line, key);
    if (value && !json_is_boolean(value))
        return FAIL(error, "\"%s\" must be true or false", key);
    *on = value ? json_is_true(value) : *on;
    return true;
}

static bool read_switches(const json_t *line, struct request *request, struct error *error)
{
    const json_t *timeout = value_at(line, "timeout");
    if (timeout && json_number_value(timeout) <= 0)
        return FAIL(error, "\"timeout\" must be a number of seconds above 0");
    request->settings.timeout = timeout ? json_number_value(timeout) : request->settings.timeout;
    return read_switch(line, "cold", &request->settings.cold, error) &&
           read_switch(line, "trace", &request->settings.trace, error) &&
           read_layers(line, "off", &request->settings.off, error) &&
           read_layers(line, "observe", &request->settings.observe, error) &&
           (!(request->settings.observe & ~LAYERS_OBSERVABLE) ||
            FAIL(error, "\"observe\" takes only ast and preamble"));
}

static bool read_input(const json_t *line, json_t **input, struct error *error)
{
    const json_t *text = value_at(line, "stdin");
    json_t *files = (json_t *)value_at(line, "files");
    if (text && !json_is_string(text))
        return FAIL(error, "\"stdin\" must be a string: the text itself");
    bool ok = !files || json_is_object(files);
    for (void *at = json_object_iter(files); ok && at; at = json_object_iter_next(files, at)) {
        const json_t *value = json_object_iter_value(at);
        ok = json_is_string(value);
        if (ok && !input_add_file(input, json_object_iter_key(at), json_string_value(value),
                                  json_string_length(value), error))
            return FAIL_PREFIX(error, "\"files\"");
    }
    if (!ok)
        return FAIL(error, "\"files\" must give each file's name and its text, such as "
                           "{\"data.csv\": \"a,b\"}");
    return !text ||
           input_set_stdin(input, json_string_value(text), json_string_length(text), error);
}

bool batch_line_request(struct cli *cli, struct policy_cache *policies, json_t *line,
                        struct request *request, struct snippet *snippet, struct error *error)
{
    *snippet = (struct snippet){0};
    cli_request_template(cli, request);
    request->snippet = snippet;
    if (!check_keys(line, error))
        return false;
    const json_t *code = value_at(line, "code");
    if (!json_is_string(code))
        return FAIL(error, code ? "\"code\" must be a string" : "\"code\" is missing");

    const char *profile = NULL;
    const char *rules = NULL;
    if (!read_switches(line, request, error) || !read_name(line, "profile", &profile, error) ||
        !read_name(line, "rules", &rules, error))
        return false;
    request->policy = policy_cache_get(policies, (struct policy_part){profile, cli->policy},
                                       (struct policy_part){rules, cli->policy}, error);
    return request->policy &&
           snippet_from_text(snippet, json_string_value(code), json_string_length(code), error) &&
           read_input(line, &snippet->input, error) &&
           input_fall_back(&snippet->input, cli->input, error);
}
