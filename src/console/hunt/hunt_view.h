/* The screen of a hunt: what the sandbox accepts, the routes, and the selected route's code. */
#pragma once

#include "console/hunt/route_list.h"
#include "console/views/view.h"

enum hunt_pane { HUNT_PANE_ROUTES, HUNT_PANE_CODE, HUNT_PANE_ACCEPTS, HUNT_PANE_COUNT };

/* Zero-initialise it. */
struct hunt_panes {
    struct route_list routes;
    struct pager code;
    struct pager accepts;
    enum hunt_pane focus;

    /* What they were made for. */
    uint64_t serial;
    uint64_t version;
    double made_at;
};

extern const struct view hunt_view;

/* `words` narrow the routes down; NULL leaves them as they are. */
void hunt_view_open(struct screen *screen, enum hunt_pane focus, const char *words);
/* Frees the contents and zeroes it. */
void hunt_panes_free(struct hunt_panes *panes);
