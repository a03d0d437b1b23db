/* An editor's text on the screen: wrapped, numbered, coloured, and with findings marked. */
#pragma once

#include "console/edit/editing.h"
#include "console/screen/paint.h"
#include "console/views/panes.h"

/* Zero-initialise it. */
struct code_view {
    bool is_plain;      /* the text is not Python */
    const char *prompt; /* before the first row, in the place of numbers; or NULL */
    size_t top;         /* where the first row on show starts */
    int height;
    int width;       /* at which rows are wrapped; 0 until it has been drawn */
    int gutter;      /* the columns before them */
    size_t lit_from; /* the part that a pane's selected line is about */
    size_t lit_to;
};

/* How many rows the text takes in an area that wide, up to `most`. */
int code_rows(struct code_view *view, const struct editor *editor, int width, int most);
/* Scrolls until the cursor shows, draws, and returns where the cursor is. */
struct pen code_draw(struct code_view *view, struct editor *editor, const struct findings *findings,
                     struct area area);
/* The place that was last drawn nearest to this row and column of its area. */
size_t code_place_at(const struct code_view *view, const struct editor *editor, int row,
                     int column);
/* Moves the view and the cursor together. */
void code_scroll(struct code_view *view, struct editor *editor, int rows);
void code_move(const struct code_view *view, struct editor *editor, enum motion motion);
