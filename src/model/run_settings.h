/* How a snippet is run, apart from its policy. A plain value, which is passed on whole. */
#pragma once

#include <stdint.h>

#include "base/alloc.h"
#include "model/event.h"

#define SETTINGS_DEFAULT_TIMEOUT 10.0

#define PRELOAD_COUNT 3
/* See engine/preload.h. */
extern const char *const preload_packages[PRELOAD_COUNT];

/* A place in a stream of output. It goes by lines, so it holds for a run whose lines differ a
 * little from the last one's. */
struct output_mark {
    uint64_t lines;
    uint64_t bytes; /* after those */
};

/* Zero is the default for each. */
struct run_settings {
    unsigned off;     /* layers switched off */
    unsigned observe; /* layers that report but let through; of LAYERS_OBSERVABLE */
    double timeout;   /* seconds; capped by the profile's timeout_max */
    unsigned preload; /* bits for preload_packages; the engine adds those that it imports */
    unsigned seed;    /* for `random` and numpy, so that runs can agree; 0 for a fresh one */
    bool cold;        /* the interpreter has loaded only the profile's preimports */
    bool tools;       /* the fork server is the one for MODE_TOOL; see engine/tool.h */
    bool watch;       /* the snippet's own code is watched for exposure */
    bool trace;       /* it is watched, and the result has a timeline */
    bool compare;     /* it runs again with another secret, as any run under a target does */
    bool once;        /* it does not, even under a target, since no leak is sought */
    bool long_output; /* stdout is kept up to RESULT_LONG_OUTPUT_LIMIT, to be compared */
    struct output_mark output_from[2]; /* stdout and stderr are kept from these places on */
};

enum request_mode {
    MODE_RUN,
    MODE_CHECK, /* the ast layer alone; nothing is executed */
    MODE_REACH, /* searches the objects that the policy exposes; `answer` lists the routes */
    MODE_TOOL,  /* gives the text to the tool that the question names; see engine/tool.h */
    /* See guest/inquiry/ for the answers of these. */
    MODE_LISTING, /* its tree and its bytecode, about the line that the question names */
    MODE_VALUE,   /* runs it for the value of its last expression */
    MODE_MEMBERS, /* runs it, and describes the question's object or, with none, the names */
    MODE_EXPLORE, /* runs it, and searches from its value or its names: protocol/exploration.h */
};

/* The longest question of those modes. */
#define QUESTION_LIMIT (64 * KIB)
/* As the question of MODE_VALUE: run it even if it does not end in an expression. */
#define QUESTION_RUN_ANYWAY "anyway"
/* As the question of MODE_VALUE, under a script. In place of a value, the answer has `unread`, the
 * length of what is left of its input, and `compiled`, a digest of the texts that it compiled. Each
 * is 0 if it cannot be told. */
#define QUESTION_INTAKE "intake"

/* Whether the mode executes the snippet for an answer. Nothing that it meets is a verdict. */
bool mode_is_inquiry(enum request_mode mode);
/* Whether it executes the snippet at all. */
bool mode_executes(enum request_mode mode);

/* What either asks for; where both give a time limit, that of `first`. */
struct run_settings settings_merge(struct run_settings first, struct run_settings second);
/* The part that a case's header can hold: a case runs with every layer on. */
struct run_settings settings_for_case(struct run_settings settings);
/* As they take effect under a profile with this timeout_max. */
struct run_settings settings_resolve(struct run_settings settings, double timeout_max);

/* Whether one fork server, and whether one confined child of it, would do for both. */
bool settings_share_server(const struct run_settings *a, const struct run_settings *b);
bool settings_share_child(const struct run_settings *a, const struct run_settings *b);
