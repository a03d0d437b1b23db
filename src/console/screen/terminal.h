/* Taking the terminal over for curses, and giving it back as it was. */
#pragma once

#include "base/error.h"

/* Fails if its type is unknown, or it cannot move its cursor. It catches the signals too. */
bool terminal_open(struct error *error);
void terminal_close(void);

/* For a while, for another program or the shell. */
void terminal_leave(void);
/* Also after a resize: takes on its present size, and has all of it drawn again. */
void terminal_enter(void);

/* Whether clicks come to us, or are left to the terminal. False if it cannot report them. */
bool terminal_take_mouse(bool on);
bool terminal_has_mouse(void);
