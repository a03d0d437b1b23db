#include "guest/cpython/stop_sources.h"

#define DETAILED_LIMIT 64

stop_fn *stop_listeners[STOP_COUNT];
static const PyCodeObject *detailed[DETAILED_LIMIT];
static size_t detailed_count;

enum stop stop_of_instructions(const PyCodeObject *code)
{
    for (size_t i = 0; i < detailed_count; i++)
        if (detailed[i] == code)
            return STOP_DETAIL;
    return STOP_INSTRUCTION;
}

static const struct stop_source *source(void)
{
    return cpython->minor < 12 ? &stops_by_tracing : &stops_by_monitoring;
}

bool stops_prepare(void)
{
    return source()->prepare();
}

bool stops_listen(enum stop kind, stop_fn *listener)
{
    stop_listeners[kind] = listener;
    return source()->listen(kind);
}

void stops_place(enum stop kind, PyCodeObject *code)
{
    if (kind == STOP_DETAIL && detailed_count == DETAILED_LIMIT)
        kind = STOP_LINE;
    if (kind == STOP_DETAIL)
        detailed[detailed_count++] = code;
    source()->place(kind, code);
}

bool stops_slow_all_code(void)
{
    return source() == &stops_by_tracing;
}

bool stops_survive(const char *event)
{
    return source()->survive(event);
}
