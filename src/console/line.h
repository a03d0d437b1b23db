/* A line edited by libedit, with a history that is kept across starts. The console's prompt and the
 * REPL are both made of one. */
#pragma once

#include <histedit.h>
#include <stdbool.h>

#include "base/buf.h"

struct line {
    EditLine *editor;
    HistoryW *history;
    const char *journal; /* NULL if the history is not kept */
};

struct line_options {
    const char *journal;
    FILE *out;
    int in_fd; /* these two must be terminals, or libedit does no editing */
    int out_fd;
    el_rfunc_t read;                                 /* gives it each character */
    unsigned char (*tab)(EditLine *editor, int key); /* or NULL */
    void *context;
};

void line_open(struct line *line, const struct line_options *options);
/* Accepts one that was never opened, if it is zero. */
void line_close(struct line *line);

/* Edits one line and appends it, without its newline. False if the input ended or failed. */
bool line_read(struct line *line, struct buf *out);
void line_remember(struct line *line, const char *text);

/* For the callbacks. */
void *line_context(EditLine *editor);
/* Appends the text so far, and returns how much of it is before the cursor. */
size_t line_text(EditLine *editor, struct buf *out);
void line_insert(EditLine *editor, const char *text);
