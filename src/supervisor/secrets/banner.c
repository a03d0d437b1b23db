#include "supervisor/secrets/banner.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "supervisor/secrets/alignment.h"

/* Each search reads the whole output. A banner with more words is long enough to be known by
 * its sequences. */
#define MOST_SEARCHES 64

/* The work on one part of a sample. */
struct subtraction {
    size_t part;
    const struct mark_set *following; /* the marks of the controls that follow the secret */
    struct token whole;
    struct token_list text;
    const struct buf *control_text; /* of the one that had the same secret */
    struct token_list control;
    struct token_list other_control;
    struct alignment alignment;
    bool shape_varies; /* the controls differ in more than words, such as in a minus sign */
    size_t searches;   /* so far */
    bool *excused;     /* for each byte of the text */
};

void banner_add(struct banner *banner, struct sample *sample, bool with_twin)
{
    if (banner->runs < 2) {
        banner->controls[banner->runs] = *sample;
    } else {
        dependence_add(&banner->dependence, sample, with_twin);
        sample_free(sample);
    }
    if (++banner->runs == 2)
        dependence_begin(&banner->dependence, &banner->controls[0], &banner->controls[1]);
}

static void excuse(struct subtraction *self, const char *bytes, size_t len)
{
    memset(self->excused + (bytes - self->whole.bytes), true, len);
}

/* The space after it goes too, so that it makes no difference which of two copies in a row is
 * taken.
 */
static void excuse_word(struct subtraction *self, const struct token *word)
{
    excuse(self, word->bytes, word->len + (isspace((unsigned char)word->bytes[word->len]) != 0));
}

static uint64_t word_mark(const struct subtraction *self, const struct token *word)
{
    return mark_of_word(self->part, word->bytes, word->len);
}

/* Whether it follows the secret that this word stands where `place` does in a control. */
static bool follows_at(const struct subtraction *self, const struct token *word,
                       const struct token *place)
{
    return mark_set_has(self->following, mark_of_nth_word(self->part, word->bytes, word->len,
                                                          place->line, place->nth_word));
}

/* Whether a word of the control is made of noise and of something that follows the secret. */
static bool follows_in_part(const struct subtraction *self, size_t index)
{
    const struct token *place = &self->control.items[index];
    return !self->shape_varies && !token_equals(place, &self->other_control.items[index]) &&
           !follows_at(self, place, place) &&
           !mark_set_has(self->following, word_mark(self, place)) &&
           mark_set_places_any(self->following, self->control_text, self->part, place->line,
                               (size_t)(place->bytes - self->control_text->data), place->len);
}

/* The unexcused copy of a control's word whose neighbours are the most like its own. That is
 * `best`, which may be NULL, unless another is better. */
static const struct token *find_word(struct subtraction *self, size_t index,
                                     const struct token *best)
{
    if (self->searches++ >= MOST_SEARCHES)
        return best;
    size_t best_score = best ? agreement_around(&self->text, (size_t)(best - self->text.items),
                                                &self->control, index)
                             : 0;
    for (size_t i = 0; i < self->text.count; i++) {
        const struct token *word = &self->text.items[i];
        if (!token_equals(word, &self->control.items[index]) ||
            self->excused[word->bytes - self->whole.bytes])
            continue;
        size_t score = agreement_around(&self->text, i, &self->control, index);
        best = score > best_score ? word : best;
        best_score = score > best_score ? score : best_score;
    }
    return best;
}

/* Excuses the words that follow the secret where the alignment puts them, and the separators too if
 * those vary. Returns the marks of those words. */
static struct mark_set excuse_in_place(struct subtraction *self)
{
    struct mark_set found = mark_set_new(2 * self->control.count);
    for (size_t i = 0; i < self->control.count; i++) {
        const struct token *place = &self->control.items[i];
        const struct token *token =
            alignment_partner(self->alignment, &self->control, i, &self->text);
        if (token && !token_is_word(token)) {
            excuse(self, token->bytes, self->shape_varies ? token->len : 0);
        } else if (token && follows_at(self, token, place) && follows_at(self, place, place)) {
            excuse_word(self, find_word(self, i, token));
            mark_set_add(&found, word_mark(self, place));
        } else if (token && follows_in_part(self, i)) {
            excuse_word(self, token);
        }
    }
    return found;
}

/* For a word that follows the secret and is not in its place. Either the snippet's output has moved
 * it, or the two have run together into one word. */
