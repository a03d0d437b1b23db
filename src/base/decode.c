#include "base/decode.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/coding_cookie.h"
#include "base/text.h"

#define COOKIE_SIZE 64
/* In a shorter file, a NUL is more likely a mistake than half of a character. */
#define UNMARKED_LEAST 8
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

/* Unmarked UTF-16 that is mostly ASCII has a NUL in one half of most pairs, and hardly any in the
 * other half. */
static const char *unmarked_utf16(const char *bytes, size_t len)
{
    size_t nuls[2] = {0, 0};
    for (size_t i = 0; i < len; i++)
        nuls[i % 2] += bytes[i] == '\0';
    for (size_t half = 0; half < 2 && len % 2 == 0; half++)
        if (nuls[half] * 10 > len * 3 && nuls[!half] * 20 <= nuls[half])
            return half ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

/* Unmarked UTF-32 that starts in ASCII. Its first character would hold a NUL in any other. */
static const char *unmarked_utf32(const char *bytes, size_t len)
{
    if (len < UNMARKED_LEAST || len % 4 != 0 || bytes[1] || bytes[2] || !bytes[0] == !bytes[3])
        return NULL;
    return bytes[0] ? "UTF-32LE" : "UTF-32BE";
}

/* Without a byte order mark it takes `least` bytes to tell. NULL if it is neither UTF-16 nor
 * UTF-32. */
static const char *wide_encoding(const char *bytes, size_t len, size_t least)
{
    if (begins(bytes, len, "\xff\xfe\0\0", 4))
        return "UTF-32LE";
    if (begins(bytes, len, "\0\0\xfe\xff", 4))
        return "UTF-32BE";
    if (begins(bytes, len, "\xff\xfe", 2))
        return "UTF-16LE";
    if (begins(bytes, len, "\xfe\xff", 2))
        return "UTF-16BE";
    const char *unmarked = unmarked_utf32(bytes, len);
    return unmarked || len < least ? unmarked : unmarked_utf16(bytes, len);
}

/* Whether it is that name, alone or with a suffix such as Emacs's "-unix". */
static bool is_encoding(const char *name, const char *known)
{
    return text_starts_with(name, known) && (!name[strlen(known)] || name[strlen(known)] == '-');
}

enum direction { TO_UTF8, FROM_UTF8 };

static iconv_t open_named(const char *name, enum direction direction)
{
    return direction == TO_UTF8 ? iconv_open("UTF-8", name) : iconv_open(name, "UTF-8");
}

/* Python and iconv spell some names differently, and iconv's Shift JIS has no backslash. */
static iconv_t open_converter(const char *name, enum direction direction)
{
    static const char *const aliases[][2] = {
        {"latin-1", "iso-8859-1"},  {"iso-latin-1", "iso-8859-1"}, {"iso-8859-1", "iso-8859-1"},
        {"mac-roman", "macintosh"}, {"shift-jis", "cp932"},        {"shiftjis", "cp932"},
        {"sjis", "cp932"},
    };
    for (size_t i = 0; i < ARRAY_LEN(aliases); i++)
        if (is_encoding(name, aliases[i][0]))
            name = aliases[i][1];
    iconv_t converter = open_named(name, direction);
    if (converter != NO_CONVERTER)
        return converter;
    char joined[64];
    size_t len = 0;
    for (; *name && len + 1 < sizeof joined; name++)
        if (*name != '-')
            joined[len++] = *name;
    joined[len] = '\0';
    return len ? open_named(joined, direction) : NO_CONVERTER;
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
static bool pour(iconv_t converter, const char *bytes, size_t len, struct buf *out)
{
    char *in = (char *)bytes;
    bool whole = convert_some(converter, &in, &len, out) == 0;
    /* With no input, it flushes a letter held back in case an accent followed. */
    if (whole)
        convert_some(converter, NULL, &len, out);
    iconv_close(converter);
    return whole;
}

static bool convert(const char *bytes, size_t len, const char *encoding, struct buf *out, int *line,
                    struct error *error)
{
    iconv_t converter = open_converter(encoding, TO_UTF8);
    *line = 1;
    if (converter == NO_CONVERTER)
        return FAIL(error, "unknown encoding \"%s\": save the file as UTF-8", encoding);
    bool whole = pour(converter, bytes, len, out);
    *line = line_at(out->data, out->len);
    return whole || FAIL(error, "line %d is not valid %s", *line, encoding);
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
            return FAIL(error, "line %d has a NUL byte", at);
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
    const char *wide = wide_encoding(bytes, len, UNMARKED_LEAST);
    struct cookie cookie;
    if (wide || kind != DECODE_PYTHON || !len || !cookie_of_file(bytes, len, &cookie))
        return wide;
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
    bool ok = convert(bytes, len, encoding, &utf8, line ? line : &ignored, error) &&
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
        return convert(bytes, len, encoding, out, &line, error);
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
    iconv_t converter = open_converter(encoding, FROM_UTF8);
    return (converter != NO_CONVERTER && pour(converter, text, len, out)) ||
           FAIL(error, "the new text cannot be written in %s: save the file as UTF-8", encoding);
}

bool decode_stream(struct stream_decoder *decoder, bool ended, struct buf *out, struct error *error)
{
    struct buf *raw = &decoder->raw;
    if (!decoder->begun && raw->len < 2 && !ended)
        return true;
    /* Whoever writes may be waiting for an answer, so the first character has to tell. */
    const char *wide = !decoder->begun && raw->len >= 2 ? wide_encoding(raw->data, 2, 2) : NULL;
    decoder->begun = true;
    if (wide && (decoder->converter = open_named(wide, TO_UTF8)) == NO_CONVERTER) {
        decoder->converter = NULL;
        return FAIL_ERRNO(error, "cannot decode %s", wide);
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
