/* One frame: the title bar, the view, the message line and the key bar. */
#pragma once

struct screen;

void frame_draw(struct screen *screen);
