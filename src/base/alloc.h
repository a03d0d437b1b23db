/* Allocation that never returns NULL: running out of memory aborts. All sizes are bounded by the
 * limits on input, so that happens only on a host that is already failing. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define ARRAY_LEN(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* Around a table whose rows leave out their last columns, which the compiler otherwise refuses. */
#define SHORT_ROWS_BEGIN                                                                           \
    _Pragma("GCC diagnostic push")                                                                 \
        _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")
#define SHORT_ROWS_END _Pragma("GCC diagnostic pop")

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)

void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xrealloc(void *memory, size_t size) NEVER_NULL;
char *xstrdup(const char *text) NEVER_NULL;
/* A copy of the text, or NULL for NULL. */
char *xstrdup_or_null(const char *text);
/* Frees `*field` and gives it a copy of `text`, which may be NULL or lie within it. */
void xreplace(char **field, const char *text);
/* Copies exactly `len` bytes and adds a NUL. */
char *xmemdup(const char *bytes, size_t len) NEVER_NULL;
char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2) NEVER_NULL;
char *xvasprintf(const char *format, va_list args) PRINTF_LIKE(1, 0) NEVER_NULL;

/* Returns `items` with room for one more after its `count`, that one zeroed. The array must have
 * been grown by this function alone; `count` may have shrunk in between. */
void *array_grow(void *items, size_t count, size_t size) NEVER_NULL;

/* Appends a zeroed element and yields its address. */
#define ARRAY_PUSH(items, count)                                                                   \
    ((items) = array_grow((items), (count), sizeof(*(items))), &(items)[(count)++])
