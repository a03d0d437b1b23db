#include "research/corpus/header_edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/text.h"
#include "model/header.h"
#include "policy/yaml.h"
#include "policy/yaml_write.h"

/* A header as it stands in the text. */
struct view {
    struct header header;
    struct yaml_tree tree;
};

static bool view_open(struct view *view, const struct buf *text, struct error *error)
{
    struct buf clean = {0};
    *view = (struct view){0};
    bool ok = decode_utf8(buf_text(text), text->len, &clean, NULL, error) &&
              header_find(&view->header, "", buf_text(&clean), error) &&
              yaml_tree_parse(&view->tree, "", view->header.first_line + 1, view->header.yaml.data,
                              view->header.yaml.len, error);
    buf_free(&clean);
    return ok;
}

static void view_close(struct view *view)
{
    yaml_tree_free(&view->tree);
    buf_free(&view->header.yaml);
}

static size_t line_end_length(const char *at)
{
    return text_starts_with(at, "\r\n") ? 2 : *at != '\0';
}

/* Where the line starts, counting from 1. */
static const char *line_at(const char *text, int number)
{
    text += utf8_mark_length(text, strnlen(text, 3));
    for (int line = 1; line < number && *text; line++) {
        text += strcspn(text, "\r\n");
        text += line_end_length(text);
    }
    return text;
}

static const char *yaml_line(const struct view *view, int number)
{
    return line_at(buf_text(&view->header.yaml), number - view->header.first_line);
}

/* Puts the lines in place of those from `first` up to `after`, with the file's own line ends. */
static void splice(struct buf *text, int first, int after, const char *lines)
{
    const char *old = buf_text(text);
    const char *line_end = old + strcspn(old, "\r\n");
    struct buf edited = {0};
    buf_add(&edited, old, (size_t)(line_at(old, first) - old));
    for (; *lines; lines++) {
        if (*lines == '\n')
            buf_add(&edited, line_end, line_end_length(line_end));
        else
            buf_putc(&edited, *lines);
    }
    buf_puts(&edited, line_at(old, after));
    buf_free(text);
    *text = edited;
}

/* Narrows the lines from `*first` up to `*after`, which hold the map, to those of one key; to none,
 * at the end, if it is missing. Comments before the next key are that key's. */
static void narrow(const struct view *view, const struct yaml_node *map, const char *key,
                   int *first, int *after)
{
    *first = *after;
    for (size_t i = 0; map && map->kind == NODE_MAP && i < map->count; i += 2) {
        if (strcmp(map->items[i]->text, key) != 0)
            continue;
        *first = map->items[i]->line;
        if (i + 2 < map->count)
            *after = map->items[i + 2]->line;
        size_t indent = strspn(yaml_line(view, *first), " ");
        for (; *after - 1 > *first; --*after) {
            const char *line = yaml_line(view, *after - 1);
            size_t spaces = strspn(line, " ");
            if (line[spaces] != '\n' && (line[spaces] != '#' || spaces > indent))
                break;
        }
    }
}

/* Sets `key`, which lies under `parent` unless that is NULL; a NULL value removes it. */
static bool set_key(struct buf *text, const char *parent, const char *key, json_t *value,
                    struct error *error)
{
    struct view view;
    bool ok = view_open(&view, text, error);
    if (ok) {
        int first;
        int after = view.header.last_line;
        narrow(&view, view.tree.root, parent ? parent : key, &first, &after);
        const struct yaml_node *map = parent ? yaml_get(view.tree.root, parent) : NULL;
        if (parent)
            narrow(&view, map, key, &first, &after);
        size_t indent = map && map->count ? strspn(yaml_line(&view, map->items[0]->line), " ") : 0;

        struct buf yaml = {0};
        struct buf lines = {0};
        json_t *json =
            parent ? json_pack("{s{sO}}", parent, key, value) : json_pack("{sO*}", key, value);
        if (value)
            yaml_write(&yaml, json, YAML_WRITE_COMPACT);
        const char *own = line_at(buf_text(&yaml), parent ? 2 : 1);
        char *indented = xasprintf("%*s%s", (int)indent, "", own + strspn(own, " "));
        header_comment(&lines, indented);
        splice(text, first, after, buf_text(&lines));
        free(indented);
        json_decref(json);
        buf_free(&lines);
        buf_free(&yaml);
    }
    view_close(&view);
    return ok;
}

static bool differs(const json_t *old, const json_t *wanted, const char *key)
{
    const json_t *a = json_object_get(old, key);
    const json_t *b = json_object_get(wanted, key);
    return a != b && !json_equal(a, b);
}

static bool set_keys(struct buf *text, json_t *old, json_t *wanted, struct error *error)
{
    json_t *had = json_object_get(old, "expect");
    json_t *expect = json_object_get(wanted, "expect");
    bool ok = had || set_key(text, NULL, "expect", expect, error);
    for (void *at = json_object_iter(expect); ok && had && at;
         at = json_object_iter_next(expect, at))
        if (differs(had, expect, json_object_iter_key(at)))
            ok = set_key(text, "expect", json_object_iter_key(at), json_object_iter_value(at),
                         error);
    return ok && (!differs(old, wanted, "stdout") ||
                  set_key(text, NULL, "stdout", json_object_get(wanted, "stdout"), error));
}

static bool write_anew(struct buf *text, const struct payload *revised, struct error *error)
{
    struct view view;
    struct buf lines = {0};
    bool ok = view_open(&view, text, error);
    payload_format_header(&lines, revised);
    if (ok)
        splice(text, view.header.first_line, view.header.last_line + 1, buf_text(&lines));
    buf_free(&lines);
    view_close(&view);
    return ok;
}

/* Whether the bytes are a case with that header and the old code. */
static bool reads_as(const struct buf *bytes, const json_t *wanted, const struct payload *old,
                     struct error *error)
{
    struct snippet snippet = {0};
    struct payload payload = {0};
    bool ok = snippet_from_bytes(&snippet, buf_text(bytes), bytes->len, error) &&
              payload_parse(&payload, "the new header", &snippet, error);
    json_t *read = payload_header_json(&payload);
    if (ok && (!json_equal(read, wanted) ||
               strcmp(snippet.text + payload.body_at, old->snippet.text + old->body_at) != 0))
        ok = FAIL(error, "it would not read back the same: save the file as UTF-8");
    json_decref(read);
    payload_free(&payload);
    snippet_free(&snippet);
    return ok;
}

bool header_edit(const struct buf *bytes, const struct payload *old, const struct payload *revised,
                 struct buf *out, struct error *error)
{
    json_t *before = payload_header_json(old);
    json_t *wanted = payload_header_json(revised);
    bool ok = false;
    for (int anew = 0; anew <= 1 && !ok; anew++) {
        struct buf text = {0};
        struct buf edited = {0};
        ok = decode_verbatim(bytes->data, bytes->len, &text, error) &&
             (anew ? write_anew(&text, revised, error) : set_keys(&text, before, wanted, error)) &&
             encode_like(bytes->data, bytes->len, text.data, text.len, &edited, error) &&
             reads_as(&edited, wanted, old, error);
        if (ok)
            buf_add(out, edited.data, edited.len);
        buf_free(&edited);
        buf_free(&text);
    }
    json_decref(wanted);
    json_decref(before);
    return ok;
}
