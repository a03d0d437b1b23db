#include "os/line_reader.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

#define CHUNK (64 * KIB)

bool line_reader_fill(struct line_reader *lines, struct error *error)
{
    char chunk[CHUNK];
    ssize_t got = fd_read(lines->fd, chunk, sizeof chunk);
    if (got < 0)
        return FAIL_ERRNO(error, "cannot read the input");
    lines->ended = got == 0;
    buf_add(&lines->decoder.raw, chunk, (size_t)got);

    buf_consume(&lines->text, lines->start);
    lines->scanned -= lines->start;
    lines->start = 0;
    return decode_stream(&lines->decoder, lines->ended, &lines->text, error);
}

/* NULL if the present line has no end yet. */
static const char *find_line_end(struct line_reader *lines)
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

enum line_status line_reader_next(struct line_reader *lines, const char **line, size_t *len)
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
    size_t mark = utf8_mark_length(*line, *len);
    *line += mark;
    *len -= mark;
    bool dropped = lines->dropping;
    lines->dropping = false;
    return dropped ? LINE_TOO_LONG : LINE_READY;
}

void line_reader_free(struct line_reader *lines)
{
    stream_decoder_free(&lines->decoder);
    buf_free(&lines->text);
}
