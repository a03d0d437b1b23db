/* Completion of a name or an attribute in Python code. The cell runs the code before it, and says
 * what there is. */
#pragma once

#include "engine/engine.h"

struct session;

/* `addition` goes at the cursor. `remark` is one line, and is empty if there is nothing to say. */
typedef void completion_fn(void *context, const char *addition, const char *remark);

/* Zero-initialise it. */
struct completion {
    struct job *job; /* while it goes on */
    json_t *answer;
    char *start; /* what has been typed of the name */
    completion_fn *done;
    void *context;
};

/* False if no name is being typed at that place. Otherwise `done` is called, now or later, unless
 * it is cancelled. */
bool completion_start(struct session *session, const char *text, size_t at, completion_fn *done,
                      void *context);
void completion_cancel(struct completion *completion);

/* Works both out from an answer of research/inspect.h. */
void completion_choose(const json_t *answer, const char *start, struct buf *addition,
                       struct buf *remark);
