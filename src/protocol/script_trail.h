/* Where a script has been since it started. The guest keeps this in its own memory, and the
 * supervisor reads it to tell whether the script refused its input, and by which test.
 *
 * Time is counted in ticks, one for each thing that is noted. A tick of 0 means never. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TRAIL_FILE_LIMIT 16
#define TRAIL_NAME_LIMIT 120
#define TRAIL_SLOTS 1024
#define TRAIL_TEXT_LIMIT 200

/* A line in one of `files`, of which the first is the script itself. */
struct trail_place {
    uint16_t file;
    uint16_t line; /* 0 for no place */
};

struct trail_visit {
    struct trail_place place;
    uint32_t first;
    uint32_t latest;
    uint32_t acted; /* when it last stored or threw away a value; noted only for some scripts */
};

enum raised_kind {
    RAISED_OTHER,
    RAISED_END_OF_INPUT,
    RAISED_UNPARSED, /* a built-in function or a decoder could not make sense of a value */
};

/* An exception that has come to the script's own file. */
struct trail_exception {
    uint32_t tick;
    struct trail_place place; /* the innermost, in any of `files` */
    enum raised_kind kind;
    bool began_there;     /* and not in a library or the snippet */
    bool is_deliberate;   /* a `raise` or an `assert` made it */
    int32_t line, column; /* of a syntax error, in the text */
    char text[TRAIL_TEXT_LIMIT];
};

struct script_trail {
    uint32_t tick;
    uint32_t slots_used;      /* none of `visits` from this one on has been written */
    uint32_t first_execution; /* of code made from text */
    uint32_t latest_execution;
    bool took_global; /* a pickle has asked for a function or a class */
    bool has_hook;    /* the script has added an audit hook */
    /* The event that such a hook is judging, if a refusal of it would be the input's. */
    char hook_event[TRAIL_TEXT_LIMIT];
    struct trail_place hook_place; /* where the hook has just raised an exception */

    struct trail_exception exited;       /* the latest SystemExit */
    struct trail_exception raised;       /* the latest of any other class */
    struct trail_exception syntax_error; /* the latest from compiling a text */

    char files[TRAIL_FILE_LIMIT][TRAIL_NAME_LIMIT]; /* by their names among the target's */
    struct trail_visit visits[TRAIL_SLOTS];         /* a place may take the slot of another */
};

static inline unsigned trail_slot(struct trail_place place)
{
    return (place.file * (TRAIL_SLOTS / 4U + 13U) + place.line) % TRAIL_SLOTS;
}
