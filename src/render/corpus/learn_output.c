#include "render/corpus/learn_output.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"
#include "render/corpus/corpus_json.h"
#include "render/corpus/corpus_text.h"
#include "research/learn/learn_save.h"

#define AFTER "learnt"

static char *name_of_base(const struct learning *learning)
{
    return xasprintf("%s under %s", learning->base->profile.origin.label,
                     learning->base->rules.origin.label);
}

static void add_refusals(struct buf *out, struct style style, const struct learning *learning)
{
    for (size_t i = 0; i < learning->example_count; i++) {
        const struct example *example = &learning->examples[i];
        if (!example->refusal)
            continue;
        style_printf(out, style, TONE_STRONG, "%s: ", example->name);
        style_printf(out, style, TONE_PLAIN, "%s\n", example->refusal);
    }
    style_printf(out, style, TONE_BAD, "nothing was learnt, and nothing was saved\n");
}

static void add_file(struct buf *out, struct style style, const struct learning *learning,
                     const char *path, enum policy_kind file)
{
    struct buf keys = {0};
    additions_write(&keys, &learning->additions, NULL, learning->base, file);
    style_printf(out, style, TONE_STRONG, "%s", path);
    style_printf(out, style, TONE_PLAIN, " adds %sto %s\n", keys.len ? "" : "nothing ",
                 file == POLICY_PROFILE ? learning->base->profile.origin.label
                                        : learning->base->rules.origin.label);
    if (keys.len)
        style_block(out, "    ", keys.data, keys.len);
    buf_free(&keys);
}

void text_learning(struct buf *out, struct style style, const struct learning *learning,
                   const char *folder)
{
    if (learning->refused) {
        add_refusals(out, style, learning);
        return;
    }
    char *profile = learnt_path(folder, POLICY_PROFILE), *rules = learnt_path(folder, POLICY_RULES);
    char *before = name_of_base(learning);
    add_file(out, style, learning, profile, POLICY_PROFILE);
    add_file(out, style, learning, rules, POLICY_RULES);
    style_printf(out, style, TONE_GOOD, "%zu program%s ran", learning->example_count,
                 text_plural(learning->example_count));
    style_printf(out, style, TONE_PLAIN, " with --profile %s --rules %s\n", profile, rules);
    if (learning->additions.count) {
        buf_putc(out, '\n');
        style_printf(out, style, TONE_STRONG, "what that costs on the corpus:\n");
        text_diff(out, style, &learning->cost, before, AFTER);
    }
    free(profile);
    free(rules);
    free(before);
}

static json_t *addition_to_json(const struct addition *addition)
{
    return json_pack("{ss ss so ss so so}", "file",
                     addition->file == POLICY_PROFILE ? "profile" : "rules", "key", addition->key,
                     "value",
                     addition->entry ? json_text(addition->entry) : json_real(addition->number),
                     "rule", rule_ids[addition->rule], "snippet", json_text(addition->program),
                     "line", addition->line ? json_integer(addition->line) : json_null());
}

static json_t *path_to_json(const struct learning *learning, const char *folder,
                            enum policy_kind file)
{
    char *path = learning->refused ? NULL : learnt_path(folder, file);
    json_t *json = json_text(path);
    free(path);
    return json;
}

json_t *learning_to_json(const struct learning *learning, const char *folder)
{
    json_t *refused = json_array(), *additions = json_array();
    for (size_t i = 0; i < learning->example_count; i++)
        if (learning->examples[i].refusal)
            json_array_append_new(
                refused, json_pack("{so so}", "snippet", json_text(learning->examples[i].name),
                                   "reason", json_text(learning->examples[i].refusal)));
    for (size_t i = 0; !learning->refused && i < learning->additions.count; i++)
        json_array_append_new(additions, addition_to_json(&learning->additions.items[i]));
    struct diff_options sides = {.before = learning->base, .after = learning->learnt};
    char *before = name_of_base(learning);
    json_t *cost = json_array_size(additions) ? diff_to_json(&learning->cost, &sides, before, AFTER)
                                              : json_null();
    free(before);
    return json_pack("{si so so so so so}", "schema", RESULT_SCHEMA, "profile",
                     path_to_json(learning, folder, POLICY_PROFILE), "rules",
                     path_to_json(learning, folder, POLICY_RULES), "refused", refused, "additions",
                     additions, "cost", cost);
}
