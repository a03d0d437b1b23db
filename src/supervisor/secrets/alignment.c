#include "supervisor/secrets/alignment.h"

#include <string.h>

#include "base/text.h"

/* How far agreement_around looks on either side, in tokens. */
#define NEIGHBOURS 8
/* Scores, where a byte that two different words share counts 1. So an equal token outweighs what
 * its two neighbours share by chance. */
#define EQUAL_BYTE 3
#define SAME_EDGE 2   /* the tokens around both reach the start, or the end */
#define SAME_LENGTH 3 /* at most, by how long they are: noise seldom changes a word's length */

struct token token_of_all(const struct buf *text)
{
    return (struct token){.bytes = buf_text(text), .len = text->len};
}

struct token_list tokens_of(const struct buf *text)
{
    struct token_list tokens = {xcalloc(text->len + 1, sizeof *tokens.items), 0};
    struct token token = {0};
    for (size_t at = 0; at < text->len; at += token.len) {
        bool is_word = text_is_word_byte(text->data[at]);
        token.bytes = text->data + at;
        for (token.len = 1; is_word && text_is_word_byte(token.bytes[token.len]);)
            token.len++;
        tokens.items[tokens.count++] = token;
        token.line += token.bytes[0] == '\n';
        token.nth_word = token.bytes[0] == '\n' ? 0 : token.nth_word + is_word;
    }
    return tokens;
}

bool token_is_word(const struct token *token)
{
    return text_is_word_byte(token->bytes[0]);
}

bool token_equals(const struct token *a, const struct token *b)
{
    return a->len == b->len && memcmp(a->bytes, b->bytes, a->len) == 0;
}

void shared_ends(struct token a, struct token b, size_t *start, size_t *end)
{
    size_t shorter = a.len < b.len ? a.len : b.len;
    for (*start = 0; *start < shorter && a.bytes[*start] == b.bytes[*start];)
        ++*start;
    for (*end = 0;
         *start + *end < shorter && a.bytes[a.len - 1 - *end] == b.bytes[b.len - 1 - *end];)
        ++*end;
}

static bool can_pair(const struct token *a, const struct token *b)
{
    return token_equals(a, b) || (token_is_word(a) && token_is_word(b));
}

static size_t agreement(const struct token *a, const struct token *b)
{
    size_t start;
    size_t end;
    shared_ends(*a, *b, &start, &end);
    size_t for_length = a->len == b->len ? a->len - 1 : 0;
    if (token_equals(a, b))
        return EQUAL_BYTE * a->len;
    return start + end + (for_length < SAME_LENGTH ? for_length : SAME_LENGTH);
}

bool have_one_shape(const struct token_list *a, const struct token_list *b)
{
    bool alike = a->count == b->count;
    for (size_t i = 0; alike && i < a->count; i++)
        alike = can_pair(&a->items[i], &b->items[i]);
    return alike;
}

static const struct token *from_end(const struct token_list *tokens, size_t index)
{
    return &tokens->items[tokens->count - 1 - index];
}

struct alignment align_tokens(const struct token_list *text, const struct token_list *control)
{
    size_t most = text->count < control->count ? text->count : control->count;
    struct alignment trial = {0};
    size_t score = 0;
    for (; trial.foot < most && can_pair(from_end(text, trial.foot), from_end(control, trial.foot));
         trial.foot++)
        score += agreement(from_end(text, trial.foot), from_end(control, trial.foot));

    /* The head grows by one pair at a time, and the foot gives way to it. */
    struct alignment best = trial;
    size_t best_score = score;
    while (trial.head < most && can_pair(&text->items[trial.head], &control->items[trial.head])) {
        score += agreement(&text->items[trial.head], &control->items[trial.head]);
        if (++trial.head + trial.foot > most) {
            trial.foot--;
            score -= agreement(from_end(text, trial.foot), from_end(control, trial.foot));
        }
        if (score > best_score || (score == best_score && (trial.foot == 0 || best.head > 0))) {
            best = trial;
            best_score = score;
        }
    }
    return best;
}

const struct token *alignment_partner(struct alignment alignment, const struct token_list *from,
                                      size_t index, const struct token_list *to)
{
    size_t after = from->count - 1 - index;
    if (index < alignment.head)
        return index < to->count ? &to->items[index] : NULL;
    return after < alignment.foot && after < to->count ? from_end(to, after) : NULL;
}

size_t agreement_around(const struct token_list *a, size_t a_index, const struct token_list *b,
                        size_t b_index)
{
    size_t score = 0;
    size_t after = 0;
    size_t before = 1;
    for (; after <= NEIGHBOURS && a_index + after < a->count && b_index + after < b->count &&
           can_pair(&a->items[a_index + after], &b->items[b_index + after]);
         after++)
        score += agreement(&a->items[a_index + after], &b->items[b_index + after]);
    for (; before <= NEIGHBOURS && before <= a_index && before <= b_index &&
           can_pair(&a->items[a_index - before], &b->items[b_index - before]);
         before++)
        score += agreement(&a->items[a_index - before], &b->items[b_index - before]);
    bool both_end = a_index + after == a->count && b_index + after == b->count;
    bool both_start = before > a_index && before > b_index;
    return score + (both_end || both_start ? SAME_EDGE : 0);
}
