#include "supervisor/secrets/dependence.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"

#define SEQUENCE 8

enum mark_kind {
    MARK_SEQUENCE,
    MARK_FROM_START,
    MARK_FROM_END,
    MARK_WORD,
    MARK_NTH_WORD,
    MARK_UNORDERED,
    MARK_KINDS
};

/* A hash table, in which 0 is an empty slot. */
struct mark_set {
    uint64_t *slots;
    size_t size; /* a power of two */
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

static void set_add(struct mark_set *set, uint64_t mark)
{
    *slot_for(set, mark) = mark;
}

static uint64_t sequence_mark(const struct buf *text, size_t part, size_t at)
{
    uint64_t bytes;
    memcpy(&bytes, text->data + at, SEQUENCE);
    return make_mark(MARK_SEQUENCE, part, bytes);
}

static void add_words(struct mark_set *set, const char *text, size_t len, size_t part,
                      uint64_t line)
{
    for (size_t start = 0, end, nth = 0; start < len; start = end + 1) {
        for (end = start; end < len && text_is_word_byte(text[end]);)
            end++;
        if (end == start)
            continue;
        set_add(set, make_mark(MARK_WORD, part, digest_bytes(0, text + start, end - start)));
        set_add(set, make_mark(MARK_NTH_WORD, part,
                               digest_bytes(line << 32 | nth++, text + start, end - start)));
    }
}

/* A place counts from either end of its line, and in words, so that noise does not move it. */
static void add_marks_of_part(struct mark_set *set, const struct buf *text, size_t part)
{
    for (size_t at = 0; at + SEQUENCE <= text->len; at++)
        set_add(set, sequence_mark(text, part, at));
    uint64_t line = 0;
    uint64_t all_in_any_order = 0;
    for (size_t start = 0, end; start < text->len; start = end, line++) {
        const char *line_end = memchr(text->data + start, '\n', text->len - start);
        end = line_end ? (size_t)(line_end + 1 - text->data) : text->len;
        add_words(set, text->data + start, end - start, part, line);
        uint64_t in_any_order = 0;
        for (size_t at = start; at < end; at++) {
            uint64_t byte = line << 36 | (uint8_t)text->data[at];
            in_any_order += make_mark(MARK_UNORDERED, part, (uint8_t)text->data[at]);
            set_add(set, make_mark(MARK_FROM_START, part, byte | (at - start) << 8));
            set_add(set, make_mark(MARK_FROM_END, part, byte | (end - at) << 8));
        }
        set_add(set, make_mark(MARK_UNORDERED, part, in_any_order));
        all_in_any_order += in_any_order;
    }
    set_add(set, make_mark(MARK_UNORDERED, part, all_in_any_order));
}

static struct mark_set marks_of(const struct sample *sample)
{
    struct mark_set set = {.size = 1};
    size_t bytes = SAMPLE_PARTS;
    for (size_t part = 0; part < SAMPLE_PARTS; part++)
        bytes += sample->parts[part].len;
    while (set.size <= bytes * MARK_KINDS)
        set.size *= 2;
    set.slots = xcalloc(set.size, sizeof *set.slots);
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

/* The lengths of the start and the end that two texts share, if they are longer than those given.
 */
static void extend_shared_ends(const struct buf *text, const struct buf *other, size_t *head,
                               size_t *foot)
{
    size_t shared = text->len < other->len ? text->len : other->len;
    size_t start = 0;
    size_t end = 0;
    while (start < shared && text->data[start] == other->data[start])
        start++;
    while (start + end < shared &&
           text->data[text->len - 1 - end] == other->data[other->len - 1 - end])
        end++;
    *head = start > *head ? start : *head;
    *foot = end > *foot ? end : *foot;
}

/* The length of the word that starts here, if just one of the two samples has it; otherwise 0. */
static size_t changing_word_at(const struct buf *text, size_t part, size_t at,
                               const struct mark_set known[2])
{
    size_t len = 0;
    while ((at == 0 || !text_is_word_byte(text->data[at - 1])) &&
           text_is_word_byte(text->data[at + len]))
        len++;
    uint64_t mark = make_mark(MARK_WORD, part, digest_bytes(0, text->data + at, len));
    return *slot_for(&known[0], mark) != *slot_for(&known[1], mark) ? len : 0;
}

void sample_subtract(struct sample *rest, const struct sample *sample, const struct sample usual[2])
{
    struct mark_set known[2] = {marks_of(&usual[0]), marks_of(&usual[1])};
    *rest = (struct sample){0};
    for (size_t part = 0; part < SAMPLE_PARTS; part++) {
        const struct buf *text = &sample->parts[part];
        size_t covered = 0;
        size_t foot = 0;
        for (size_t i = 0; i < 2; i++)
            extend_shared_ends(text, &usual[i].parts[part], &covered, &foot);
        for (size_t at = 0; at < text->len - foot; at++) {
            uint64_t mark = at + SEQUENCE <= text->len ? sequence_mark(text, part, at) : 0;
            if (at + SEQUENCE > covered &&
                (*slot_for(&known[0], mark) || *slot_for(&known[1], mark)))
                covered = at + SEQUENCE;
            size_t word_end = at + changing_word_at(text, part, at, known);
            covered = word_end > at && word_end > covered ? word_end : covered;
            /* What lay on either side of a gap stays apart. */
            if (at == covered && rest->parts[part].len > 0)
                buf_putc(&rest->parts[part], '\n');
            if (at >= covered)
                buf_putc(&rest->parts[part], text->data[at]);
        }
    }
    free(known[0].slots);
    free(known[1].slots);
}

void sample_free(struct sample *sample)
{
    for (size_t part = 0; part < SAMPLE_PARTS; part++)
        buf_free(&sample->parts[part]);
}

void dependence_begin(struct dependence *dependence, const struct sample *secret,
                      const struct sample *twin)
{
    *dependence = (struct dependence){0};
    if (sample_equals(secret, twin))
        return;
    struct mark_set sets[2] = {marks_of(secret), marks_of(twin)};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < sets[side].size; i++)
            if (sets[side].slots[i] && !*slot_for(&sets[1 - side], sets[side].slots[i]))
                *ARRAY_PUSH(dependence->marks[side], dependence->counts[side]) =
                    sets[side].slots[i];
    free(sets[0].slots);
    free(sets[1].slots);
}

void dependence_add(struct dependence *dependence, const struct sample *sample, bool with_twin)
{
    struct mark_set set = marks_of(sample);
    for (size_t side = 0; side < 2; side++) {
        size_t kept = 0;
        for (size_t i = 0; i < dependence->counts[side]; i++)
            if ((*slot_for(&set, dependence->marks[side][i]) != 0) == (side == with_twin))
                dependence->marks[side][kept++] = dependence->marks[side][i];
        dependence->counts[side] = kept;
    }
    free(set.slots);
}

size_t dependence_marks(const struct dependence *dependence)
{
    return dependence->counts[0] + dependence->counts[1];
}

size_t dependence_departures(const struct dependence *dependence, const struct sample *sample)
{
    struct mark_set set = marks_of(sample);
    size_t departures = 0;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < dependence->counts[side]; i++)
            departures += (*slot_for(&set, dependence->marks[side][i]) != 0) == (side == 1);
    free(set.slots);
    return departures;
}

void dependence_free(struct dependence *dependence)
{
    free(dependence->marks[0]);
    free(dependence->marks[1]);
    *dependence = (struct dependence){0};
}
