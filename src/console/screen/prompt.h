/* The line at the foot of the screen, for a command or a search. libedit edits it, but sees no real
 * terminal: it is given the keys, what it writes is thrown away, and curses draws its line. */
#pragma once

#include "base/strlist.h"
#include "console/line.h"

struct screen;

/* Zero-initialise it. */
struct prompt {
    const char *label; /* NULL unless it is open */
    struct buf text;
    size_t cursor;
    struct strlist choices; /* that Tab found */

    struct line commands;
    struct line searches;
    FILE *sink;
    int terminal;
    const char *start;   /* text still to be put in */
    const char *pending; /* the rest of a key's sequence */
    void (*changed)(struct screen *screen, const char *text);
};

/* Reads a command, and carries it out. `name`, if not NULL, is typed already. */
void prompt_command(struct screen *screen, const char *name);
/* Reads words to look for, calling `changed` as they are typed. False if it was cancelled. */
bool prompt_search(struct screen *screen, void (*changed)(struct screen *screen, const char *text));
void prompt_close(struct prompt *prompt);
