#include "cli/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define CHUNK (64 * KIB)
#define UTF8_MARK "\xef\xbb\xbf"
/* Never part of UTF-8, so that the reader of the line refuses it. */
#define BAD_BYTE '\xff'

static bool sniff(struct lines *lines, struct error *error)
{
    const unsigned char *first = (const unsigned char *)buf_text(&lines->raw);
    const char *encoding = NULL;
    if (lines->raw.len >= 2 && ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1])))
        encoding = "UTF-16LE";
    if (lines->raw.len >= 2 && ((first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1])))
        encoding = "UTF-16BE";
    lines->sniffed = true;
    if (!encoding)
        return true;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return FAIL_ERRNO(error, "cannot decode %s", encoding);
    lines->converter = converter;
    return true;
}

/* Moves the whole characters of `raw` to `text`. */
static void convert(struct lines *lines)
{
    char *from = lines->raw.data;
    size_t left = lines->raw.len;
    while (left > 0) {
        char chunk[4 * KIB];
        char *to = chunk;
        size_t room = sizeof chunk;
        int failure = iconv(lines->converter, &from, &left, &to, &room) == (size_t)-1 ? errno : 0;
        buf_add(&lines->text, chunk, sizeof chunk - room);
        if (failure == EINVAL && !lines->ended)
            break;
        if (failure && failure != E2BIG) {
            size_t unit = left < 2 ? left : 2;
            buf_putc(&lines->text, BAD_BYTE);
            from += unit;
            left -= unit;
        }
    }
    buf_consume(&lines->raw, lines->raw.len - left);
}

bool lines_fill(struct lines *lines, struct error *error)
{
    char chunk[CHUNK];
    ssize_t got = read(lines->fd, chunk, sizeof chunk);
    if (got < 0)
        return errno == EINTR || errno == EAGAIN || FAIL_ERRNO(error, "cannot read the input");
    lines->ended = got == 0;
    buf_add(&lines->raw, chunk, (size_t)got);
    if (!lines->sniffed && lines->raw.len < 2 && !lines->ended)
        return true;
    if (!lines->sniffed && !sniff(lines, error))
        return false;

    buf_consume(&lines->text, lines->start);
    lines->scanned -= lines->start;
    lines->start = 0;
    if (lines->converter) {
        convert(lines);
    } else {
        buf_add(&lines->text, buf_text(&lines->raw), lines->raw.len);
        buf_truncate(&lines->raw, 0);
    }
    return true;
}

/* NULL if the present line has no end yet. */
static const char *find_line_end(struct lines *lines)
{
    const char *text = buf_text(&lines->text);
    if (lines->after_cr && lines->start < lines->text.len) {
        lines->start += text[lines->start] == '\n';
        lines->scanned = lines->start;
        lines->after_cr = false;
    }
    for (size_t at = lines->scanned; at < lines->text.len; at++)
        if (text[at] == '\n' || text[at] == '\r')
            return text + at;
    return NULL;
}

enum line_status lines_next(struct lines *lines, const char **line, size_t *len)
{
    const char *text = buf_text(&lines->text);
    const char *line_end = find_line_end(lines);
    size_t end = line_end ? (size_t)(line_end - text) : lines->text.len;
    *line = text + lines->start;
    *len = end - lines->start;
    lines->dropping = lines->dropping || *len > lines->limit;
    lines->scanned = end + (line_end != NULL);
    if (!line_end && !(lines->ended && (*len > 0 || lines->dropping))) {
        lines->start = lines->dropping ? end : lines->start;
        return LINE_NONE;
    }

    lines->start = lines->scanned;
    lines->after_cr = line_end && *line_end == '\r';
    lines->number++;
    /* On any line: files that were joined end to end each bring a mark. */
    if (strncmp(*line, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
        *line += strlen(UTF8_MARK);
        *len -= strlen(UTF8_MARK);
    }
    bool dropped = lines->dropping;
    lines->dropping = false;
    return dropped ? LINE_TOO_LONG : LINE_READY;
}

void lines_free(struct lines *lines)
{
    if (lines->converter)
        iconv_close(lines->converter);
    buf_free(&lines->raw);
    buf_free(&lines->text);
}
