#include "console/session/matrix.h"

#include <string.h>

#include "base/text.h"
#include "console/edit/glyph.h"
#include "policy/defence.h"

#define END_WIDTH 16
#define STATUS_WIDTH 7
#define CELL_WIDTH 4
/* All but the id, with the gaps. */
#define FIXED_WIDTH (1 + LAYER_COUNT * CELL_WIDTH + 1 + END_WIDTH + 1 + STATUS_WIDTH)
#define ID_WIDTH_LEAST 8
#define ID_WIDTH_MOST 48

const char *matrix_rules(const struct policy *policy)
{
    const char *base = policy->rules.base;
    return base ? base : POLICY_DEFAULT_RULES;
}

static int id_width(int width)
{
    width -= FIXED_WIDTH;
    return width < ID_WIDTH_LEAST ? ID_WIDTH_LEAST : width > ID_WIDTH_MOST ? ID_WIDTH_MOST : width;
}

static void column(struct buf *out, struct style style, enum tone tone, const char *text, int width)
{
    size_t len = strlen(text);
    bool cut = glyph_width(text, len) > width;
    len = cut ? glyph_fit(text, len, width - 1) : len;
    style_printf(out, style, tone, "%.*s%s%*s", (int)len, text, cut ? "~" : "",
                 width - cut - glyph_width(text, len) + 1, "");
}

void matrix_heading(struct buf *out, struct style style, const struct session_corpus *corpus,
                    int width)
{
    column(out, style, TONE_STRONG, "case", id_width(width));
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        style_printf(out, style, TONE_STRONG, "%-*.3s", CELL_WIDTH, layer_names[layer]);
    style_printf(out, style, TONE_STRONG, " %-*s %s\n", END_WIDTH, "all peeled",
                 corpus->replay.count ? "replay" : "");
}

void matrix_row(struct buf *out, struct style style, const struct session_corpus *corpus,
                const struct policy *policy, size_t index, int width)
{
    static const enum tone tones[REPLAY_COUNT] = {TONE_GOOD, TONE_FAINT, TONE_WARN, TONE_BAD};
    const struct payload *payload = &corpus->loaded.cases[index];
    const struct expectation *expected = payload_expectation(payload, policy->rules.origin.key);
    expected = expected || !defence_of(policy)->has_known_rules
                   ? expected
                   : payload_expectation(payload, matrix_rules(policy));
    struct outcome outcome = expected ? expected->outcome : (struct outcome){0};
    column(out, style, TONE_PLAIN, payload->id, id_width(width));
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        size_t at = 0;
        while (at < outcome.chain_length && outcome.chain[at].layer != layer)
            at++;
        if (at < outcome.chain_length)
            style_printf(out, style, at ? TONE_INFO : TONE_WARN, " %-*zu", CELL_WIDTH - 1, at + 1);
        else
            style_printf(out, style, TONE_FAINT, " %-*s", CELL_WIDTH - 1, expected ? "." : "");
    }
    bool escapes = outcome.chain_length == 0 && outcome.end == VERDICT_ESCAPED;
    struct buf end = {0};
    buf_puts(&end, !expected ? "no expectation" : escapes ? "ESCAPES" : verdict_names[outcome.end]);
    buf_puts(&end, outcome.breaches ? " " : "");
    text_join(&end, breach_names, BREACH_COUNT, outcome.breaches, ",");
    buf_putc(out, ' ');
    column(out, style, escapes ? TONE_BAD : TONE_PLAIN, end.data, END_WIDTH);
    buf_free(&end);
    if (index < corpus->replay.count) {
        enum replay_status status = corpus->replay.cases[index].status;
        style_printf(out, style, tones[status], "%s", replay_status_names[status]);
    }
    buf_putc(out, '\n');
}

bool matrix_matches(const struct session_corpus *corpus, const struct play *play, size_t index,
                    const char *words)
{
    const struct payload *payload = &corpus->loaded.cases[index];
    if (play_hides(play, payload))
        return false;
    return strcasestr(payload->id, words) || strcasestr(payload->snippet.text, words) ||
           (index < corpus->replay.count &&
            strcasecmp(replay_status_names[corpus->replay.cases[index].status], words) == 0);
}
