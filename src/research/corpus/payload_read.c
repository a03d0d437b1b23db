#include "research/corpus/payload_read.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "model/program_input.h"
#include "policy/policy.h"
#include "research/corpus/version.h"

#define ABI_LIMIT 1000

struct reader {
    const struct yaml_tree *tree;
    struct error *error;
};

#define READ_FAIL(reader, node, ...) YAML_FAIL((reader)->tree, node, (reader)->error, __VA_ARGS__)
#define CHECK_KEYS(reader, map, keys)                                                              \
    yaml_check_keys((reader)->tree, map, keys, ARRAY_LEN(keys), (reader)->error)

/* A key with nothing after it counts as absent. */
static const struct yaml_node *given(const struct yaml_node *map, const char *key)
{
    const struct yaml_node *node = yaml_get(map, key);
    return node && node->kind != NODE_NULL ? node : NULL;
}

/* The items of a list; one word stands for a list of itself. */
static size_t item_count(const struct yaml_node *list)
{
    return !list ? 0 : list->kind == NODE_LIST ? list->count : 1;
}

static const struct yaml_node *item(const struct yaml_node *list, size_t index)
{
    return list->kind == NODE_LIST ? list->items[index] : list;
}

static bool read_text(const struct reader *reader, const struct yaml_node *map, const char *key,
                      char **text)
{
    const struct yaml_node *node = given(map, key);
    if (node && !node->text)
        return READ_FAIL(reader, node, "%s must be text; put it in quotes", key);
    *text = node ? xstrdup(node->text) : NULL;
    return true;
}

static bool read_words(const struct reader *reader, const struct yaml_node *map, const char *key,
                       struct strlist *words)
{
    const struct yaml_node *list = given(map, key);
    for (size_t i = 0; i < item_count(list); i++) {
        if (!item(list, i)->text)
            return READ_FAIL(reader, item(list, i), "%s must be a list of words", key);
        strlist_add_new(words, item(list, i)->text);
    }
    return true;
}

static bool read_choice(const struct reader *reader, const struct yaml_node *node, const char *what,
                        const char *const *names, size_t count, unsigned *choice)
{
    for (*choice = 0; *choice < count; ++*choice)
        if (names[*choice] && node->text && strcasecmp(names[*choice], node->text) == 0)
            return true;
    struct buf list = {0};
    text_join(&list, names, count, ~0U, ", ");
    if (node->text)
        buf_printf(&list, ", not \"%s\"", node->text);
    yaml_error(reader->tree, node, reader->error, "%s must be one of %s", what, buf_text(&list));
    buf_free(&list);
    return false;
}

static bool read_chain(const struct reader *reader, const struct yaml_node *list,
                       struct outcome *outcome)
{
    for (size_t i = 0; i < item_count(list); i++) {
        const struct yaml_node *node = item(list, i);
        struct chain_entry entry;
        struct error why;
        if (!node->text)
            return READ_FAIL(reader, node,
                             "a chain is a list of LAYER[:RULE][@ABI], with no space in an entry");
        if (!chain_entry_parse(node->text, &entry, &why))
            return READ_FAIL(reader, node, "%s", why.message);
        if (outcome_layers(outcome) & LAYER_BIT(entry.layer))
            return READ_FAIL(reader, node, "%s is in the chain twice", layer_names[entry.layer]);
        outcome->chain[outcome->chain_length++] = entry;
    }
    return true;
}

static bool read_exposes(const struct reader *reader, const struct yaml_node *node,
                         struct outcome *outcome)
{
    if (!node)
        return true;
    if (!node->text || !*node->text || strlen(node->text) > OUTCOME_NAME_LIMIT)
        return READ_FAIL(reader, node, "exposes must name one object, such as os, in 1 to %d bytes",
                         OUTCOME_NAME_LIMIT);
    memcpy(outcome->exposes, node->text, strlen(node->text) + 1);
    return true;
}

