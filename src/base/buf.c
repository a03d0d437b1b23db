#include "base/buf.h"

#include <stdlib.h>
#include <string.h>

void buf_add(struct buf *buf, const void *bytes, size_t len)
{
    if (!buf->data || buf->len + len >= buf->capacity) {
        buf->capacity = 2 * buf->len + len + 32;
        buf->data = xrealloc(buf->data, buf->capacity);
    }
    if (len)
        memcpy(buf->data + buf->len, bytes, len);
    buf->len += len;
    buf->data[buf->len] = '\0';
}

void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_putc(struct buf *buf, char byte)
{
    buf_add(buf, &byte, 1);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = xvasprintf(format, args);
    va_end(args);
    buf_puts(buf, text);
    free(text);
}

void buf_truncate(struct buf *buf, size_t len)
{
    if (len < buf->len) {
        buf->len = len;
        buf->data[len] = '\0';
    }
}

void buf_consume(struct buf *buf, size_t len)
{
    size_t rest = len < buf->len ? buf->len - len : 0;
    if (rest)
        memmove(buf->data, buf->data + len, rest);
    buf_truncate(buf, rest);
}

const char *buf_text(const struct buf *buf)
{
    return buf->data ? buf->data : "";
}

char *buf_take(struct buf *buf)
{
    char *text = buf->data ? buf->data : xstrdup("");
    *buf = (struct buf){0};
    return text;
}

void buf_free(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}
