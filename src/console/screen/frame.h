/* One frame: the title bar, the view, the message line and the key bar. */
#ifndef CONSOLE_SCREEN_FRAME_H
#define CONSOLE_SCREEN_FRAME_H

struct screen;

void frame_draw(struct screen *screen);

#endif
