#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t character_start(const char *text, size_t at)
{
    while (at > 0 && (text[at] & 0xc0) == 0x80)
        at--;
    return at;
}

/* A long message loses its middle, which is a quotation, and keeps the cure at its end. */
static void store(struct error *error, const char *whole)
{
    size_t len = strlen(whole);
    size_t half = sizeof error->message / 2 - 8;
    if (len < sizeof error->message)
        snprintf(error->message, sizeof error->message, "%s", whole);
    else
        snprintf(error->message, sizeof error->message, "%.*s...%.*s",
                 (int)character_start(whole, half), whole, (int)half + 4,
                 whole + character_start(whole, len - half));
}

static PRINTF_LIKE(3, 0) void compose(struct error *error, const char *tail, const char *format,
                                      va_list args)
{
    char *head = xvasprintf(format, args);
    char *whole = xasprintf("%s%s%s", head, tail ? ": " : "", tail ? tail : "");
    store(error, whole);
    free(whole);
    free(head);
}

void error_set(struct error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    compose(error, NULL, format, args);
    va_end(args);
}

void error_set_errno(struct error *error, const char *format, ...)
{
    int cause = errno;
    va_list args;
    va_start(args, format);
    char *tail = xasprintf("%s%s", strerror(cause), cause == EMFILE ? " (raise `ulimit -n`)" : "");
    compose(error, tail, format, args);
    free(tail);
    va_end(args);
    errno = cause;
}

void error_prefix(struct error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    compose(error, error->message, format, args);
    va_end(args);
}

void error_quote(struct error *error, const char *text)
{
    size_t used = strlen(error->message);
    size_t room = sizeof error->message - 1 - used;
    const char *end = text + strlen(text);
    while (end > text && end[-1] == '\n')
        end--;
    const char *start = end;
    for (size_t needed = strlen(ERROR_GUTTER); start > text && needed < room; start--)
        needed += start[-1] == '\n' ? strlen(ERROR_GUTTER) : 1;
    /* A line that lost its start is left out, unless it is the only one. */
    const char *whole = start > text ? memchr(start, '\n', (size_t)(end - start)) : NULL;
    for (start = whole ? whole + 1 : start; start < end && used < sizeof error->message;) {
        int len = (int)strcspn(start, "\n");
        used += (size_t)snprintf(error->message + used, sizeof error->message - used,
                                 ERROR_GUTTER "%.*s", len, start);
        start += len + 1;
    }
}
