#include "research/learn/addition.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

#define CODE_SHOWN 80
#define RESOURCES "resources."

struct addition *additions_find(const struct additions *list, const char *key, const char *entry)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].key, key) == 0 &&
            (!entry || strcmp(list->items[i].entry, entry) == 0))
            return &list->items[i];
    return NULL;
}

void addition_blame(struct addition *addition, const char *program, const struct snippet *snippet,
                    const struct event *event)
{
    const char *at = event->line ? snippet->text : "";
    for (int line = 1; line < event->line && *at; line++)
        at += strcspn(at, "\n") + (strchr(at, '\n') != NULL);
    at += strspn(at, " \t");
    size_t len = strcspn(at, "\n");
    free(addition->code);
    addition->code = len <= CODE_SHOWN
                         ? xmemdup(at, len)
                         : xasprintf("%.*s...", (int)utf8_valid_prefix(at, CODE_SHOWN), at);
    addition->rule = event->rule;
    addition->program = program;
    addition->line = event->line;
}

void additions_remove(struct additions *list, size_t position)
{
    struct addition *addition = &list->items[position];
    free(addition->key);
    free(addition->entry);
    free(addition->code);
    memmove(addition, addition + 1, (--list->count - position) * sizeof *addition);
}

void additions_free(struct additions *list)
{
    while (list->count)
        additions_remove(list, list->count - 1);
    free(list->items);
    list->items = NULL;
}

void yaml_add_word(struct buf *out, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_/.-";
    if (*text && *text != '-' && !text[strspn(text, plain)] && strcasecmp(text, "null") != 0) {
        buf_puts(out, text);
        return;
    }
    json_add_line(out, json_text(text));
    out->data[--out->len] = '\0';
}

/* YAML has no way to spell U+FFFE or U+FFFF in a comment. */
static void add_comment_text(struct buf *out, const char *text)
{
    const char *end = strstr(text, "\xef\xbf");
    text_escape(out, text, end ? (size_t)(end - text) : strlen(text), "");
}

static void add_reason(struct buf *out, const struct addition *addition)
{
    buf_puts(out, "  # ");
    add_comment_text(out, addition->program);
    if (addition->line)
        buf_printf(out, ":%d", addition->line);
    buf_puts(out, ": ");
    add_comment_text(out, addition->line ? addition->code : rule_ids[addition->rule]);
    buf_putc(out, '\n');
}

/* Writes the parts of `key` that `previous` lacks, with no line end after the last, and returns how
 * many parts it has. */
static int open_key(struct buf *out, const char *key, const char *previous)
{
    int depth = 0;
    for (size_t start = 0, end = 0; key[end]; start = end + 1, depth++) {
        end = start + strcspn(key + start, ".");
        if (strncmp(key, previous, end + 1) != 0)
            buf_printf(out, "%*s%.*s:%s", 2 * depth, "", (int)(end - start), key + start,
                       key[end] ? "\n" : "");
    }
    return depth;
}

static void add_addition(struct buf *out, const struct addition *addition, const char *previous)
{
    int depth = open_key(out, addition->key, previous);
    if (addition->entry) {
        buf_printf(out, "%s%*s- ", strcmp(addition->key, previous) != 0 ? "\n" : "", 2 * depth, "");
        yaml_add_word(out, addition->entry);
    } else {
        buf_printf(out, " %.10g", addition->number);
    }
    add_reason(out, addition);
}

/* A profile's resources replace its parent's as a whole. */
static void keep_resources(struct buf *out, const struct additions *written,
                           const struct policy *base)
{
    json_t *json = policy_to_json(base), *value;
    json_t *resources = json_object_get(json_object_get(json, "profile"), "resources");
    const char *name;
    json_object_foreach(resources, name, value)
    {
        char *key = xasprintf(RESOURCES "%s", name);
        bool is_kept = !additions_find(written, key, NULL);
        if (is_kept && json_string_length(value))
            buf_printf(out, "  %s: %s\n", name, json_string_value(value));
        else if (is_kept && json_number_value(value) > 0)
            buf_printf(out, "  %s: %.10g\n", name, json_number_value(value));
        free(key);
    }
    json_decref(json);
}

static int by_key(const void *left, const void *right)
{
    const struct addition *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order || !a->entry ? order : strcmp(a->entry, b->entry);
}

void additions_write(struct buf *out, const struct additions *list, const struct addition *left_out,
                     const struct policy *base, enum policy_kind file)
{
    struct additions borrowed = {0};
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].file == file && &list->items[i] != left_out)
            *ARRAY_PUSH(borrowed.items, borrowed.count) = list->items[i];
    if (borrowed.count)
        qsort(borrowed.items, borrowed.count, sizeof *borrowed.items, by_key);
    const char *previous = "";
    for (size_t i = 0; i < borrowed.count; previous = borrowed.items[i++].key)
        add_addition(out, &borrowed.items[i], previous);
    /* They come last in a profile. */
    if (text_starts_with(previous, RESOURCES))
        keep_resources(out, &borrowed, base);
    free(borrowed.items);
}

struct policy *additions_apply(const struct additions *list, const struct addition *left_out,
                               const struct policy *base, struct error *error)
{
    struct buf profile = {0}, rules = {0};
    additions_write(&profile, list, left_out, base, POLICY_PROFILE);
    additions_write(&rules, list, left_out, base, POLICY_RULES);
    struct policy *half =
        policy_amend_profile(base, "the learnt profile", buf_text(&profile), error);
    struct policy *whole =
        half ? policy_amend(half, "the learnt rules", rules.len ? rules.data : "{}", error) : NULL;
    policy_release(half);
    buf_free(&profile);
    buf_free(&rules);
    return whole;
}
