/* What has been said in a dialogue, as a terminal would have it. Only the newest part is kept. */
#pragma once

#include <stdint.h>

#include "render/style.h"

#define DIALOGUE_LOG_KEPT (128 * KIB)

enum voice { VOICE_OUT, VOICE_ERR, VOICE_USER, VOICE_GAUNTLET };

/* Zero-initialise it. */
struct dialogue_log {
    struct buf bytes;
    struct buf voices; /* an enum voice for each byte */
    /* The line that stdout and stderr have each begun. It is held back, since the two streams
     * arrive in no fixed order, and a prompt belongs after an error that was printed before it. */
    struct buf begun[2];
    enum voice newest; /* of those two */
    bool has_dropped;  /* older bytes */
    uint64_t version;  /* grows with every change */
};

/* Any bytes. The user's go on the line that has been begun; ours get a line of their own. */
void dialogue_log_add(struct dialogue_log *log, enum voice voice, const char *bytes, size_t len);
/* Appends the line that was begun last, which is the prompt if there is one, fit to be drawn. */
void dialogue_log_prompt(struct buf *out, const struct dialogue_log *log);
/* Appends the end of it as whole lines in tones, for a pager: at most so many lines, and about
 * as much as fills so many columns. */
void dialogue_log_tail(struct buf *out, const struct dialogue_log *log, size_t lines,
                       size_t columns, bool with_prompt);
/* It can then be used again. */
void dialogue_log_clear(struct dialogue_log *log);
