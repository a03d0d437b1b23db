/* What the engine and one worker's supervisor say to each other. The supervisor first sends HOST,
 * then answers each ORDER with exactly one of RESULT, ERROR, LOST and CANCELLED. */
#ifndef ENGINE_ORDER_H
#define ENGINE_ORDER_H

#include "engine/engine.h"

/* What a worker is for. With no policy it only builds a cell, sends HOST and ends. */
struct worker_plan {
    struct policy *policy;
    bool cold;
    enum cell_kind cell;
    int landlock_abi; /* after any cap */
    bool single_use;
};

enum {
    TO_WORKER_ORDER,
    TO_WORKER_CANCEL, /* ignored if the answer has been sent */
};

enum {
    FROM_WORKER_HOST,   /* a struct engine_host */
    FROM_WORKER_RESULT, /* its JSON form, with `answer` added */
    FROM_WORKER_ERROR,  /* a message; the worker goes on */
    FROM_WORKER_CANCELLED,
    FROM_WORKER_LOST,  /* a message: one of its processes was killed from outside; it ends */
    FROM_WORKER_FATAL, /* a message: it cannot work on this host, and ends */
};

/* Followed by the snippet's text, or by why it is not text. */
struct order {
    enum request_mode mode;
    unsigned off;
    unsigned observe;
    double timeout;
    bool undecodable;
    int problem_line;
};

#endif
