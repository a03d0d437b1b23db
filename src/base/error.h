/* Errors are values: a function that can fail returns false or NULL and fills one of these with a
 * message that names the cause and, where there is one, the cure. The message may quote a user's
 * text, so escape it before it reaches a terminal. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"

struct error {
    char message[1024];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Appends ": " and the text of errno, which it preserves; for EMFILE, with the cure. */
void error_set_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts context and ": " in front of the message. */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends the last lines of someone's text, as many as fit, each after ERROR_GUTTER. */
void error_quote(struct error *error, const char *text);
/* Whoever shows a message may break the line here. */
#define ERROR_GUTTER "\n  | "

/* The first three, as expressions that are false: `return FAIL(error, ...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_ERRNO(...) (error_set_errno(__VA_ARGS__), false)
#define FAIL_PREFIX(...) (error_prefix(__VA_ARGS__), false)

/* For a caller that has no use for the message. */
#define IGNORE_ERROR (&(struct error){""})
