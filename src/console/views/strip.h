/* The verdict, and what each of the five layers did or would do. */
#pragma once

#include "console/screen/paint.h"
#include "console/session/session.h"

/* The rows that it takes with the layers side by side, and one under another. */
#define STRIP_ROWS_ACROSS 4
#define STRIP_ROWS_DOWN (1 + LAYER_COUNT)

struct screen;

void strip_draw(struct screen *screen, struct area area);
