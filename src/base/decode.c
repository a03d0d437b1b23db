#include "base/decode.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/coding_cookie.h"
#include "base/text.h"

#define COOKIE_SIZE 64
/* Never part of UTF-8. */
#define BAD_BYTE '\xff'
#define NO_CONVERTER ((iconv_t)-1)

static bool begins(const char *bytes, size_t len, const char *mark, size_t mark_len)
{
    return len >= mark_len && memcmp(bytes, mark, mark_len) == 0;
}

static int line_at(const char *bytes, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += bytes[i] == '\r' || (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'));
    return line;
}

/* The encoding that a byte order mark names. NULL for that of UTF-8, and for none. */
static const char *marked_encoding(const char *bytes, size_t len)
{
    /* UTF-32LE is first, because its mark starts with that of UTF-16LE. */
    static const struct {
        const char *mark;
        size_t len;
        const char *encoding;
    } marks[] = {
        {"\xff\xfe\0\0", 4, "UTF-32LE"},
        {"\0\0\xfe\xff", 4, "UTF-32BE"},
        {"\xff\xfe", 2, "UTF-16LE"},
        {"\xfe\xff", 2, "UTF-16BE"},
    };
    for (size_t i = 0; i < ARRAY_LEN(marks); i++)
        if (begins(bytes, len, marks[i].mark, marks[i].len))
            return marks[i].encoding;
    return NULL;
}

/* Whether it is that name, alone or with a suffix such as Emacs's "-unix". */
static bool is_encoding(const char *name, const char *known)
{
    return text_starts_with(name, known) && (!name[strlen(known)] || name[strlen(known)] == '-');
}

/* Python and iconv spell some names differently, and iconv's Shift JIS has no backslash. */
static const char *name_for_iconv(const char *name)
{
    static const char *const spellings[][2] = {
        {"mac-roman", "macintosh"},    {"shift-jis", "cp932"},
        {"shiftjis", "cp932"},         {"sjis", "cp932"},
        {"iso2022-jp", "iso-2022-jp"}, {"iso2022-jp-2", "iso-2022-jp-2"},
        {"iso2022-kr", "iso-2022-kr"}, {"shift-jisx0213", "shift_jisx0213"},
    };
    if (is_encoding(name, "latin-1") || is_encoding(name, "iso-latin-1") ||
        is_encoding(name, "iso-8859-1"))
        return "iso-8859-1";
    for (size_t i = 0; i < ARRAY_LEN(spellings); i++)
        if (strcmp(name, spellings[i][0]) == 0)
            return spellings[i][1];
    return name;
}

/* Converts until the bytes end or one is bad, moves past what it converted, and returns iconv's
 * reason for stopping short, or 0. */
static int convert_some(iconv_t converter, char **bytes, size_t *len, struct buf *out)
{
    int failure;
    do {
        char chunk[4096];
        char *end = chunk;
        size_t left = sizeof chunk;
        failure = iconv(converter, bytes, len, &end, &left) == (size_t)-1 ? errno : 0;
        buf_add(out, chunk, sizeof chunk - left);
    } while (failure == E2BIG);
    return failure;
}

/* Converts as far as it can, closes the converter, and says whether that was all of it. */
static bool convert_all(iconv_t converter, const char *bytes, size_t len, struct buf *out)
{
    char *in = (char *)bytes;
    bool whole = convert_some(converter, &in, &len, out) == 0;
    /* With no input, it flushes a letter held back in case an accent followed. */
    if (whole)
        convert_some(converter, NULL, &len, out);
    iconv_close(converter);
    return whole;
}

static bool to_utf8(const char *bytes, size_t len, const char *encoding, struct buf *out, int *line,
                    struct error *error)
{
    iconv_t converter = iconv_open("UTF-8", name_for_iconv(encoding));
    *line = 1;
    if (converter == NO_CONVERTER)
        return FAIL(error, "unknown encoding \"%s\": save the file as UTF-8", encoding);
    bool whole = convert_all(converter, bytes, len, out);
    *line = line_at(out->data, out->len);
    return whole || FAIL(error, "line %d is not valid %s: save the file as UTF-8", *line, encoding);
}

bool decode_utf8(const char *bytes, size_t len, struct buf *out, int *line, struct error *error)
{
    size_t valid = utf8_valid_prefix(bytes, len);
    size_t good = valid ? strnlen(bytes, valid) : 0;
    if (good < len) {
        int at = line_at(bytes, good);
        if (line)
            *line = at;
        if (good < valid)
            return FAIL(error, "line %d has a NUL byte: " DECODE_NUL_CURE, at);
        return FAIL(error, "line %d has the byte 0x%02x, which is not UTF-8: save it as UTF-8", at,
                    (unsigned char)bytes[good]);
    }
    size_t at = utf8_mark_length(bytes, len);
    while (at < len) {
        const char *cr = memchr(bytes + at, '\r', len - at);
        size_t stop = cr ? (size_t)(cr - bytes) : len;
        buf_add(out, bytes + at, stop - at);
        if (cr && !begins(cr, len - stop, "\r\n", 2))
            buf_putc(out, '\n');
        at = stop + 1;
    }
    return true;
}

/* NULL for UTF-8. A cookie's name goes into `name`, in lower case and with hyphens. */
static const char *encoding_of(const char *bytes, size_t len, enum decode_kind kind,
                               char name[COOKIE_SIZE])
{
    const char *marked = marked_encoding(bytes, len);
    struct cookie cookie;
    if (marked || kind != DECODE_PYTHON || !len || !cookie_of_file(bytes, len, &cookie))
        return marked;
    for (size_t i = 0; i < cookie.len && i + 1 < COOKIE_SIZE; i++)
        name[i] = (char)(cookie.name[i] == '_' ? '-' : tolower((unsigned char)cookie.name[i]));
    return is_encoding(name, "utf-8") ? NULL : name;
}

bool decode_text(const char *bytes, size_t len, enum decode_kind kind, struct buf *out, int *line,
                 struct error *error)
{
    char cookie[COOKIE_SIZE] = "";
    const char *encoding = encoding_of(bytes, len, kind, cookie);
    if (!encoding)
        return decode_utf8(bytes, len, out, line, error);

    int ignored;
    struct buf utf8 = {0};
    bool ok = to_utf8(bytes, len, encoding, &utf8, line ? line : &ignored, error) &&
              decode_utf8(utf8.data, utf8.len, out, line, error);
    buf_free(&utf8);
    return ok;
}

bool decode_verbatim(const char *bytes, size_t len, struct buf *out, struct error *error)
{
    char cookie[COOKIE_SIZE] = "";
    const char *encoding = encoding_of(bytes, len, DECODE_PYTHON, cookie);
    int line;
    if (encoding)
        return to_utf8(bytes, len, encoding, out, &line, error);
    buf_add(out, bytes, len);
    return true;
}

bool encode_like(const char *original, size_t original_len, const char *text, size_t len,
                 struct buf *out, struct error *error)
{
    char cookie[COOKIE_SIZE] = "";
    const char *encoding = encoding_of(original, original_len, DECODE_PYTHON, cookie);
    if (!encoding) {
        buf_add(out, text, len);
        return true;
    }
    iconv_t converter = iconv_open(name_for_iconv(encoding), "UTF-8");
    return (converter != NO_CONVERTER && convert_all(converter, text, len, out)) ||
           FAIL(error, "the new text cannot be written in %s: save the file as UTF-8", encoding);
}

bool decode_stream(struct stream_decoder *decoder, bool ended, struct buf *out, struct error *error)
{
    struct buf *raw = &decoder->raw;
    if (!decoder->begun && raw->len < 2 && !ended)
        return true;
    /* Whoever writes may be waiting for an answer, so the first two bytes have to tell. */
    const char *marked = !decoder->begun && raw->len >= 2 ? marked_encoding(raw->data, 2) : NULL;
    decoder->begun = true;
    if (marked && (decoder->converter = iconv_open("UTF-8", marked)) == NO_CONVERTER) {
        decoder->converter = NULL;
        return FAIL_ERRNO(error, "cannot decode %s", marked);
    }
    char *in = raw->data;
    size_t left = decoder->converter ? raw->len : 0;
    if (!decoder->converter)
        buf_add(out, in, raw->len);
    for (int failure; left && (failure = convert_some(decoder->converter, &in, &left, out)) &&
                      (failure != EINVAL || ended);) {
        size_t unit = left < 2 ? left : 2;
        buf_putc(out, BAD_BYTE);
        in += unit;
        left -= unit;
    }
    buf_consume(raw, raw->len - left);
    return true;
}

void stream_decoder_free(struct stream_decoder *decoder)
{
    if (decoder->converter)
        iconv_close(decoder->converter);
    buf_free(&decoder->raw);
}
