/* Blocking on asynchronous work whose callback gets either an outcome to keep, or an error. */
#ifndef ENGINE_AWAIT_H
#define ENGINE_AWAIT_H

#include "engine/engine.h"

struct awaited {
    void *outcome;
    size_t size;
    struct error *error;
    bool done;
    bool ok;
};

/* Zeroes the outcome, so that it can be freed whatever happens. */
struct awaited await_into(void *outcome, size_t size, struct error *error);
/* For the callback: moves the outcome, leaving the original zeroed, or copies the error. */
void await_settle(struct awaited *awaited, void *outcome, const struct error *error);
/* Dispatches until it is settled. True if there is an outcome. */
bool await_outcome(struct engine *engine, const struct awaited *awaited);

#endif
