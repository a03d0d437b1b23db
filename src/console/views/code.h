/* The editor's text on the screen: numbered, coloured, and with findings marked. */
#pragma once

#include "console/screen/paint.h"
#include "console/views/panes.h"

/* Zero-initialise it. */
struct code_view {
    int top;  /* lines scrolled off */
    int left; /* columns scrolled off */
    int height;
    struct buf above;     /* the text that was last scrolled off */
    struct syntax syntax; /* at its end */
};

/* Scrolls until the cursor shows, draws, and returns where the cursor is. */
struct pen code_draw(struct code_view *view, const struct editor *editor,
                     const struct findings *findings, struct area area);
void code_free(struct code_view *view);