static void excuse_elsewhere(struct subtraction *self, size_t index)
{
    const struct token *place = &self->control.items[index];
    const struct token *joined =
        alignment_partner(self->alignment, &self->control, index, &self->text);
    size_t start = 0;
    size_t end = 0;
    if (joined)
        shared_ends(*joined, *place, &start, &end);
    const struct token *word = find_word(self, index, start + end > 0 ? joined : NULL);
    if (word && token_equals(word, place)) {
        excuse_word(self, word);
    } else if (word) {
        excuse(self, word->bytes, start);
        excuse(self, word->bytes + word->len - end, end);
    }
}

/* What the snippet printed may equal a short word of the banner by chance, so each word of the
 * banner excuses only one of the output. */
static void excuse_tokens(struct subtraction *self)
{
    struct mark_set found = excuse_in_place(self);
    for (size_t i = 0; i < self->control.count; i++) {
        const struct token *place = &self->control.items[i];
        uint64_t mark = word_mark(self, place);
        if (token_is_word(place) && !mark_set_has(&found, mark) &&
            (mark_set_has(self->following, mark) || follows_at(self, place, place)))
            excuse_elsewhere(self, i);
    }
    free(found.slots);
}

static size_t count_word_bytes(const char *sequence)
{
    size_t count = 0;
    for (size_t i = 0; i < MARK_SEQUENCE_LEN; i++)
        count += text_is_word_byte(sequence[i]);
    return count;
}

/* A long stretch does not come about by chance, so it is excused wherever it is. Its edge may reach
 * into what the snippet printed, though. So words that have been searched for are left alone. */
static void excuse_sequences(struct subtraction *self)
{
    for (size_t at = 0; at + MARK_SEQUENCE_LEN <= self->whole.len; at++) {
        const char *bytes = self->whole.bytes + at;
        if (!mark_set_has(self->following, mark_of_sequence(self->part, bytes)))
            continue;
        bool all = self->searches > MOST_SEARCHES || count_word_bytes(bytes) == MARK_SEQUENCE_LEN;
        for (size_t i = 0; i < MARK_SEQUENCE_LEN; i++)
            self->excused[at + i] |= all || !text_is_word_byte(bytes[i]);
    }
}

/* Lines and fields stay apart, or the noise of one would spoil the marks of the next. */
static void copy_rest(const struct subtraction *self, struct buf *rest)
{
    for (size_t at = 0; at < self->whole.len; at++) {
        char byte = self->whole.bytes[at];
        if (self->excused[at] && byte == '\n' && rest->len > 0 && rest->data[rest->len - 1] == ' ')
            buf_truncate(rest, rest->len - 1);
        bool is_apart = rest->len == 0 || isspace((unsigned char)rest->data[rest->len - 1]);
        if (!self->excused[at] || (isspace((unsigned char)byte) && !is_apart))
            buf_putc(rest, byte);
    }
}

void banner_subtract(const struct banner *banner, const struct sample *sample, bool with_twin,
                     struct sample *rest)
{
    static const struct sample nothing;
    const struct sample *control =
        dependence_marks(&banner->dependence) ? &banner->controls[with_twin] : &nothing;
    struct mark_set following = dependence_mark_set(&banner->dependence);
    *rest = (struct sample){0};
    for (size_t part = 0; part < SAMPLE_PARTS; part++) {
        struct subtraction work = {.part = part,
                                   .following = &following,
                                   .whole = token_of_all(&sample->parts[part]),
                                   .text = tokens_of(&sample->parts[part]),
                                   .control_text = &control->parts[part],
                                   .control = tokens_of(&control->parts[part]),
                                   .other_control =
                                       tokens_of(&banner->controls[!with_twin].parts[part]),
                                   .excused = xcalloc(sample->parts[part].len + 1, sizeof(bool))};
        work.alignment = align_tokens(&work.text, &work.control);
        work.shape_varies = !have_one_shape(&work.control, &work.other_control);
        excuse_tokens(&work);
        excuse_sequences(&work);
        copy_rest(&work, &rest->parts[part]);
        free(work.text.items);
        free(work.control.items);
        free(work.other_control.items);
        free(work.excused);
    }
    free(following.slots);
}

void banner_free(struct banner *banner)
{
    for (size_t side = 0; side < 2; side++)
        sample_free(&banner->controls[side]);
    dependence_free(&banner->dependence);
    *banner = (struct banner){0};
}
