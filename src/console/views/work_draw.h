/* The main view on the screen, and what the mouse does there. */
#pragma once

#include "console/views/work.h"

/* As a view's `draw`. */
const char *work_draw(struct screen *screen, struct area area, struct pen *cursor);
bool work_is_on_show(const struct work *work, enum pane pane);
