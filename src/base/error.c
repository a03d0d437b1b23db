#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static PRINTF_LIKE(3, 0) void compose(struct error *error, const char *tail, const char *format,
                                      va_list args)
{
    char *head = xvasprintf(format, args);
    char *whole = xasprintf("%s%s%s", head, tail ? ": " : "", tail ? tail : "");
    snprintf(error->message, sizeof error->message, "%s", whole);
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
    compose(error, strerror(cause), format, args);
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
