/* Which system calls a run may make: the seccomp layer's decision first, then the cell's. */
#ifndef ENGINE_CELL_GATE_H
#define ENGINE_CELL_GATE_H

#include "engine/result.h"
#include "layers/seccomp/filter.h"

struct gate {
    enum cell_kind cell;
    struct seccomp_layer layer;
    struct seccomp_layer floor; /* reduced cell */
    struct call_set walls;      /* full cell */
};

enum ruling {
    RULING_ALLOWED,
    RULING_DENIED, /* by the layer */
    RULING_QUIET,  /* the same, as a harmless probe */
    RULING_BREACH, /* dangerous, and refused only by the cell */
    RULING_WALL,   /* refused by the cell */
};

void gate_build(struct gate *gate, enum cell_kind cell, const struct rules *rules);
enum ruling gate_rule(const struct gate *gate, bool layer_on, const struct call *call, pid_t self);
/* Whether a run could make an internet socket. */
bool gate_allows_sockets(const struct gate *gate, bool layer_on);

/* Each appends a BPF program. The server's has what it takes to confine a child as well. */
bool gate_compile_for_server(const struct gate *gate, struct buf *program, struct error *error);
bool gate_compile_for_run(const struct gate *gate, bool layer_on, struct buf *program,
                          struct error *error);

#endif
