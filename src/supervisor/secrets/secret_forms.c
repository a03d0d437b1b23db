#include "supervisor/secrets/secret_forms.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "model/decoy.h"

/* The fewest bytes whose encoded forms are sought. */
#define LEAST_BYTES 6
/* A value of more than DECOY_VALUE_LIMIT is sought in pieces of so many bytes, which do not
 * overlap. */
#define PIECE_BYTES 24
#define HEX_DIGITS "0123456789abcdef"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

/* How each byte can be written as a number. */
static const struct number_style {
    const char *prefix;
    unsigned base;
    unsigned width;
} number_styles[] = {
    {"", 16, 2}, {"0x", 16, 2}, {"x", 16, 2}, {"u", 16, 4}, {"", 10, 1},  {"", 10, 3},
    {"", 8, 1},  {"0o", 8, 1},  {"", 2, 1},   {"", 2, 8},   {"0b", 2, 1},
};

static void reverse(char *bytes, size_t len)
{
    for (size_t i = 0; i < len / 2; i++) {
        char byte = bytes[i];
        bytes[i] = bytes[len - 1 - i];
        bytes[len - 1 - i] = byte;
    }
}

/* Takes the text, which stands for `size` bytes of the secret. Half of those are a large part. */
static void add_form(struct secret_forms *forms, struct buf *text, size_t size)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->len; i++)
        if (form_letter(text->data[i]))
            text->data[kept++] = form_letter(text->data[i]);
    buf_truncate(text, kept);
    size_t part = size / 2 > FORM_LEAST_WINDOW ? size / 2 : FORM_LEAST_WINDOW;
    bool is_long = size > DECOY_VALUE_LIMIT;
    part = is_long ? PIECE_BYTES : part;
    size_t window = size > 0 && part < size ? kept * part / size : kept;
    window = window > FORM_LEAST_WINDOW ? window : FORM_LEAST_WINDOW;
    if (kept >= window && size >= LEAST_BYTES)
        *ARRAY_PUSH(forms->items, forms->count) =
            (struct secret_form){*text, window, is_long ? window : 1};
    else
        buf_free(text);
    *text = (struct buf){0};
}

static void add_number(struct buf *text, unsigned number, const struct number_style *style)
{
    char digits[8];
    size_t at = sizeof digits;
    for (; number || sizeof digits - at < style->width; number /= style->base)
        digits[--at] = HEX_DIGITS[number % style->base];
    buf_puts(text, style->prefix);
    buf_add(text, digits + at, sizeof digits - at);
}

/* Base64 or base32. The digits depend on how many bytes came first, so each offset is a form. */
static void add_bit_groups(struct secret_forms *forms, const char *bytes, size_t len,
                           const char *digits, unsigned width)
{
    for (unsigned skipped = 0; skipped < width; skipped += width % 2 ? 1 : 2) {
        struct buf text = {0};
        for (size_t bit = skipped; bit + width <= 8 * len; bit += width) {
            const uint8_t *at = (const uint8_t *)bytes + bit / 8;
            unsigned pair = (unsigned)at[0] << 8 | (bit / 8 + 1 < len ? at[1] : 0U);
            buf_putc(&text, digits[pair >> (16 - width - bit % 8) & ((1U << width) - 1)]);
        }
        add_form(forms, &text, len);
    }
}

static void add_encodings(struct secret_forms *forms, const char *bytes, size_t len)
{
    struct buf text = {0};
    buf_add(&text, bytes, len);
    add_form(forms, &text, len);
    for (size_t style = 0; style < ARRAY_LEN(number_styles); style++) {
        for (size_t i = 0; i < len; i++)
            add_number(&text, (uint8_t)bytes[i], &number_styles[style]);
        add_form(forms, &text, len);
    }
    add_bit_groups(forms, bytes, len, LETTERS LETTERS "0123456789+/", 6);
    add_bit_groups(forms, bytes, len, LETTERS "234567", 5);
}

