#include "base/strlist.h"

#include <stdlib.h>
#include <string.h>

#include "base/buf.h"

static size_t position(const struct strlist *list, const char *text)
{
    size_t i = 0;
    while (i < list->count && strcmp(list->items[i], text) != 0)
        i++;
    return i;
}

void strlist_add_from(struct strlist *list, const struct strlist *other, size_t first)
{
    for (size_t i = first; i < other->count; i++)
        strlist_add(list, other->items[i]);
}

void strlist_take(struct strlist *list, char *text)
{
    *ARRAY_PUSH(list->items, list->count) = text;
}

void strlist_add(struct strlist *list, const char *text)
{
    strlist_take(list, xstrdup(text));
}

void strlist_add_new(struct strlist *list, const char *text)
{
    if (!strlist_has(list, text))
        strlist_add(list, text);
}

void strlist_add_words(struct strlist *list, const char *words)
{
    while (*(words += strspn(words, " "))) {
        size_t len = strcspn(words, " ");
        strlist_take(list, xmemdup(words, len));
        words += len;
    }
}

bool strlist_remove(struct strlist *list, const char *text)
{
    size_t at = position(list, text);
    if (at == list->count)
        return false;
    free(list->items[at]);
    list->count--;
    memmove(&list->items[at], &list->items[at + 1], (list->count - at) * sizeof *list->items);
    return true;
}

bool strlist_has(const struct strlist *list, const char *text)
{
    return position(list, text) < list->count;
}

static int compare(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void strlist_sort(struct strlist *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare);
}

char *strlist_join(const struct strlist *list, const char *separator)
{
    struct buf joined = {0};
    for (size_t i = 0; i < list->count; i++)
        buf_printf(&joined, "%s%s", i ? separator : "", list->items[i]);
    return buf_take(&joined);
}

void strlist_free(struct strlist *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strlist){0};
}
