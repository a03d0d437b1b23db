#include "console/transcript.h"

#include <string.h>

#include "base/text.h"

/* Up to this much old output is compared with the new. More would use up what a result keeps. */
#define COMPARED_LIMIT KIB

void transcript_keep(struct transcript *transcript, const char *code, const struct result *result,
                     const struct output_mark from[2])
{
    transcript_free(transcript);
    buf_puts(&transcript->code, code);
    if (*code && code[transcript->code.len - 1] != '\n')
        buf_putc(&transcript->code, '\n');
    /* A script that failed will fail anew, and the next traceback is not this one's sequel. */
    int streams = !result ? 0 : result->exit_code ? 1 : 2;
    for (int i = 0; i < streams; i++) {
        const struct buf *stream = i == 0 ? &result->out : &result->err;
        bool is_compared = stream->len <= COMPARED_LIMIT;
        transcript->skipped[i] = is_compared ? from[i] : result->output_end[i];
        buf_add(&transcript->printed[i], buf_text(stream), is_compared ? stream->len : 0);
    }
}

/* Where `now` is `old` with whole lines put in before its last ones, as when a script says goodbye:
 * the offset of those lines. Otherwise SIZE_MAX. */
static size_t place_of_insertion(const struct buf *old, const struct buf *now)
{
    for (size_t at = old->len; old->len < now->len && at-- > 0;)
        if ((at == 0 || old->data[at - 1] == '\n') && memcmp(old->data, now->data, at) == 0 &&
            now->data[now->len - (old->len - at) - 1] == '\n' &&
            memcmp(old->data + at, now->data + now->len - (old->len - at), old->len - at) == 0)
            return at;
    return SIZE_MAX;
}

/* Old lines that came out differently, as a time does, are still taken for the old ones. */
static struct buf new_part(const struct buf *old, const struct buf *now)
{
    const char *at = buf_text(now);
    const char *end = at + now->len;
    size_t inserted = place_of_insertion(old, now);
    if (old->len <= now->len && memcmp(buf_text(old), at, old->len) == 0) {
        at += old->len;
    } else if (inserted != SIZE_MAX) {
        at += inserted;
        end = at + now->len - old->len;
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
    news.out = new_part(&transcript->printed[0], &result->out);
    news.err = new_part(&transcript->printed[1], &result->err);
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
    buf_free(&transcript->printed[0]);
    buf_free(&transcript->printed[1]);
    *transcript = (struct transcript){0};
}
