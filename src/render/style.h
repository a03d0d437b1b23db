/* Colour, and other people's text, on its way to a terminal. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/buf.h"

/* Zero is plain text. */
struct style {
    bool colour;
    bool in_pane; /* the text goes where lines are few, and are wrapped for us */
};

enum tone { TONE_PLAIN, TONE_STRONG, TONE_FAINT, TONE_GOOD, TONE_WARN, TONE_BAD, TONE_INFO };

/* Colour only if `fd` is a terminal, NO_COLOR is unset or empty, and TERM is not "dumb". */
struct style style_for(int fd);

/* Appends formatted text in a tone. Every control character in the outcome is spelled out, but for
 * the newlines that end `format` itself, so arguments may be anyone's text. */
void style_printf(struct buf *out, struct style style, enum tone tone, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Appends an error's message and a newline. What it quotes gets lines of its own. */
void style_message(struct buf *out, const char *message);

/* Appends such as "hint:", padded so that what follows each label lines up. */
void style_label(struct buf *out, struct style style, const char *name);

/* Appends each line of anyone's text after `prefix`, escaped but for tabs, ending in a newline. */
void style_block(struct buf *out, const char *prefix, const char *bytes, size_t len);
/* Appends prose, broken at spaces to fit the width, each line after `prefix`. */
void style_wrap(struct buf *out, const char *prefix, const char *text);
/* Appends wrapped prose after a label as wide as `indent`, which has begun the first line. */
void style_wrap_after(struct buf *out, const char *indent, const char *text);
/* The same after a label of that many columns, but as one line if it is for a pane. */
void style_flow(struct buf *out, struct style style, int label_width, const char *text);
/* That width, which is 80 until this is called. */
void style_set_width(size_t columns);

/* Writes and flushes whole lines, through text_defuse. False sets errno. */
bool style_write(FILE *stream, const struct buf *lines);
