/* What a click or the wheel does. Whatever is drawn says where it lies, anew for each frame. */
#pragma once

#include "console/screen/keys.h"
#include "console/screen/pager.h"

#define MOUSE_WHEEL_ROWS 3

struct screen;

/* The row and the column count from the region's corner. A drag may leave the region. */
typedef void region_fn(struct screen *screen, struct pointing at, int value);

struct region {
    struct area area;
    region_fn *handle;
    int value;
};

/* Zero-initialise it. */
struct regions {
    struct region items[48];
    size_t count;
    struct region clicked; /* last, which gets the drags that follow */
};

/* A later region lies over an earlier one. */
void mouse_region(struct screen *screen, struct area area, region_fn *handle, int value);
/* A click there carries out the action of that name. */
void mouse_button(struct screen *screen, struct area area, const char *action);
/* What was drawn as a pen went from one place to the other. */
struct area mouse_area(struct pen before, struct pen after);

void mouse_handle(struct screen *screen, struct pointing at);
/* Scrolls, or selects a line. True for a click on the line that was selected already. */
bool mouse_on_pager(struct pager *pager, struct pointing at);
