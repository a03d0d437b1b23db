/* Files as people save them, turned into clean UTF-8 with LF line ends. */
#ifndef BASE_DECODE_H
#define BASE_DECODE_H

#include "base/buf.h"
#include "base/error.h"

enum decode_kind {
    DECODE_TEXT,   /* UTF-8, or UTF-16 or UTF-32 with or without a byte order mark */
    DECODE_PYTHON, /* the same, and a coding cookie on the first two lines is honoured */
};

/* Appends the decoded text to `out`. Fails, naming the line, on a NUL or on bytes that are not in
 * the encoding; `line`, if not NULL, is then set too. */
bool decode_text(const char *bytes, size_t len, enum decode_kind kind, struct buf *out, int *line,
                 struct error *error);

/* For text that should be UTF-8 already, such as an argument or a JSON string: no encoding is
 * guessed, and a cookie means nothing. */
bool decode_utf8(const char *bytes, size_t len, struct buf *out, int *line, struct error *error);

/* For changing a Python file in place. The first appends its text as UTF-8 with the byte order mark
 * and line ends as they are; the second appends such text in the encoding of the original bytes. */
bool decode_verbatim(const char *bytes, size_t len, struct buf *out, struct error *error);
bool encode_like(const char *original, size_t original_len, const char *text, size_t len,
                 struct buf *out, struct error *error);

#endif
