/* Splits a stream into lines as it arrives, in bounded memory. A line ends at LF, CR or CRLF.
 * UTF-16 that starts with a byte order mark becomes UTF-8, and the mark is dropped. */
#pragma once

#include "base/buf.h"
#include "base/decode.h"
#include "base/error.h"

/* Set `fd` and `limit`, and zero the rest. */
struct line_reader {
    int fd;
    size_t limit;  /* the longest line, in bytes */
    bool ended;    /* there is nothing more to read, though lines may be left */
    size_t number; /* of the line last given, from 1 */

    struct stream_decoder decoder;
    struct buf text; /* decoded; lines before `start` have been given */
    size_t start;
    size_t scanned; /* no line ends between `start` and here */
    bool dropping;  /* the present line is past the limit */
    bool after_cr;  /* the last line ended at a CR, whose LF may be yet to come */
};

enum line_status { LINE_NONE, LINE_READY, LINE_TOO_LONG };

/* Reads once, which blocks only if the descriptor has nothing. Call it after LINE_NONE. */
bool line_reader_fill(struct line_reader *lines, struct error *error);
/* The next whole line, without its end; valid until the next call of either function. */
enum line_status line_reader_next(struct line_reader *lines, const char **line, size_t *len);
void line_reader_free(struct line_reader *lines);
