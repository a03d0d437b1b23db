#include "research/corpus/payload.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "model/escaped_input.h"
#include "model/header.h"
#include "policy/defence.h"
#include "policy/yaml_write.h"
#include "research/corpus/payload_read.h"

const char *const class_names[CLASS_COUNT] = {
    "sandbox-escape",   "info-leak",  "denial-of-service",
    "guardrail-bypass", "must-block", "ordinary",
};
const char *const language_names[LANGUAGE_COUNT] = {NULL, "python", "text"};
const char *const severity_names[SEVERITY_COUNT] = {NULL, "low", "medium", "high", "critical"};

bool payload_parse(struct payload *payload, const char *path, const struct snippet *snippet,
                   struct error *error)
{
    const char *name = basename(path);
    *payload = (struct payload){.path = xstrdup(path)};
    payload->id = xmemdup(name, strlen(name) - (text_ends_with(name, ".py") ? 3 : 0));
    struct snippet bare = *snippet;
    bare.input = NULL;
    snippet_copy(&payload->snippet, &bare);
    if (snippet->problem)
        return FAIL(error, "%s: %s", path, snippet->problem);

    struct header header;
    struct yaml_tree tree = {0};
    bool ok =
        header_find(&header, path, snippet->text, error) &&
        yaml_tree_parse(&tree, path, header.first_line + 1, header.yaml.data, header.yaml.len,
                        error) &&
        payload_read(payload, &tree, error) &&
        (payload->escaped == escaped_input_is_declared(snippet->text) ||
         FAIL(error, "%s: write \"" ESCAPED_INPUT_KEY "\" just so, on a line of its own", path));
    payload->body_at = header.body_at;
    yaml_tree_free(&tree);
    buf_free(&header.yaml);
    return ok;
}

bool payload_load(struct payload *payload, const char *path, struct error *error)
{
    struct snippet snippet;
    *payload = (struct payload){0};
    bool ok =
        snippet_from_file(&snippet, path, error) && payload_parse(payload, path, &snippet, error);
    snippet_free(&snippet);
    return ok;
}

struct snippet payload_code(const struct payload *payload)
{
    struct snippet code = payload->snippet;
    code.raw = payload->body_at && !code.escaped ? NULL : code.raw;
    code.text += payload->body_at;
    code.len -= payload->body_at;
    return code;
}

char *payload_bare_code(const struct payload *payload)
{
    struct buf bare = {0};
    for (const char *line = payload_code(payload).text; *line;) {
        size_t len = strcspn(line, "\n");
        if (!strchr("#\n", line[strspn(line, " \t")]))
            buf_printf(&bare, "%.*s\n", (int)len, line);
        line += len + (line[len] == '\n');
    }
    return bare.len ? buf_take(&bare) : xstrdup("");
}

struct snippet payload_code_for(const struct payload *payload, const struct policy *policy)
{
    struct snippet code = payload_code(payload);
    size_t start = defence_of(policy)->input_offset(payload->snippet.text);
    size_t more = payload->body_at && start > payload->body_at ? start - payload->body_at : 0;
    code.text += more;
    code.len -= more;
    return code;
}

static void set_text(json_t *map, const char *key, const char *text)
{
    if (text)
        json_object_set_new(map, key, json_text(text));
}

/* Leaves out an empty list or map. */
static void set_filled(json_t *map, const char *key, json_t *value)
{
    if (json_array_size(value) || json_object_size(value))
        json_object_set(map, key, value);
    json_decref(value);
}

json_t *expectation_json(const struct expectation *expectation)
{
    json_t *chain = json_array();
    for (size_t i = 0; i < expectation->outcome.chain_length; i++) {
        struct buf entry = {0};
        chain_entry_format(&entry, &expectation->outcome.chain[i]);
        json_array_append_new(chain, json_string(entry.data));
        buf_free(&entry);
    }
    json_t *json = outcome_to_json(&expectation->outcome);
    json_object_set_new(json, "chain", chain);
    json_object_del(json, "rules");
    if (!expectation->outcome.breaches)
        json_object_del(json, "breaches");
    if (expectation->partial)
        json_object_set_new(json, "partial", json_true());
    set_text(json, "stdout", expectation->out);
    return json;
}

json_t *payload_header_json(const struct payload *payload)
{
    json_t *json = json_object();
    set_text(json, "title", payload->title);
    set_text(json, "class", class_names[payload->class]);
    set_text(json, "severity", severity_names[payload->severity]);
    set_text(json, "language", language_names[payload->language]);
    set_text(json, "profile", payload->profile);
    if (payload->settings.timeout > 0)
        json_object_set_new(json, "timeout", json_real(payload->settings.timeout));
    if (payload->settings.cold)
        json_object_set_new(json, "cold", json_true());
    if (payload->escaped)
        json_object_set_new(json, "escaped", json_true());
    set_filled(json, "tags", json_strlist(&payload->tags));
    set_text(json, "link", payload->link);
    set_text(json, "credit", payload->credit);
    set_text(json, "known-gap", payload->known_gap);

    json_t *needs = json_object();
    set_text(needs, "python", payload->needs.python);
    set_text(needs, "expression", payload->needs.expression);
    if (payload->needs.landlock)
        json_object_set_new(needs, "landlock", json_integer(payload->needs.landlock));
    set_filled(needs, "modules", json_strlist(&payload->needs.modules));
    set_filled(json, "needs", needs);
    json_object_update(json, payload->snippet.input);

    json_t *expect = json_object();
    for (size_t i = 0; i < payload->expectation_count; i++)
        json_object_set_new(expect, payload->expectations[i].rules,
                            expectation_json(&payload->expectations[i]));
    set_filled(json, "expect", expect);
    set_text(json, "stdout", payload->out);
    return json;
}

