/* The verdict, and what each of the five layers did or would do. */
#pragma once

#include "console/screen/paint.h"
#include "console/session/session.h"

/* The rows that it takes with the layers side by side. */
#define STRIP_ROWS_ACROSS 4

struct screen;

/* Each takes the rows that it needs off the top of the area. A narrow screen has one pane, so its
 * strip leaves out the layers that are absent, and adds what a jail said last. */
void strip_draw_wide(struct screen *screen, struct area *area);
void strip_draw_narrow(struct screen *screen, struct area *area);