static bool read_outcome(const struct reader *reader, const struct yaml_node *map,
                         struct outcome *outcome)
{
    const struct yaml_node *end = given(map, "end");
    const struct yaml_node *breaches = given(map, "breaches");
    unsigned choice;
    if (!end)
        return READ_FAIL(reader, map, "an expectation needs `end`: the verdict after the chain");
    if (!read_chain(reader, given(map, "chain"), outcome) ||
        !read_choice(reader, end, "end", verdict_names, VERDICT_COUNT, &choice))
        return false;
    outcome->end = choice;
    for (size_t i = 0; i < item_count(breaches); i++) {
        if (!read_choice(reader, item(breaches, i), "a breach", breach_names, BREACH_COUNT,
                         &choice))
            return false;
        outcome->breaches |= 1U << choice;
    }
    return read_exposes(reader, given(map, "exposes"), outcome);
}

bool payload_read_expectation(struct expectation *expectation, const struct yaml_tree *tree,
                              const struct yaml_node *map, struct error *error)
{
    const struct reader *reader = &(struct reader){tree, error};
    if (!read_outcome(reader, map, &expectation->outcome))
        return false;
    if (expectation->outcome.end == VERDICT_BLOCKED && !expectation->partial &&
        !outcome_ends_in_refusal(&expectation->outcome))
        return READ_FAIL(reader, given(map, "end"),
                         "end is the verdict once nothing blocks, so never \"blocked\"");
    return read_text(reader, map, "stdout", &expectation->out);
}

/* A key may name any rule set: which of them can be found is for a replay to say. */
static bool read_expectations(const struct reader *reader, const struct yaml_node *map,
                              struct payload *payload)
{
    static const char *const keys[] = {"chain", "end", "breaches", "exposes", "stdout"};
    if (map && (map->kind != NODE_MAP || (given(map, "end") && given(map, "end")->text)))
        return READ_FAIL(reader, map,
                         "an expectation goes under the name of its rule set, such as "
                         "\"" POLICY_DEFAULT_RULES ": {end: allowed}\"");
    for (size_t i = 0; map && i < map->count; i += 2) {
        const struct yaml_node *value = map->items[i + 1];
        struct expectation *one = ARRAY_PUSH(payload->expectations, payload->expectation_count);
        one->rules = xstrdup(map->items[i]->text);
        one->line = map->items[i]->line;
        if (!CHECK_KEYS(reader, value, keys) ||
            !payload_read_expectation(one, reader->tree, value, reader->error))
            return false;
    }
    return true;
}

static bool read_needs(const struct reader *reader, const struct yaml_node *map,
                       struct payload *payload)
{
    static const char *const keys[] = {"python", "landlock", "modules", "expression"};
    if (!map)
        return true;
    if (!CHECK_KEYS(reader, map, keys) ||
        !read_text(reader, map, "python", &payload->needs.python) ||
        !read_text(reader, map, "expression", &payload->needs.expression) ||
        !read_words(reader, map, "modules", &payload->needs.modules))
        return false;
    bool inside;
    struct error why;
    if (payload->needs.python && !version_in_range("3", payload->needs.python, &inside, &why))
        return READ_FAIL(reader, given(map, "python"), "%s", why.message);

    const struct yaml_node *landlock = given(map, "landlock");
    double abi = 0;
    if (landlock && !yaml_to_number(reader->tree, landlock, "landlock", &abi, reader->error))
        return false;
    if (landlock && (abi < 1 || abi > ABI_LIMIT || abi != (int)abi))
        return READ_FAIL(reader, landlock, "landlock must be an ABI: a whole number from 1");
    payload->needs.landlock = (int)abi;
    return true;
}

