/* Other ways to write a str or bytes literal. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "research/mutate/rewrites.h"

/* The compiler recurses over a sum, so a longer text is decoded from bytes instead. */
#define SUM_LIMIT 64

struct literal {
    struct buf value;
    bool is_bytes;
    char quote;
    bool is_sum; /* what was written for it may need parentheses */
};

typedef void literal_fn(struct buf *out, struct literal *literal);

static bool stands_alone(const struct rewriting *self, size_t at)
{
    const struct outline_node *node = rewriting_node(self, at);
    return outline_among(node->field, "args slice elts keys values") ||
           node_is(&self->code->outline, node->parent, "Assign keyword Return");
}

/* Replaces the literal with what the function writes, if that is anything. */
static void respell(struct rewriting *self, size_t at, literal_fn *write)
{
    struct literal literal = {.quote = parsed_quote(self->code, at)};
    struct buf text = {0};
    if (parsed_literal(self->code, at, &literal.value, &literal.is_bytes))
        write(&text, &literal);
    bool bare = !literal.is_sum || stands_alone(self, at);
    if (text.len)
        rewriting_put(self, rewriting_node(self, at)->start, rewriting_node(self, at)->end,
                      "%s%s%s", bare ? "" : "(", text.data, bare ? "" : ")");
    buf_free(&text);
    buf_free(&literal.value);
}

static void add_piece(struct buf *out, const struct literal *literal, const char *bytes, size_t len)
{
    buf_puts(out, literal->is_bytes ? "b" : "");
    rewriting_quote(out, literal->quote, bytes, len);
}

static bool is_letter(char byte)
{
    return byte != '_' && text_is_word_byte(byte);
}

/* Breaks each run of letters, and each run of other characters, in its middle. */
static void add_pieces(struct buf *out, const struct literal *literal, const char *between)
{
    const char *text = literal->value.data;
    size_t written = 0;
    for (size_t start = 0, end = 0; start < literal->value.len; start = end) {
        while (end < literal->value.len && is_letter(text[end]) == is_letter(text[start]))
            end++;
        size_t middle = start + utf8_valid_prefix(text + start, (end - start) / 2);
        if (middle == start)
            continue;
        add_piece(out, literal, text + written, middle - written);
        buf_puts(out, between);
        written = middle;
    }
    if (written)
        add_piece(out, literal, text + written, literal->value.len - written);
}

static void write_adjacent(struct buf *out, struct literal *literal)
{
    add_pieces(out, literal, "");
}

/* "flag"  ->  "fl""ag" */
void rewrite_adjacent_strings(struct rewriting *self, size_t at)
{
    respell(self, at, write_adjacent);
}

static void write_joined(struct buf *out, struct literal *literal)
{
    literal->is_sum = true;
    add_pieces(out, literal, "+");
}

/* "flag"  ->  "fl"+"ag" */
void rewrite_joined_string(struct rewriting *self, size_t at)
{
    respell(self, at, write_joined);
}

static void write_escaped(struct buf *out, struct literal *literal)
{
    const char *text = literal->value.data;
    buf_printf(out, "%s%c", literal->is_bytes ? "b" : "", literal->quote);
    for (size_t i = 0; i < literal->value.len; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= 0x80 || (isalnum(byte) && i > 0 && is_letter(text[i - 1])))
            buf_putc(out, text[i]);
        else
            buf_printf(out, "\\x%02x", byte);
    }
    buf_putc(out, literal->quote);
}

/* "flag"  ->  "\x66lag": the first letter of each word, and all that is not a letter. */
void rewrite_string_escapes(struct rewriting *self, size_t at)
{
    respell(self, at, write_escaped);
}

static void write_reversed(struct buf *out, struct literal *literal)
{
    const char *text = literal->value.data;
    struct buf backward = {0};
    for (size_t end = literal->value.len, start = end; start-- > 0;) {
        if ((text[start] & 0xc0) == 0x80)
            continue;
        buf_add(&backward, text + start, end - start);
        end = start;
    }
    add_piece(out, literal, buf_text(&backward), backward.len);
    buf_puts(out, "[::-1]");
    buf_free(&backward);
}

/* "flag"  ->  "galf"[::-1] */
void rewrite_reversed_string(struct rewriting *self, size_t at)
{
    respell(self, at, write_reversed);
}

static void write_codes(struct buf *out, struct literal *literal)
{
    const struct buf *value = &literal->value;
    literal->is_sum = !literal->is_bytes && value->len <= SUM_LIMIT;
    for (size_t i = 0; i < value->len;) {
        uint32_t code = (unsigned char)value->data[i];
        if (literal->is_sum)
            buf_puts(out, i ? ")+chr(" : "chr(");
        else
            buf_puts(out, i ? "," : "bytes([");
        i += literal->is_sum ? utf8_next(value->data + i, value->len - i, &code) : 1;
        buf_printf(out, "%u", code);
    }
    buf_puts(out, literal->is_sum ? ")" : literal->is_bytes ? "])" : "]).decode()");
}

/* "os"  ->  chr(111)+chr(115) */
void rewrite_character_codes(struct rewriting *self, size_t at)
{
    respell(self, at, write_codes);
}
