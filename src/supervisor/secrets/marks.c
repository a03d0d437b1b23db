#include "supervisor/secrets/marks.h"

#include <ctype.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"

enum mark_kind {
    MARK_SEQUENCE,
    MARK_FROM_START,
    MARK_FROM_END,
    MARK_WORD,
    MARK_NTH_WORD,
    MARK_UNORDERED,
    MARK_KINDS
};

static uint64_t make_mark(enum mark_kind kind, size_t part, uint64_t value)
{
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15ULL + part * MARK_KINDS + kind;
    value = (value ^ value >> 29) * 0xbf58476d1ce4e5b9ULL;
    return (value ^ value >> 32) | 1ULL << 63;
}

static uint64_t *slot_for(const struct mark_set *set, uint64_t mark)
{
    size_t at = mark & (set->size - 1);
    while (set->slots[at] && set->slots[at] != mark)
        at = (at + 1) & (set->size - 1);
    return &set->slots[at];
}

struct mark_set mark_set_new(size_t count)
{
    struct mark_set set = {.size = 1};
    while (set.size <= count)
        set.size *= 2;
    set.slots = xcalloc(set.size, sizeof *set.slots);
    return set;
}

void mark_set_add(struct mark_set *set, uint64_t mark)
{
    *slot_for(set, mark) = mark;
}

bool mark_set_has(const struct mark_set *set, uint64_t mark)
{
    return *slot_for(set, mark) != 0;
}

uint64_t mark_of_sequence(size_t part, const char *bytes)
{
    uint64_t value;
    memcpy(&value, bytes, MARK_SEQUENCE_LEN);
    return make_mark(MARK_SEQUENCE, part, value);
}

uint64_t mark_of_word(size_t part, const char *word, size_t len)
{
    return make_mark(MARK_WORD, part, digest_bytes(0, word, len));
}

uint64_t mark_of_nth_word(size_t part, const char *word, size_t len, uint64_t line, uint64_t nth)
{
    /* As a digest's seed, the place would cancel out against the word's first byte. */
    uint64_t place = make_mark(MARK_NTH_WORD, part, line << 32 | nth);
    return make_mark(MARK_NTH_WORD, part, digest_bytes(place, word, len));
}

static uint64_t mark_of_byte(enum mark_kind kind, size_t part, uint64_t line, size_t distance,
                             char byte)
{
    return make_mark(kind, part, line << 36 | distance << 8 | (uint8_t)byte);
}

bool mark_set_places_any(const struct mark_set *set, const struct buf *text, size_t part,
                         uint64_t line, size_t from, size_t len)
{
    const char *before = memrchr(text->data, '\n', from);
    const char *after = memchr(text->data + from, '\n', text->len - from);
    size_t start = before ? (size_t)(before + 1 - text->data) : 0;
    size_t end = after ? (size_t)(after + 1 - text->data) : text->len;
    for (size_t at = from; at < from + len; at++)
        if (mark_set_has(set,
                         mark_of_byte(MARK_FROM_START, part, line, at - start, text->data[at])) ||
            mark_set_has(set, mark_of_byte(MARK_FROM_END, part, line, end - at, text->data[at])))
            return true;
    return false;
}

static void add_words(struct mark_set *set, const char *text, size_t len, size_t part,
                      uint64_t line)
{
    for (size_t start = 0, end, nth = 0; start < len; start = end + 1) {
        for (end = start; end < len && text_is_word_byte(text[end]);)
            end++;
        if (end == start)
            continue;
        mark_set_add(set, mark_of_word(part, text + start, end - start));
        mark_set_add(set, mark_of_nth_word(part, text + start, end - start, line, nth++));
    }
}

/* For each stretch between spaces, which bytes it has, so that shuffling them hides nothing. */
static void add_unordered_fields(struct mark_set *set, const struct buf *text, size_t part)
{
    uint64_t in_any_order = 0;
    for (size_t at = 0; at <= text->len; at++) {
        if (at < text->len && !isspace((unsigned char)text->data[at])) {
            in_any_order += make_mark(MARK_UNORDERED, part, (uint8_t)text->data[at]);
        } else if (in_any_order) {
            mark_set_add(set, make_mark(MARK_UNORDERED, part, in_any_order));
            in_any_order = 0;
        }
    }
}

/* A place counts from either end of its line, and in words, so that noise does not move it. */
static void add_marks_of_part(struct mark_set *set, const struct buf *text, size_t part)
{
    for (size_t at = 0; at + MARK_SEQUENCE_LEN <= text->len; at++)
        mark_set_add(set, mark_of_sequence(part, text->data + at));
    add_unordered_fields(set, text, part);
    uint64_t line = 0;
    uint64_t all_in_any_order = 0;
    for (size_t start = 0, end; start < text->len; start = end, line++) {
        const char *line_end = memchr(text->data + start, '\n', text->len - start);
        end = line_end ? (size_t)(line_end + 1 - text->data) : text->len;
        add_words(set, text->data + start, end - start, part, line);
        uint64_t in_any_order = 0;
        for (size_t at = start; at < end; at++) {
            in_any_order += make_mark(MARK_UNORDERED, part, (uint8_t)text->data[at]);
            mark_set_add(set,
                         mark_of_byte(MARK_FROM_START, part, line, at - start, text->data[at]));
            mark_set_add(set, mark_of_byte(MARK_FROM_END, part, line, end - at, text->data[at]));
        }
        mark_set_add(set, make_mark(MARK_UNORDERED, part, in_any_order));
        all_in_any_order += in_any_order;
    }
    mark_set_add(set, make_mark(MARK_UNORDERED, part, all_in_any_order));
}

struct mark_set marks_of(const struct sample *sample)
{
    size_t bytes = SAMPLE_PARTS;
    for (size_t part = 0; part < SAMPLE_PARTS; part++)
        bytes += sample->parts[part].len;
    struct mark_set set = mark_set_new(bytes * MARK_KINDS);
    for (size_t part = 0; part < SAMPLE_PARTS; part++)
        add_marks_of_part(&set, &sample->parts[part], part);
    return set;
}

bool sample_equals(const struct sample *a, const struct sample *b)
{
    for (size_t part = 0; part < SAMPLE_PARTS; part++)
        if (a->parts[part].len != b->parts[part].len ||
            memcmp(buf_text(&a->parts[part]), buf_text(&b->parts[part]), a->parts[part].len) != 0)
            return false;
    return true;
}

void sample_free(struct sample *sample)
{
    for (size_t part = 0; part < SAMPLE_PARTS; part++)
        buf_free(&sample->parts[part]);
}