/* As one large number in decimal, the first byte being the highest. */
static void add_integer(struct secret_forms *forms, const char *bytes, size_t len, size_t size)
{
    const uint64_t base = 1000000000;
    uint64_t *limbs = xcalloc(len + 1, sizeof *limbs);
    size_t count = 1;
    for (size_t i = 0; i < len;) {
        uint64_t carry = 0;
        unsigned bits = 0;
        for (; bits < 32 && i < len; bits += 8)
            carry = carry << 8 | (uint8_t)bytes[i++];
        for (size_t at = 0; at < count || carry; at++, carry /= base) {
            carry += limbs[at] << bits;
            limbs[at] = carry % base;
            count += at == count;
        }
    }
    struct buf digits = {0};
    for (size_t at = count; at-- > 0;)
        buf_printf(&digits, "%0*u", at + 1 == count ? 1 : 9, (unsigned)limbs[at]);
    free(limbs);
    add_form(forms, &digits, size);
}

/* A random secret is written in hex, and can be taken for the number or the bytes that this spells.
 */
static void add_values_of_hex(struct secret_forms *forms, const char *body, size_t len)
{
    struct buf bytes = {0};
    struct buf numbers = {0};
    for (size_t i = 0; i < len; i++) {
        unsigned value = (unsigned)(strchr(HEX_DIGITS, body[i]) - HEX_DIGITS);
        add_number(&numbers, value, &(struct number_style){"", 10, 1});
        if (i % 2)
            bytes.data[i / 2] = (char)((uint8_t)bytes.data[i / 2] | value);
        else
            buf_putc(&bytes, (char)(value << 4));
    }
    add_form(forms, &numbers, len);
    add_integer(forms, bytes.data, bytes.len, len);
    add_encodings(forms, bytes.data, bytes.len);
    buf_free(&bytes);
}

static void add_every_other(struct secret_forms *forms, const char *body, size_t len, size_t first)
{
    struct buf text = {0};
    for (size_t i = first; i < len; i += 2)
        buf_putc(&text, body[i]);
    add_form(forms, &text, text.len);
}

static void add_rot13(struct secret_forms *forms, const char *body, size_t len)
{
    struct buf text = {0};
    for (size_t i = 0; i < len; i++) {
        char letter = form_letter(body[i]);
        buf_putc(&text,
                 (char)(letter >= 'a' && letter <= 'z' ? 'a' + (letter - 'a' + 13) % 26 : letter));
    }
    add_form(forms, &text, len);
}

/* As repr() and JSON write a text of several lines. */
static void add_escaped(struct secret_forms *forms, const char *body, size_t len)
{
    struct buf text = {0};
    for (size_t i = 0; i < len; i++)
        buf_putc(&text, (char)(body[i] == '\n' ? 'n' : body[i]));
    add_form(forms, &text, len);
}

static void add_mirror_images(struct secret_forms *forms)
{
    for (size_t i = 0, count = forms->count; i < count; i++) {
        struct secret_form mirrored = {.window = forms->items[i].window,
                                       .step = forms->items[i].step};
        buf_add(&mirrored.letters, forms->items[i].letters.data, forms->items[i].letters.len);
        reverse(mirrored.letters.data, mirrored.letters.len);
        *ARRAY_PUSH(forms->items, forms->count) = mirrored;
    }
}

void secret_forms_make(struct secret_forms *forms, const char *value)
{
    size_t whole = strlen(value);
    size_t len = whole;
    char *copy = xstrdup(value);
    size_t start = secret_body(value, &len);
    char *body = copy + start;
    add_encodings(forms, body, len);
    add_every_other(forms, body, len, 0);
    add_every_other(forms, body, len, 1);
    add_rot13(forms, body, len);
    add_mirror_images(forms);
    if (memchr(body, '\n', len))
        add_escaped(forms, body, len);
    add_integer(forms, copy, whole, whole);
    if (len % 2 == 0 && strspn(body, HEX_DIGITS) == len)
        add_values_of_hex(forms, body, len);

    /* A flag's file ends in a line end, which changes every digit of the large number. */
    copy[whole] = '\n';
    add_integer(forms, copy, whole + 1, whole);
    reverse(copy, whole + 1);
    add_integer(forms, copy, whole + 1, whole);
    add_integer(forms, copy + 1, whole, whole);
    add_encodings(forms, copy + 1 + whole - start - len, len);

    for (size_t i = 0; i < len; i++)
        copy[i] = (char)toupper((unsigned char)value[start + i]);
    add_encodings(forms, copy, len);
    free(copy);
}

void secret_forms_free(struct secret_forms *forms)
{
    for (size_t i = 0; i < forms->count; i++)
        buf_free(&forms->items[i].letters);
    free(forms->items);
    *forms = (struct secret_forms){0};
}
