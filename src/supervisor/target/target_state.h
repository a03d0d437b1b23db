/* What a supervisor keeps about a target: for a worker, for a run and for a thread. */
#pragma once

#include <jansson.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "layers/landlock/grants.h"
#include "layers/rlimit/limits.h"
#include "layers/seccomp/filter_action.h"
#include "model/decoy.h"
#include "supervisor/target/containment.h"
#include "supervisor/target/jail/turn_outcome.h"

/* One for each set of layers that are off, in each of the two modes, watched and not. */
#define CONTROL_COUNT (4U << LAYER_COUNT)

/* What a target does for a harmless snippet. */
struct control {
    bool recorded;
    unsigned attempts; /* with a script's harmless inputs */
    unsigned quality;  /* of the best of those so far, which the rest is from */
    const char *snippet;
    json_t *actions;    /* how often it did each thing */
    char *warning;      /* why it may mislead; or NULL */
    unsigned layers;    /* the layers that it applied */
    bool executes_text; /* a script did, for any of its harmless inputs */
    size_t lingering;   /* how many processes it left waiting */
};

/* The layers that the target has put on one thread. A new thread has its parent's. */
struct target_layers {
    struct grants landlock; /* the masks alone */
    const struct filter_chain *filters;
    struct limits limits; /* `is_layers` says which it has set */
    struct limit data;    /* RLIMIT_DATA, which bounds memory beside RLIMIT_AS */
    bool no_new_privs;    /* as it would be, had the cell not set it */
};

/* A call that adds to those, until its result is known. */
struct layer_change {
    bool pending;
    bool is_targets; /* not the snippet's */
    struct filter_chain *filter;
    struct grants ruleset; /* the masks of one that is being created or applied */
    struct rlimit limit;
};

/* A descriptor for a Landlock rule set. */
struct ruleset_descriptor {
    pid_t process;
    int fd;
    struct grants masks;
};

/* A timer that the target has set, and that has not gone off; or zero. */
struct target_timer {
    pid_t process;
    int signal;
    double length_ms;
};

/* What has come of a script's input so far. */
struct jail_turns {
    bool has_read;
    uint32_t since;               /* the tick of its trail at which the present turn began */
    size_t position;              /* in the input, at that time */
    bool has_worked;              /* some turn has come to a sink */
    struct turn_outcome last;     /* the first steering, or else a want of input */
    struct turn_outcome unparsed; /* unless a later turn has made up for it */
    int unparsed_line;
    bool was_followed;              /* to its end */
    const struct statement *latest; /* the last test that it came to, or else its last statement */
};

/* The part of a run that starts again with each snippet. */
struct target_turn {
    struct control *control; /* that it is held against, or is recording */
    json_t *actions;         /* how many of the control's it has used up */
    unsigned layers;         /* the layers that it has applied */
    unsigned
        decoys_excused; /* the kinds of breach for which the control explains a decoy's state */
    int lines_left_out;
    struct jail_turns jail;
    unsigned lines_cut; /* how many reads of the input were shortened to a line */
    int raised_line;    /* at which an exception last left the snippet, if that is known */
    int crash_signal;   /* of a process other than the first */
    struct let_out let_out;
    struct target_timer timer;
    const char
        *unprivileged_call; /* one of its own that failed for want of no_new_privs; or NULL */
    size_t lingering;       /* of a control run, once it is over */
    unsigned invited;       /* other Pythons, and how many of them have joined */
    unsigned joined;
    bool joined_ran_snippet; /* one of those executed lines of the snippet */
    bool set_flags;          /* of a descriptor, which may be a stream that the resident shares */
    bool ran_text;           /* a script executed code made from text */
    bool leaked;             /* a script's flag or secret is in the output */
    bool may_hold_literal;   /* the output looks like a form of the script's secret */
    bool input_untouched;    /* a script ended without having read any of it */
    unsigned leak_in_input;  /* the secrets that its input holds, as bits */
};

struct target_state {
    struct target_turn turn;

    struct ruleset_descriptor *rulesets; /* oldest first */
    size_t ruleset_count;
    struct grants all_rulesets; /* every mask of any of them */
    struct filter_chain **filters;
    size_t filter_count;

    /* Of its loading. */
    uint64_t scratch;        /* a digest of what was in /tmp before; 0 if it cannot be told again */
    struct stat interpreter; /* its program */
    bool loaded;
    bool has_check;
    unsigned layers_of_import;
    const char *unprivileged_in_import; /* as in a turn */
    char *namespace_attempt;            /* of its set-up, such as "starts bwrap"; or NULL */
    pid_t resident;                     /* the process that forks for each snippet; or 0 */
    bool spoiled; /* a snippet has done something that the next might notice */
};
