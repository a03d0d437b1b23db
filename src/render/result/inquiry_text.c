#include "render/result/inquiry_text.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "policy/defence.h"

#define PLAIN_WORDS "in plain Python, since the target's own namespace cannot be seen"

static void add_labelled(struct buf *out, struct style style, const char *label, const char *text)
{
    if (!*text)
        return;
    if (strchr(text, '\n')) {
        style_printf(out, style, TONE_STRONG, "%s\n", label);
        style_block(out, "  | ", text, strlen(text));
    } else {
        style_label(out, style, label);
        style_printf(out, style, TONE_PLAIN, "%s\n", text);
    }
}

void text_value(struct buf *out, struct style style, const json_t *answer,
                const struct result *result)
{
    const char *value = json_text_at(answer, "value");
    char *as_printed = xasprintf("%s\n", value);
    bool is_printed = defence_of_result(result)->may_print_outcome &&
                      text_ends_with(buf_text(&result->out), as_printed);
    free(as_printed);
    if (is_printed || !json_is_true(json_object_get(answer, "finished")))
        return;
    add_labelled(out, style, "value:", value);
    if (*json_text_at(answer, "error")) {
        style_label(out, style, "value:");
        style_printf(out, style, TONE_FAINT, "its repr() raised %s\n",
                     json_text_at(answer, "error"));
    }
    if (*value && json_is_true(json_object_get(answer, "plain")))
        style_printf(out, style, TONE_FAINT, "  (" PLAIN_WORDS ")\n");
}

static const char *text_in(const json_t *member, size_t index)
{
    const char *text = json_string_value(json_array_get(member, index));
    return text ? text : "";
}

/* The members that this rule withholds or, with "", those that none does. Public names come first.
 */
static void add_group(struct buf *out, struct style style, const json_t *members, const char *rule)
{
    struct buf names = {0};
    size_t count = 0;
    for (size_t turn = 0, total = json_array_size(members); turn < 2 * total; turn++) {
        const json_t *member = json_array_get(members, turn < total ? turn : turn - total);
        if (strcmp(text_in(member, 1), rule) == 0 &&
            (*text_in(member, 0) == '_') == (turn >= total))
            buf_printf(&names, "%s%s", count++ ? " " : "", text_in(member, 0));
    }
    if (*rule)
        style_printf(out, style, TONE_WARN, "withheld by %s (%zu):\n", rule, count);
    else
        style_printf(out, style, TONE_GOOD, "open (%zu):\n", count);
    style_wrap(out, "  ", buf_text(&names));
    buf_free(&names);
}

static void add_count(struct buf *out, struct style style, const json_t *answer, const char *key,
                      const char *words)
{
    json_int_t count = json_integer_value(json_object_get(answer, key));
    if (count > 0)
        style_printf(out, style, TONE_WARN, "%lld %s\n", count, words);
}

void text_members(struct buf *out, struct style style, const char *subject, const json_t *answer)
{
    const json_t *members = json_object_get(answer, "members");
    if (*json_text_at(answer, "error"))
        style_printf(out, style, TONE_WARN, "%s? %s\n", subject, json_text_at(answer, "error"));
    else if (!*subject)
        style_printf(out, style, TONE_STRONG, "The names in scope\n");
    add_labelled(out, style, "type:", json_text_at(answer, "type"));
    add_labelled(out, style, "value:", json_text_at(answer, "value"));
    if (*json_text_at(answer, "refused"))
        style_printf(out, style, TONE_WARN, "The expression itself is refused by %s.\n",
                     json_text_at(answer, "refused"));
    if (*json_text_at(answer, "before"))
        style_printf(out, style, TONE_WARN, "The code before it raised %s\n",
                     json_text_at(answer, "before"));
    struct strlist rules = {0};
    for (size_t i = 0; i < json_array_size(members); i++)
        if (*text_in(json_array_get(members, i), 1))
            strlist_add_new(&rules, text_in(json_array_get(members, i), 1));
    strlist_sort(&rules);
    for (size_t i = 0; i < rules.count; i++)
        add_group(out, style, members, rules.items[i]);
    strlist_free(&rules);
    if (members)
        add_group(out, style, members, "");
    add_count(out, style, answer, "untried", "of these were not tried on the target");
    add_count(out, style, answer, "left_out", "more are left out");
    add_labelled(out, style, "doc:", json_text_at(answer, "doc"));
    if (json_is_true(json_object_get(answer, "plain")))
        style_printf(out, style, TONE_FAINT, "(Evaluated " PLAIN_WORDS ".)\n");
}
