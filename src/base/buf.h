/* A growing run of bytes. Zero-initialise it. Once anything was added, `data` ends in a NUL that
 * `len` does not count. */
#pragma once

#include "base/alloc.h"

struct buf {
    char *data;
    size_t len;
    size_t capacity;
};

void buf_add(struct buf *buf, const void *bytes, size_t len);
void buf_puts(struct buf *buf, const char *text);
void buf_putc(struct buf *buf, char byte);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
/* Keeps the first `len` bytes. */
void buf_truncate(struct buf *buf, size_t len);
/* Drops the first `len` bytes. */
void buf_consume(struct buf *buf, size_t len);
/* The contents, or "" when empty; valid until the next change. */
const char *buf_text(const struct buf *buf) NEVER_NULL;
/* Hands the contents to the caller, who frees them, and leaves the buffer empty. */
char *buf_take(struct buf *buf) NEVER_NULL;
void buf_free(struct buf *buf);
