
#include "cli/cli.h"
#include "render/reference/explain_text.h"

static json_t *rule_to_json(const struct policy *policy, enum rule rule)
{
    const struct explanation *about = explain_rule(rule);
    int abi = rule_landlock_abi(rule);
    return json_pack("{ss ss ss ss ss ss so sb}", "rule", rule_ids[rule], "layer",
                     layer_names[rule_layer(rule)], "summary", about->summary, "why", about->why,
                     "hint", about->hint, "keys", about->keys, "landlock_abi",
                     abi ? json_integer(abi) : json_null(), "in_force",
                     rule_in_force(policy, rule));
}

static void explain_layers(struct cli *cli, unsigned layers)
{
    if (cli->json) {
        json_t *summaries = json_object();
        json_t *rules = json_array();
        for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
            if (layers & LAYER_BIT(layer))
                json_object_set_new(summaries, layer_names[layer],
                                    json_string(explain_layer(layer)));
        for (enum rule rule = 0; rule < RULE_COUNT; rule++)
            if (layers & LAYER_BIT(rule_layer(rule)))
                json_array_append_new(rules, rule_to_json(cli->policy, rule));
        cli_print_json(json_pack("{soso}", "layers", summaries, "rules", rules));
        return;
    }
    struct buf *out = cli_output();
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        if (layers & LAYER_BIT(layer)) {
            text_explain_layer(out, cli->style, cli->policy, layer);
            buf_putc(out, '\n');
        }
    }
    style_printf(out, cli->style, TONE_FAINT,
                 "A rule marked - is not in force (profile %s, rules %s).\n",
                 cli->policy->profile.origin.label, cli->policy->rules.origin.label);
    style_printf(out, cli->style, TONE_FAINT, "gauntlet explain RULE says more.\n");
}

static int run(struct cli *cli)
{
    if (!cli_policy(cli))
        return cli_fail(cli);
    struct chain_entry topic = {.rule = RULE_ANY};
    if (cli->arguments.count && !explain_find(cli->arguments.items[0], &topic, &cli->error))
        return cli_fail(cli);
    if (topic.rule == RULE_ANY) {
        explain_layers(cli, cli->arguments.count ? LAYER_BIT(topic.layer) : LAYERS_ALL);
        return 0;
    }
    if (cli->json)
        cli_print_json(rule_to_json(cli->policy, topic.rule));
    else
        text_explain_rule(cli_output(), cli->style, cli->policy, topic.rule);
    return 0;
}

const struct command cmd_explain = {
    .name = "explain",
    .arguments = "[RULE|LAYER]",
    .summary = "say what a rule is for, or list the rules",
    .most_arguments = 1,
    .shared = FLAGS_POLICY | FLAG_JSON,
    .run = run,
};
