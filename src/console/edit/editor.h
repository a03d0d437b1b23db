/* The text being edited, with a cursor and undo. It is always UTF-8 with no NUL, within the size
 * limit of a snippet. Places in it are byte offsets. What is typed ends its lines in LF; CR and
 * CRLF end a line too, as they do for Python. stand_in.h says how it holds any other byte. */
#pragma once

#include <stdint.h>

#include "base/buf.h"
#include "base/error.h"
#include "console/edit/syntax.h"

struct text_change {
    size_t at;
    char *removed;
    char *inserted;
    size_t cursor; /* before it */
    bool joined;   /* undone together with the one before it */
};

/* Zero-initialise it. */
struct editor {
    struct buf text;
    size_t cursor;
    uint64_t revision; /* grows with every change of the text, undo included */

    struct syntax_cache scanned;

    size_t mark; /* the other end of the selection, while `selecting` */
    bool selecting;
    int goal; /* 1 + the column that moves up and down aim for; 0 after anything else */
    struct buf clipboard;
    uint64_t cut_revision; /* after the last cut: one that follows at once adds to it */

    struct text_change *changes; /* the first `done` can be undone, the rest redone */
    size_t change_count;
    size_t done;
    size_t change_bytes;
    bool joining; /* the next change is undone together with the last */
};

/* Puts clean text in the place of `from` up to `to`, and the cursor after it. Fails, changing
 * nothing, past the size limit. */
bool editor_replace(struct editor *editor, size_t from, size_t to, const char *text, size_t len,
                    struct error *error);
/* Replaces all the text, as one step of undo, and puts the cursor at the start. Fails past the size
 * limit. */
bool editor_set(struct editor *editor, const char *text, struct error *error);

/* Ends the present step of undo. */
void editor_end_step(struct editor *editor);
/* Each is false if there is nothing to do. */
bool editor_undo(struct editor *editor);
bool editor_redo(struct editor *editor);
void editor_forget_changes(struct editor *editor);

size_t editor_line_start(const struct editor *editor, size_t at);
size_t editor_line_end(const struct editor *editor, size_t at);
/* How many bytes the line end at that place has; 0 if there is none. */
size_t editor_break_length(const struct editor *editor, size_t at);
/* Lines and columns count from 1, the columns in code points, as an event's do. */
int editor_line_of(const struct editor *editor, size_t at);
/* The nearest place that exists. */
size_t editor_place(const struct editor *editor, int line, int column);

void editor_free(struct editor *editor);
