/* The terminal's bytes, as named keys and pastes. It never waits, so a paste or a sequence may
 * arrive in any number of pieces. Terminfo, through curses, says what a sequence means. */
#pragma once

#include <stdbool.h>

#include "base/buf.h"

#define KEY_PASTED "Paste"

#define KEY_POINTED "Mouse"

enum gesture { GESTURE_CLICK, GESTURE_DRAG, GESTURE_WHEEL_UP, GESTURE_WHEEL_DOWN };

struct pointing {
    enum gesture gesture;
    int row; /* both from 0 */
    int column;
};

struct key {
    struct pointing pointing; /* of a KEY_POINTED */
    char name[24];            /* such as "a", "Space", "^A", "M-a", "Up", "F1" or KEY_PASTED */
    char text[8];             /* the character that it types, if any */
    bool is_control;          /* the terminal sent one control character for it: */
    char control;
};

/* Zero-initialise it. */
struct keys {
    struct buf bytes; /* read, and not yet given */
    double read_at;
    bool pasting;
    double burst_at;  /* when an unmarked paste was last seen */
    struct buf paste; /* of the last KEY_PASTED; cut off a little past the limit of a snippet */
};

/* Reads what is there. False if the terminal is gone. */
bool keys_fill(struct keys *keys, int fd);
/* False if no whole key is waiting. With `takes_code`, a burst of lines that bring their own
 * indentation is a paste even if the terminal did not mark it. */
bool keys_next(struct keys *keys, bool takes_code, struct key *key);
/* The milliseconds after which keys_next gives up waiting for the rest of a key; or -1. */
int keys_timeout(const struct keys *keys);
/* Takes an "M-" key as Esc, with the other key still to come. False if it is no such key. */
bool keys_split(struct keys *keys, struct key *key);
void keys_free(struct keys *keys);
