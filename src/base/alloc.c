#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("gauntlet: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *memory, size_t size)
{
    return checked(realloc(memory, size ? size : 1));
}

char *xstrdup(const char *text)
{
    return xmemdup(text, strlen(text));
}

char *xstrdup_or_null(const char *text)
{
    return text ? xstrdup(text) : NULL;
}

void xreplace(char **field, const char *text)
{
    char *copy = xstrdup_or_null(text);
    free(*field);
    *field = copy;
}

char *xmemdup(const char *bytes, size_t len)
{
    char *copy = xrealloc(NULL, len + 1);
    if (len)
        memcpy(copy, bytes, len);
    copy[len] = '\0';
    return copy;
}

char *xvasprintf(const char *format, va_list args)
{
    char *text = NULL;
    return checked(vasprintf(&text, format, args) < 0 ? NULL : text);
}

char *xasprintf(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = xvasprintf(format, args);
    va_end(args);
    return text;
}

void *array_grow(void *items, size_t count, size_t size)
{
    /* The capacity is not stored: it doubles whenever the count is a power of two. */
    if (!items || (count & (count - 1)) == 0)
        items = xrealloc(items, (count ? 2 * count : 1) * size);
    memset((char *)items + count * size, 0, size);
    return items;
}
