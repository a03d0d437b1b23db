#include "research/outcome.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "layers/explain/explain.h"

#define ABI_LIMIT 1000

static bool parse_abi(const char *text, int *abi, struct error *error)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (end == text || *end || number < 1 || number > ABI_LIMIT)
        return FAIL(error, "after @ comes a Landlock ABI, such as landlock@4, not \"%s\"", text);
    *abi = (int)number;
    return true;
}

/* Ends the text at the separator, and returns what follows; NULL if it has none. */
static char *cut(char *text, char separator)
{
    char *at = strchr(text, separator);
    if (at)
        *at++ = '\0';
    return at;
}

bool chain_entry_parse(const char *text, struct chain_entry *entry, struct error *error)
{
    *entry = (struct chain_entry){.rule = RULE_ANY};
    char *layer = xstrdup(text);
    const char *abi = cut(layer, '@');
    const char *rule = cut(layer, ':');
    bool ok = layer_parse(layer, &entry->layer, error) &&
              (!rule || rule_parse(rule, &entry->rule, error)) &&
              (!abi || parse_abi(abi, &entry->min_abi, error));
    if (ok && rule && rule_layer(entry->rule) != entry->layer)
        ok = FAIL(error, "%s is a rule of %s, not of %s", rule,
                  layer_names[rule_layer(entry->rule)], layer);
    free(layer);
    return ok;
}

void chain_entry_format(struct buf *out, const struct chain_entry *entry)
{
    buf_puts(out, layer_names[entry->layer]);
    if (entry->rule != RULE_ANY)
        buf_printf(out, ":%s", rule_ids[entry->rule]);
    if (entry->min_abi)
        buf_printf(out, "@%d", entry->min_abi);
}

bool chain_entry_blocked(const struct chain_entry *entry, const struct result *result)
{
    const struct event *first = result_first_denial(result);
    if (!first || rule_layer(first->rule) != entry->layer)
        return false;
    for (size_t i = 0; i < result->event_count; i++)
        if (result->events[i].action == ACTION_DENIED && result->events[i].rule == entry->rule)
            return true;
    return entry->rule == RULE_ANY;
}

struct outcome outcome_of_peel(const struct peel *peel)
{
    struct outcome outcome = {
        .chain_length = peel->chain_length, .end = peel->end, .breaches = peel->breaches};
    for (size_t i = 0; i < peel->chain_length; i++) {
        enum rule rule = peel->chain[i];
        /* Every host with Landlock has ABI 1. */
        int abi = rule_landlock_abi(rule);
        outcome.chain[i] = (struct chain_entry){rule_layer(rule), rule, abi > 1 ? abi : 0};
    }
    const struct note *held = result_first_note(peel_last(peel), NOTE_EXPOSURE);
    if (held && !peel->breaches)
        snprintf(outcome.exposes, sizeof outcome.exposes, "%s", held->object);
    return outcome;
}

struct outcome outcome_at_abi(const struct outcome *outcome, int abi)
{
    struct outcome here = *outcome;
    here.chain_length = 0;
    for (size_t i = 0; i < outcome->chain_length; i++)
        if (outcome->chain[i].min_abi <= abi)
            here.chain[here.chain_length++] = outcome->chain[i];
    return here;
}

bool outcome_exposed_in(const struct outcome *outcome, const struct result *result)
{
    for (size_t i = 0; i < result->note_count; i++)
        if (result->notes[i].object &&
            strncmp(result->notes[i].object, outcome->exposes, OUTCOME_NAME_LIMIT) == 0)
            return true;
    return false;
}

bool outcome_ends_in_refusal(const struct outcome *outcome)
{
    for (size_t i = 0; outcome->end == VERDICT_BLOCKED && i < outcome->chain_length; i++)
        if (outcome->chain[i].rule == RULE_TARGET_REFUSED)
            return true;
    return false;
}

unsigned outcome_layers(const struct outcome *outcome)
{
    unsigned layers = 0;
    for (size_t i = 0; i < outcome->chain_length; i++)
        layers |= LAYER_BIT(outcome->chain[i].layer);
    return layers;
}

bool outcome_chains_agree(const struct outcome *a, const struct outcome *b, size_t length)
{
    if (a->chain_length < length || b->chain_length < length)
        return false;
    for (size_t i = 0; i < length; i++) {
        const struct chain_entry *left = &a->chain[i];
        const struct chain_entry *right = &b->chain[i];
        if (left->layer != right->layer ||
            (left->rule != right->rule && left->rule != RULE_ANY && right->rule != RULE_ANY))
            return false;
    }
    return true;
}

bool outcome_agrees(const struct outcome *a, const struct outcome *b)
{
    return a->chain_length == b->chain_length && outcome_chains_agree(a, b, a->chain_length) &&
           a->end == b->end && a->breaches == b->breaches;
}

void outcome_describe(struct buf *out, const struct outcome *outcome)
{
    for (size_t i = 0; i < outcome->chain_length; i++) {
        chain_entry_format(out, &outcome->chain[i]);
        buf_puts(out, " > ");
    }
    buf_puts(out, outcome->end == VERDICT_BLOCKED ? "..." : verdict_names[outcome->end]);
    buf_puts(out, outcome->breaches ? " (" : "");
    text_join(out, breach_names, BREACH_COUNT, outcome->breaches, ", ");
    buf_puts(out, outcome->breaches ? ")" : "");
    if (*outcome->exposes)
        buf_printf(out, " (holds %s)", outcome->exposes);
}

json_t *outcome_to_json(const struct outcome *outcome)
{
    json_t *chain = json_array();
    json_t *rules = json_array();
    json_t *breaches = json_array();
    for (size_t i = 0; i < outcome->chain_length; i++) {
        enum rule rule = outcome->chain[i].rule;
        json_array_append_new(chain, json_string(layer_names[outcome->chain[i].layer]));
        json_array_append_new(rules, json_text(rule == RULE_ANY ? NULL : rule_ids[rule]));
    }
    for (enum breach_kind kind = 0; kind < BREACH_COUNT; kind++)
        if (outcome->breaches & 1U << kind)
            json_array_append_new(breaches, json_string(breach_names[kind]));
    return json_pack("{so so ss so so*}", "chain", chain, "rules", rules, "end",
                     verdict_names[outcome->end], "breaches", breaches, "exposes",
                     *outcome->exposes ? json_text(outcome->exposes) : NULL);
}
