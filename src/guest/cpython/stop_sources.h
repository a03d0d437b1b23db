/* The two ways in which CPython offers stops: a trace function, and from 3.12 on sys.monitoring. */
#pragma once

#include "guest/cpython/stops.h"

/* Each does what its namesake in stops.h does. */
struct stop_source {
    bool (*prepare)(void);
    bool (*listen)(enum stop kind); /* once `stop_listeners` has changed */
    void (*place)(enum stop kind, PyCodeObject *code);
    bool (*survive)(const char *event);
};

/* STOP_DETAIL or STOP_INSTRUCTION: whose the instructions of that code are. */
enum stop stop_of_instructions(const PyCodeObject *code);

extern stop_fn *stop_listeners[STOP_COUNT];
extern const struct stop_source stops_by_tracing;
extern const struct stop_source stops_by_monitoring;
