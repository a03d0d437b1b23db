#include "engine/await.h"

#include <string.h>

struct awaited await_into(void *outcome, size_t size, struct error *error)
{
    return (struct awaited){memset(outcome, 0, size), size, error};
}

void await_settle(struct awaited *awaited, void *outcome, const struct error *error)
{
    awaited->done = true;
    awaited->ok = outcome != NULL;
    if (outcome) {
        memcpy(awaited->outcome, outcome, awaited->size);
        memset(outcome, 0, awaited->size);
    } else {
        *awaited->error = *error;
    }
}

bool await_outcome(struct engine *engine, const struct awaited *awaited)
{
    while (!awaited->done)
        engine_dispatch(engine, -1);
    return awaited->ok;
}

static void keep(void *context, struct result *result, const struct error *error)
{
    await_settle(context, result, error);
}

bool engine_run(struct engine *engine, const struct request *request, struct result *result,
                struct error *error)
{
    struct awaited awaited = await_into(result, sizeof *result, error);
    engine_submit(engine, request, keep, &awaited);
    return await_outcome(engine, &awaited);
}
