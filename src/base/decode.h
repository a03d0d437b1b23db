/* Files as people save them, turned into clean UTF-8 with LF line ends. Nothing is guessed: a file
 * is UTF-8 unless a byte order mark or a coding cookie says otherwise. */
#pragma once

#include <iconv.h>

#include "base/buf.h"
#include "base/error.h"

/* What a message advises about a NUL byte. */
#define DECODE_NUL_CURE                                                                            \
    "remove it or, if this is UTF-16 without a byte order mark, save it as UTF-8"

enum decode_kind {
    DECODE_TEXT,   /* UTF-8; or UTF-16 or UTF-32, after a byte order mark */
    DECODE_PYTHON, /* any of those, or what a coding cookie on the first two lines names */
};

/* Appends the decoded text to `out`. Fails, naming the line, on a NUL or on bytes that are not in
 * the encoding; `line`, if not NULL, is then set too. */
bool decode_text(const char *bytes, size_t len, enum decode_kind kind, struct buf *out, int *line,
                 struct error *error);

/* For text that should be UTF-8 already, such as an argument or a JSON string: a cookie means
 * nothing. */
bool decode_utf8(const char *bytes, size_t len, struct buf *out, int *line, struct error *error);

/* For changing a Python file in place. The first appends its text as UTF-8 with the byte order mark
 * and line ends as they are; the second appends such text in the encoding of the original bytes. */
bool decode_verbatim(const char *bytes, size_t len, struct buf *out, struct error *error);
bool encode_like(const char *original, size_t original_len, const char *text, size_t len,
                 struct buf *out, struct error *error);

/* For text that arrives in pieces: UTF-8, or UTF-16 after a byte order mark. Zero-initialise it. */
struct stream_decoder {
    struct buf raw; /* the caller adds each piece here */
    bool begun;
    iconv_t converter; /* NULL for UTF-8 */
};

/* Moves the whole characters of `raw` to `out`, with the byte order mark and line ends as they are.
 * What is not valid stays invalid, so that the reader can refuse that line alone. */
bool decode_stream(struct stream_decoder *decoder, bool ended, struct buf *out,
                   struct error *error);
void stream_decoder_free(struct stream_decoder *decoder);
