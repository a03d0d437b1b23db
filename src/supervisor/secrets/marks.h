/* A *mark* is a small fact about what a run gave out, such as that it has some word, or a given
 * byte at some place. Outputs are compared by their marks, since noise spoils only some of those.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/buf.h"

/* How many bytes in a row make one mark. */
#define MARK_SEQUENCE_LEN 8

/* All that a run gave out. */
enum { SAMPLE_STDOUT, SAMPLE_STDERR, SAMPLE_ENDING, SAMPLE_PARTS };

struct sample {
    struct buf parts[SAMPLE_PARTS];
};

bool sample_equals(const struct sample *a, const struct sample *b);
void sample_free(struct sample *sample);

/* A hash table, in which 0 is an empty slot. The caller frees `slots`. */
struct mark_set {
    uint64_t *slots;
    size_t size; /* a power of two */
};

/* An empty set with room for this many marks. */
struct mark_set mark_set_new(size_t count);
struct mark_set marks_of(const struct sample *sample);
void mark_set_add(struct mark_set *set, uint64_t mark);
bool mark_set_has(const struct mark_set *set, uint64_t mark);
/* Whether the set has the place of any of these `len` bytes, which lie on one line of a part's
 * text. */
bool mark_set_places_any(const struct mark_set *set, const struct buf *text, size_t part,
                         uint64_t line, size_t from, size_t len);

/* That this part of a sample has these MARK_SEQUENCE_LEN bytes somewhere. */
uint64_t mark_of_sequence(size_t part, const char *bytes);
/* That it has this word somewhere. */
uint64_t mark_of_word(size_t part, const char *word, size_t len);
/* That it has this word on the given line, after `nth` others. Both count from 0. */
uint64_t mark_of_nth_word(size_t part, const char *word, size_t len, uint64_t line, uint64_t nth);
