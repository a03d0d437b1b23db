#include "research/minimize/edit.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Several times as many as the passes can propose. */
#define EDITS_A_BYTE 32

static bool add_splice(struct edit *edit, json_t *row, size_t len)
{
    json_int_t start, end;
    const char *text;
    if (json_unpack(row, "[IIs!]", &start, &end, &text) != 0 || start < 0 || start > end ||
        (size_t)end > len)
        return false;
    *ARRAY_PUSH(edit->splices, edit->count) =
        (struct splice){(size_t)start, (size_t)end, xstrdup(text)};
    return true;
}

static bool add_edit(struct edits *edits, json_t *row)
{
    struct edit *edit = ARRAY_PUSH(edits->items, edits->count);
    json_t *splices = NULL;
    bool ok = json_unpack(row, "[io!]", &edit->pass, &splices) == 0;
    for (size_t i = 0; ok && i < json_array_size(splices); i++)
        ok = add_splice(edit, json_array_get(splices, i), edits->len);
    return ok;
}

bool edits_add_page(struct edits *edits, json_t *page, struct error *error)
{
    json_t *rows = json_object_get(page, "edits");
    edits->more = json_is_true(json_object_get(page, "more"));
    /* Pages that never end would keep the search asking. */
    bool ok =
        json_is_array(rows) &&
        (!edits->more || (json_array_size(rows) > 0 && edits->count <= EDITS_A_BYTE * edits->len));
    for (size_t i = 0; ok && i < json_array_size(rows); i++)
        ok = add_edit(edits, json_array_get(rows, i));
    return ok || FAIL(error, "the cell did not list the snippet's edits");
}

void edit_free(struct edit *edit)
{
    for (size_t i = 0; i < edit->count; i++)
        free(edit->splices[i].text);
    free(edit->splices);
    *edit = (struct edit){0};
}

void edits_free(struct edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        edit_free(&edits->items[i]);
    free(edits->items);
    *edits = (struct edits){0};
}

static int by_position(const void *left, const void *right)
{
    const struct splice *a = left, *b = right;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->end > b->end) - (a->end < b->end);
}

char *edit_apply(const struct edits *edits, const struct edit *made, const struct edit *next)
{
    size_t count = made->count + next->count, copied = 0;
    struct splice *all = xcalloc(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = i < made->count ? made->splices[i] : next->splices[i - made->count];
    qsort(all, count, sizeof *all, by_position);
    bool apart = true;
    for (size_t i = 0; i < count; i++)
        apart = apart && all[i].end <= (i + 1 < count ? all[i + 1].start : edits->len);

    struct buf out = {0};
    for (size_t i = 0; apart && i < count; i++) {
        buf_add(&out, edits->text + copied, all[i].start - copied);
        buf_puts(&out, all[i].text);
        copied = all[i].end;
    }
    free(all);
    if (!apart)
        return NULL;
    buf_add(&out, edits->text + copied, edits->len - copied);
    /* Python 3.11 gives wrong positions inside some f-strings. */
    if (utf8_valid_prefix(out.data, out.len) == out.len)
        return buf_take(&out);
    buf_free(&out);
    return NULL;
}

void edit_merge(struct edit *made, struct edit *next)
{
    for (size_t i = 0; i < next->count; i++)
        *ARRAY_PUSH(made->splices, made->count) = next->splices[i];
    next->count = 0;
}
