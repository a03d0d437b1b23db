#include "guest/cpython/stop_sources.h"

stop_fn *stop_listeners[STOP_COUNT];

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
    source()->place(kind, code);
}

bool stops_survive(const char *event)
{
    return source()->survive(event);
}
