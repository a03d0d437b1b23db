#include "policy/pasted.h"

#include <string.h>

#include "base/stray.h"
#include "base/text.h"

static bool is_no_break_space(uint32_t code_point)
{
    return code_point == 0x00a0 || code_point == 0x2007 || code_point == 0x202f;
}

static bool is_curly_quote(uint32_t code_point)
{
    return code_point >= 0x2018 && code_point <= 0x201f;
}

/* A pair may be half plain, where an editor changed only one of the two. */
static bool is_quote(uint32_t code_point)
{
    return is_curly_quote(code_point) || code_point == '"' || code_point == '\'';
}

/* Appends the text with a space for each no-break space that is in no quoted scalar of `tree`. */
static void add_with_plain_spaces(struct buf *out, const char *text, size_t len,
                                  const struct yaml_tree *tree)
{
    size_t node = 0;
    for (size_t at = 0, step, character = 0; at < len; at += step, character++) {
        uint32_t code_point;
        step = utf8_next(text + at, len - at, &code_point);
        while (node < tree->node_count &&
               (!tree->nodes[node]->quoted || tree->nodes[node]->end <= character))
            node++;
        bool quoted = node < tree->node_count && tree->nodes[node]->start <= character;
        if (is_no_break_space(code_point) && !quoted)
            buf_putc(out, ' ');
        else
            buf_add(out, text + at, step);
    }
}

/* Where the quotes are shows only once the spaces that indent and separate are plain. So the text
 * is first parsed with every one of them replaced, which moves no character. */
bool pasted_parse(struct yaml_tree *tree, const char *name, const char *text, size_t len,
                  struct error *error)
{
    struct buf plain = {0};
    add_with_plain_spaces(&plain, text, len, &(struct yaml_tree){0});
    bool ok = yaml_tree_parse(tree, name, 1, plain.data, plain.len, error);
    if (ok && plain.len != len) {
        buf_truncate(&plain, 0);
        add_with_plain_spaces(&plain, text, len, tree);
        yaml_tree_free(tree);
        ok = yaml_tree_parse(tree, name, 1, plain.data, plain.len, error);
    }
    buf_free(&plain);
    return ok;
}

char *pasted_name(const char *entry)
{
    size_t len = stray_find(entry) ? strlen(entry) : 0;
    size_t start = 0;
    size_t end = 0;
    for (size_t at = 0, step; at < len; at += step) {
        uint32_t code_point;
        step = utf8_next(entry + at, len - at, &code_point);
        if (is_quote(code_point) || is_no_break_space(code_point) || code_point == ' ')
            continue;
        start = end ? start : at;
        end = at + step;
    }
    return end ? xmemdup(entry + start, end - start) : xstrdup(entry);
}

char *pasted_text(const char *entry)
{
    size_t len = strlen(entry);
    uint32_t opening = 0;
    size_t start = len ? utf8_next(entry, len, &opening) : 0;
    uint32_t last = 0;
    size_t end = start;
    for (size_t at = start; at < len;) {
        end = at;
        at += utf8_next(entry + at, len - at, &last);
        /* It opens again, so it holds two texts that lack a comma between them. */
        if (last == opening && at < len)
            return xstrdup(entry);
    }
    return is_curly_quote(opening) && is_quote(last) ? xmemdup(entry + start, end - start)
                                                     : xstrdup(entry);
}
