/* Finds where the parts of a control run's output lie in the output of another run.
 *
 * The two are taken to be alike, but for the words that vary and for one stretch, which is what the
 * snippet printed. So their tokens are paired from the start up to that stretch, and from the end
 * back to it. Any word can pair with any other, and no token is in two pairs. */
#pragma once

#include <stdbool.h>

#include "base/buf.h"

/* A word, or one byte of any other kind. It points into the text. */
struct token {
    const char *bytes;
    size_t len;
    size_t line;     /* from 0 */
    size_t nth_word; /* how many words come before it on its line */
};

/* The caller frees `items`. */
struct token_list {
    struct token *items;
    size_t count;
};

/* The whole text, as if it were one token. */
struct token token_of_all(const struct buf *text);
struct token_list tokens_of(const struct buf *text);
bool token_is_word(const struct token *token);
bool token_equals(const struct token *a, const struct token *b);
/* Whether two texts differ in their words alone. */
bool have_one_shape(const struct token_list *a, const struct token_list *b);

/* How many tokens are paired from the start, and how many from the end. */
struct alignment {
    size_t head;
    size_t foot;
};

/* The pairing in which the tokens agree best. A tie goes to the one that has no foot, then to the
 * one that has no head, and then to the longest head. */
struct alignment align_tokens(const struct token_list *text, const struct token_list *control);
/* The token of `to` that is paired with the one at `index` of `from`, or NULL. */
const struct token *alignment_partner(struct alignment alignment, const struct token_list *from,
                                      size_t index, const struct token_list *to);

/* A score for how well two tokens and their nearest neighbours agree, as far as those can pair. */
size_t agreement_around(const struct token_list *a, size_t a_index, const struct token_list *b,
                        size_t b_index);
/* How many bytes two texts share at their starts, and how many more at their ends. */
void shared_ends(struct token a, struct token b, size_t *start, size_t *end);
