/* What a supervisor keeps about a target: for a worker, for a run and for a thread. */
#pragma once

#include <jansson.h>
#include <sys/resource.h>

#include "layers/landlock/grants.h"
#include "layers/rlimit/limits.h"
#include "layers/seccomp/filter_action.h"
#include "model/decoy.h"

/* One for each set of layers that are off, in each of the two modes. */
#define CONTROL_COUNT (2U << LAYER_COUNT)

/* What a target does for a harmless snippet. */
struct control {
    bool recorded;
    unsigned attempts; /* with a script's harmless inputs */
    unsigned merit;    /* of the best of those so far, which the rest is from */
    json_t *deeds;     /* how often it did each thing */
    char *warning;     /* why it may mislead; or NULL */
    unsigned layers;   /* the kernel layers that it applied */
};

/* The layers that the target has put on one thread. A new thread has its parent's. */
struct own_layers {
    struct grants landlock; /* the masks alone */
    const struct filter_chain *filters;
    struct limits limits; /* `is_layers` says which it has set */
};

/* A call that adds to those, until its result is known. */
struct own_change {
    bool pending;
    bool is_targets; /* not the snippet's */
    struct filter_chain *filter;
    struct rlimit limit;
};

/* The part of a run that starts again with each snippet. */
struct target_turn {
    struct control *control; /* that it is held against, or is recording */
    json_t *deeds;           /* how many of the control's it has used up */
    unsigned layers;         /* the kernel layers that it has applied */
    unsigned
        decoys_excused; /* the kinds of breach for which the control explains a decoy's state */
    int lines_left_out;
    int script_line;
    int crash_signal;       /* of a process other than the first */
    bool ran_text;          /* a script executed code made from text */
    bool leaked;            /* a script's flag or secret is in the output */
    bool input_untouched;   /* a script ended without having read any of it */
    unsigned leak_in_input; /* the values that its input holds, as in struct stream */
};

struct target_state {
    struct target_turn turn;
    char flag[DECOY_VALUE_LIMIT + 1];
    struct grants ruleset; /* the masks of the last that was created */
    struct filter_chain **filters;
    size_t filter_count;

    /* Of an adapter. */
    bool loaded;
    bool has_check;
    unsigned layers_of_import;
    pid_t resident;        /* the process that forks for each snippet; or 0 */
    bool spoiled;          /* a snippet has left something that the next could notice */
    uint64_t surroundings; /* a digest of them, as the import left them */
    size_t input_size;     /* of the last snippet */
};
