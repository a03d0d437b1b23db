#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* A loop of this fixed length is one that compilers turn into vector instructions. */
#define BLOCK 128

size_t utf8_next(const char *bytes, size_t len, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)bytes[0];
    *code_point = lead < 0x80 ? lead : TEXT_BAD_BYTE;
    size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || size > len)
        return 1;

    uint32_t value = lead & (0xffU >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (uint32_t)(bytes[i] & 0x3f);
    }
    if (value < least[size] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 1;
    *code_point = value;
    return size;
}

void utf8_put(struct buf *out, uint32_t code_point)
{
    static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int extra = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buf_putc(out, (char)(lead[extra] | code_point >> (6 * extra)));
    while (extra-- > 0)
        buf_putc(out, (char)(0x80 | (code_point >> (6 * extra) & 0x3f)));
}

size_t bytes_count(const char *bytes, size_t len, unsigned char mask, unsigned char value)
{
    size_t count = 0;
    size_t at = 0;
    for (; len - at >= BLOCK; at += BLOCK) {
        unsigned char in_block = 0;
        for (size_t i = 0; i < BLOCK; i++)
            in_block = (unsigned char)(in_block + (((unsigned char)bytes[at + i] & mask) == value));
        count += in_block;
    }
    for (; at < len; at++)
        count += ((unsigned char)bytes[at] & mask) == value;
    return count;
}

size_t utf8_valid_prefix(const char *bytes, size_t len)
{
    size_t at = 0;
    while (at < len) {
        if (at % BLOCK == 0 && len - at >= BLOCK &&
            bytes_count(bytes + at, BLOCK, 0x80, 0x80) == 0) {
            at += BLOCK;
            continue;
        }
        uint32_t code_point;
        size_t size = utf8_next(bytes + at, len - at, &code_point);
        if (code_point == TEXT_BAD_BYTE)
            break;
        at += size;
    }
    return at;
}

size_t utf8_length(const char *bytes, size_t len)
{
    return len - bytes_count(bytes, len, 0xc0, 0x80);
}

size_t utf8_mark_length(const char *bytes, size_t len)
{
    return len >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

void utf8_repair(struct buf *out, const char *bytes, size_t len)
{
    for (;;) {
        size_t valid = utf8_valid_prefix(bytes, len);
        buf_add(out, bytes, valid);
        if (valid == len)
            return;
        utf8_put(out, 0xfffd);
        bytes += valid + 1;
        len -= valid + 1;
    }
}

bool text_is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) || code_point == 0x61c ||
           code_point == 0x200e || code_point == 0x200f ||
           (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

void text_escape(struct buf *out, const char *bytes, size_t len, const char *keep)
{
    for (size_t at = 0, size; at < len; at += size) {
        uint32_t code_point;
        size = utf8_next(bytes + at, len - at, &code_point);
        if (code_point == TEXT_BAD_BYTE)
            buf_printf(out, "\\x%02x", (unsigned char)bytes[at]);
        else if (!text_is_control(code_point) || (bytes[at] && strchr(keep, bytes[at])))
            buf_add(out, bytes + at, size);
        else if (code_point <= 0xff)
            buf_printf(out, "\\x%02x", code_point);
        else
            buf_printf(out, "\\u%04x", code_point);
    }
}

/* Whatever is not visible ASCII may count as blank for the reader. */
void text_defuse(struct buf *out, const char *bytes, size_t len)
{
    size_t copied = 0;
    bool blank_so_far = true;
    for (size_t at = 0; at < len; at++) {
        char byte = bytes[at];
        if ((byte == ':' && blank_so_far && at + 1 < len && bytes[at + 1] == ':') ||
            (byte == '[' && at >= 2 && bytes[at - 1] == '#' && bytes[at - 2] == '#')) {
            buf_add(out, bytes + copied, at - copied);
            buf_printf(out, "\\x%02x", (unsigned)byte);
            copied = at + 1;
        }
        blank_so_far =
            byte == '\n' || byte == '\r' || (blank_so_far && (byte <= ' ' || byte > '~'));
    }
    buf_add(out, bytes + copied, len - copied);
}

bool text_is_word_byte(char byte)
{
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte) || byte == '_';
}

size_t text_count_word(const char *text, const char *word)
{
    size_t len = strlen(word), count = 0;
    for (const char *at = text; len && (at = strstr(at, word)); at++)
        count += (at == text || !text_is_word_byte(at[-1])) && !text_is_word_byte(at[len]);
    return count;
}

bool text_is_ascii(const char *text)
{
    while (*text && isascii(*text))
        text++;
    return !*text;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_is_dotted_within(const char *name, const char *outer)
{
    size_t len = strlen(outer);
    return strncmp(name, outer, len) == 0 && (name[len] == '\0' || name[len] == '.');
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t len = strlen(text);
    size_t tail = strlen(suffix);
    return len >= tail && strcmp(text + len - tail, suffix) == 0;
}

size_t text_distance(const char *left, const char *right)
{
    size_t row[64];
    size_t width = strnlen(right, ARRAY_LEN(row) - 1);
    for (size_t j = 0; j < ARRAY_LEN(row); j++)
        row[j] = j;
    for (size_t i = 0; left[i] && i < ARRAY_LEN(row) - 1; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replace = diagonal + (left[i] != right[j - 1]);
            size_t skip = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replace < skip ? replace : skip;
        }
    }
    return row[width];
}

/* A slip of a few letters, or one word with more to it. Two letters swapped are two edits. */
static bool are_alike(const char *word, const char *candidate)
{
    size_t len = strlen(word);
    size_t shorter = len < strlen(candidate) ? len : strlen(candidate);
    return text_distance(word, candidate) <= (shorter < 3   ? 1
                                              : shorter < 9 ? 2
                                                            : shorter / 3) ||
           (shorter >= 3 && (strcasestr(word, candidate) || strcasestr(candidate, word)));
}

const char *text_nearest(const char *word, const char *const *candidates, size_t count)
{
    const char *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t edits = text_distance(word, candidates[i]);
        if (edits < least && are_alike(word, candidates[i])) {
            least = edits;
            best = candidates[i];
        }
    }
    return best;
}

void text_join(struct buf *out, const char *const *names, size_t count, unsigned chosen,
               const char *separator)
{
    for (size_t i = 0, start = out->len; i < count; i++)
        if (names[i] && chosen & 1U << i)
            buf_printf(out, "%s%s", out->len > start ? separator : "", names[i]);
}

bool text_among(const char *word, const char *list)
{
    size_t len = strlen(word);
    for (const char *at = list; len > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[len] == ' ' || at[len] == '\0'))
            return true;
    return false;
}

bool text_is_keyword(const char *word)
{
    return text_among(word, "False None True and as assert async await break class continue def "
                            "del elif else except finally for from global if import in is lambda "
                            "nonlocal not or pass raise return try while with yield");
}

int text_index(const char *word, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && strcmp(word, names[i]) == 0)
            return (int)i;
    return -1;
}
