#include "console/transcript.h"

#include <string.h>

#include "base/text.h"

void transcript_keep(struct transcript *transcript, const char *code, const struct result *result)
{
    transcript_free(transcript);
    buf_puts(&transcript->code, code);
    if (*code && code[transcript->code.len - 1] != '\n')
        buf_putc(&transcript->code, '\n');
    if (result) {
        buf_add(&transcript->out, buf_text(&result->out), result->out.len);
        buf_add(&transcript->err, buf_text(&result->err), result->err.len);
    }
}

/* Old lines that came out differently, as a time does, are still taken for the old ones. */
static struct buf new_part(const struct buf *old, const struct buf *now)
{
    const char *at = buf_text(now);
    const char *end = at + now->len;
    if (old->len <= now->len && memcmp(buf_text(old), at, old->len) == 0) {
        at += old->len;
    } else {
        for (size_t i = 0; i < old->len; i++) {
            const char *next = old->data[i] == '\n' ? memchr(at, '\n', (size_t)(end - at)) : NULL;
            at = next ? next + 1 : at;
        }
    }
    return (struct buf){.data = (char *)at, .len = (size_t)(end - at)};
}

struct result transcript_news(const struct transcript *transcript, const struct result *result)
{
    int lines = (int)bytes_count(buf_text(&transcript->code), transcript->code.len, 0xff, '\n');
    struct result news = *result;
    news.out = new_part(&transcript->out, &result->out);
    news.err = new_part(&transcript->err, &result->err);
    news.events = NULL;
    news.event_count = 0;
    for (const struct event *event = result->events; event < result->events + result->event_count;
         event++)
        if (event->action == ACTION_DENIED || !event->line || event->line > lines)
            *ARRAY_PUSH(news.events, news.event_count) = *event;
    return news;
}

void transcript_free(struct transcript *transcript)
{
    buf_free(&transcript->code);
    buf_free(&transcript->out);
    buf_free(&transcript->err);
}
