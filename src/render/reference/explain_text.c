#include "render/reference/explain_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "policy/defence.h"

bool explain_find(const char *word, struct chain_entry *topic, struct error *error)
{
    if (strchr(word, ':') || text_index(word, layer_names, LAYER_COUNT) >= 0)
        return chain_entry_parse(word, topic, error);
    const char *names[RULE_COUNT + LAYER_COUNT];
    memcpy(names, rule_ids, sizeof rule_ids);
    memcpy(names + RULE_COUNT, layer_names, sizeof layer_names);
    if (!rule_parse(word, &topic->rule, error))
        return FAIL(error, "no rule or layer is called \"%s\"", word) ||
               suggest_word(error, "the nearest is", "\"", word, names, ARRAY_LEN(names));
    topic->layer = rule_layer(topic->rule);
    return true;
}

static void add_labelled(struct buf *out, struct style style, const char *label, const char *text)
{
    style_label(out, style, label);
    if (style.in_pane)
        style_printf(out, style, TONE_PLAIN, "%s\n", text);
    else
        style_wrap_after(out, "         ", text);
}

void text_explain_rule(struct buf *out, struct style style, const struct policy *policy,
                       enum rule rule)
{
    const struct explanation *about = explain_rule(rule);
    const char *layer = layer_names[rule_layer(rule)];
    if (style.in_pane) {
        style_printf(out, style, TONE_STRONG, "%s:%s", layer, rule_ids[rule]);
        buf_printf(out, " refuses %s.\n%s\n", about->summary, about->why);
    } else {
        style_printf(out, style, TONE_STRONG, "%s", rule_ids[rule]);
        buf_printf(out, " (%s layer) refuses\n", layer);
        style_wrap(out, "  ", about->summary);
        buf_putc(out, '\n');
        style_wrap(out, "  ", about->why);
        buf_putc(out, '\n');
    }
    add_labelled(out, style, "hint:", about->hint);
    add_labelled(out, style, "keys:", about->keys);
    char *state = xasprintf(
        "%s (profile %s, %s %s)", rule_in_force(policy, rule) ? "in force" : "not in force",
        policy->profile.origin.label, defence_of(policy)->option, policy->rules.origin.label);
    add_labelled(out, style, "state:", state);
    free(state);
}

void text_explain_layer(struct buf *out, struct style style, const struct policy *policy,
                        enum layer layer)
{
    static const char indent[] = "                        ";
    style_printf(out, style, TONE_STRONG, "%s: ", layer_names[layer]);
    style_wrap_after(out, indent + strlen(indent) - strlen(layer_names[layer]) - 2,
                     explain_layer(layer));
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        if (rule_layer(rule) != layer)
            continue;
        bool in_force = rule_in_force(policy, rule);
        style_printf(out, style, in_force ? TONE_INFO : TONE_FAINT, "%c %-22s",
                     in_force ? ' ' : '-', rule_ids[rule]);
        style_wrap_after(out, indent, explain_rule(rule)->summary);
    }
}