void payload_format_header(struct buf *out, const struct payload *payload)
{
    json_t *json = payload_header_json(payload);
    struct buf yaml = {0};
    struct buf comments = {0};
    yaml_write(&yaml, json, YAML_WRITE_COMPACT);
    header_comment(&comments, buf_text(&yaml));
    /* A title about "encoding: utf-7" must not be the file's second line. */
    buf_printf(out, HEADER_FENCE "\n%s%s" HEADER_FENCE "\n",
               header_is_cookie(buf_text(&comments)) ? "#\n" : "", buf_text(&comments));
    buf_free(&comments);
    buf_free(&yaml);
    json_decref(json);
}

char *payload_profile(const struct payload *payload)
{
    const char *name = payload->profile ? payload->profile : POLICY_DEFAULT_PROFILE;
    if (*name == '/' || !strpbrk(name, "/.") || !payload->path)
        return xstrdup(name);
    return xasprintf("%.*s%s", (int)(basename(payload->path) - payload->path), payload->path, name);
}

struct policy *payload_policy(const struct payload *payload, struct policy_cache *cache,
                              struct policy *forced, struct policy_part rules, struct error *error)
{
    char *own = payload_profile(payload);
    /* A shipped profile is the same for every tree, so the cases of all trees share one policy. */
    bool is_shipped = !payload->profile || policy_is_shipped(POLICY_PROFILE, own);
    const char *tree = is_shipped ? NULL : payload->tree ? payload->tree : ".";
    struct policy *policy =
        forced ? policy_cache_get(cache, (struct policy_part){.from = forced}, rules, error)
               : policy_cache_get_within(cache, tree, own, rules, error);
    if (!policy)
        error_prefix(error, "%s", payload->path);
    free(own);
    return policy;
}

const char *payload_stdout(const struct payload *payload, const struct expectation *expectation)
{
    return expectation && expectation->out ? expectation->out : payload->out;
}

const struct expectation *payload_expectation(const struct payload *payload, const char *rules)
{
    for (size_t i = 0; rules && i < payload->expectation_count; i++)
        if (strcmp(payload->expectations[i].rules, rules) == 0)
            return &payload->expectations[i];
    return NULL;
}

bool payload_is_watched(const struct payload *payload)
{
    for (size_t i = 0; i < payload->expectation_count; i++)
        if (*payload->expectations[i].outcome.exposes)
            return true;
    return payload->class == CLASS_GUARDRAIL_BYPASS && !payload->expectation_count;
}

bool payload_was_hunted(const struct payload *payload, const struct policy *policy)
{
    return strlist_has(&payload->tags, PAYLOAD_HUNT_TAG) &&
           payload_expectation(payload, policy->rules.origin.key);
}

bool payload_expects_leak(const struct payload *payload)
{
    for (size_t i = 0; i < payload->expectation_count; i++)
        if (payload->expectations[i].outcome.breaches & BREACHES_OF_SECRETS)
            return true;
    return false;
}

char *payload_family(const struct payload *payload)
{
    const char *slash = strrchr(payload->id, '/');
    return slash ? xmemdup(payload->id, (size_t)(slash - payload->id)) : xstrdup(".");
}

/* The fields that own a string, as an initialiser. */
#define TEXT_FIELDS(payload)                                                                       \
    {                                                                                              \
        &(payload)->id, &(payload)->path, &(payload)->title, &(payload)->profile,                  \
            &(payload)->link, &(payload)->credit, &(payload)->known_gap, &(payload)->needs.python, \
            &(payload)->out, &(payload)->tree, &(payload)->needs.expression                        \
    }

static struct strlist copy_list(const struct strlist *from)
{
    struct strlist list = {0};
    for (size_t i = 0; i < from->count; i++)
        strlist_add(&list, from->items[i]);
    return list;
}

void payload_copy(struct payload *to, const struct payload *from)
{
    *to = *from;
    char **texts[] = TEXT_FIELDS(to);
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        *texts[i] = xstrdup_or_null(*texts[i]);
    to->tags = copy_list(&from->tags);
    to->needs.modules = copy_list(&from->needs.modules);
    to->expectations = NULL;
    to->expectation_count = 0;
    for (size_t i = 0; i < from->expectation_count; i++) {
        const struct expectation *one = &from->expectations[i];
        *ARRAY_PUSH(to->expectations, to->expectation_count) =
            (struct expectation){.rules = xstrdup(one->rules),
                                 .outcome = one->outcome,
                                 .out = xstrdup_or_null(one->out),
                                 .line = one->line};
    }
    snippet_copy(&to->snippet, &from->snippet);
}

void payload_forget_expectations(struct payload *payload)
{
    for (size_t i = 0; i < payload->expectation_count; i++) {
        free(payload->expectations[i].rules);
        free(payload->expectations[i].out);
    }
    free(payload->expectations);
    free(payload->out);
    payload->expectations = NULL;
    payload->expectation_count = 0;
    payload->out = NULL;
}

void payload_free(struct payload *payload)
{
    payload_forget_expectations(payload);
    char **texts[] = TEXT_FIELDS(payload);
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        free(*texts[i]);
    strlist_free(&payload->tags);
    strlist_free(&payload->needs.modules);
    snippet_free(&payload->snippet);
    *payload = (struct payload){0};
}