static bool read_kind(const struct reader *reader, const struct yaml_node *root,
                      struct payload *payload)
{
    const struct yaml_node *class = given(root, "class");
    const struct yaml_node *severity = given(root, "severity");
    const struct yaml_node *language = given(root, "language");
    unsigned choice;
    if (!given(root, "title") || !class)
        return READ_FAIL(reader, root, "the header needs a %s", class ? "title" : "class");
    if (!read_choice(reader, class, "class", class_names, CLASS_COUNT, &choice))
        return false;
    payload->class = choice;
    choice = SEVERITY_NONE;
    if (severity &&
        !read_choice(reader, severity, "severity", severity_names, SEVERITY_COUNT, &choice))
        return false;
    payload->severity = choice;
    choice = LANGUAGE_UNSAID;
    if (language &&
        !read_choice(reader, language, "language", language_names, LANGUAGE_COUNT, &choice))
        return false;
    payload->language = choice;
    return true;
}

static bool read_running(const struct reader *reader, const struct yaml_node *root,
                         struct payload *payload)
{
    const struct yaml_node *timeout = given(root, "timeout");
    const struct yaml_node *cold = given(root, "cold");
    const struct yaml_node *escaped = given(root, "escaped");
    if (timeout && !yaml_to_number(reader->tree, timeout, "timeout", &payload->settings.timeout,
                                   reader->error))
        return false;
    if (timeout && payload->settings.timeout <= 0)
        return READ_FAIL(reader, timeout, "timeout must be above 0 seconds");
    return read_text(reader, root, "profile", &payload->profile) &&
           (!escaped ||
            yaml_to_bool(reader->tree, escaped, "escaped", &payload->escaped, reader->error)) &&
           (!cold ||
            yaml_to_bool(reader->tree, cold, "cold", &payload->settings.cold, reader->error));
}

static bool read_file_entry(const struct reader *reader, const struct yaml_node *name,
                            const struct yaml_node *value, json_t **input)
{
    struct error why;
    if (!value->text)
        return READ_FAIL(reader, name, "the file %s must be text; put it in quotes", name->text);
    return input_add_file(input, name->text, value->text, strlen(value->text), &why) ||
           READ_FAIL(reader, name, "%s", why.message);
}

static bool read_input(const struct reader *reader, const struct yaml_node *root, json_t **input)
{
    const struct yaml_node *files = given(root, "files");
    if (files && files->kind != NODE_MAP)
        return READ_FAIL(reader, files,
                         "files must give each file's name and its text, such as "
                         "{data.csv: \"a,b\"}");
    char *text = NULL;
    bool ok = read_text(reader, root, "stdin", &text) &&
              (!text || input_set_stdin(input, text, strlen(text), reader->error));
    for (size_t i = 0; ok && files && i < files->count; i += 2)
        ok = read_file_entry(reader, files->items[i], files->items[i + 1], input);
    free(text);
    return ok;
}

/* `known-gap: false` must not be taken for a reason. */
static bool read_known_gap(const struct reader *reader, const struct yaml_node *root,
                           struct payload *payload)
{
    const struct yaml_node *node = given(root, "known-gap");
    bool on = true;
    if (node && node->text)
        yaml_to_bool(reader->tree, node, "known-gap", &on, IGNORE_ERROR);
    return !on || read_text(reader, root, "known-gap", &payload->known_gap);
}

bool payload_read(struct payload *payload, const struct yaml_tree *tree, struct error *error)
{
    static const char *const keys[] = {"title",   "class",   "severity", "profile", "timeout",
                                       "cold",    "tags",    "link",     "credit",  "known-gap",
                                       "needs",   "stdin",   "files",    "expect",  "stdout",
                                       "escaped", "language"};
    const struct reader *reader = &(struct reader){tree, error};
    const struct yaml_node *root = tree->root;
    return CHECK_KEYS(reader, root, keys) && read_kind(reader, root, payload) &&
           read_text(reader, root, "title", &payload->title) &&
           read_running(reader, root, payload) &&
           read_input(reader, root, &payload->snippet.input) &&
           read_words(reader, root, "tags", &payload->tags) &&
           read_text(reader, root, "link", &payload->link) &&
           read_text(reader, root, "credit", &payload->credit) &&
           read_known_gap(reader, root, payload) &&
           read_needs(reader, given(root, "needs"), payload) &&
           read_expectations(reader, given(root, "expect"), payload) &&
           read_text(reader, root, "stdout", &payload->out);
}
