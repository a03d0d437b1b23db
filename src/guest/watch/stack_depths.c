#include "guest/watch/stack_depths.h"

#if STACK_DEPTH_IS_COMPUTED

#include <opcode.h>
#include <stdbool.h>

struct flow {
    short *depths;
    Py_ssize_t count;
    int deepest;
    bool changed;
};

static void arrive(struct flow *flow, Py_ssize_t at, long depth)
{
    if (at < 0 || at >= flow->count || flow->depths[at] >= 0 || depth < 0 || depth > flow->deepest)
        return;
    flow->depths[at] = (short)depth;
    flow->changed = true;
}

static long read_varint(const unsigned char **at, const unsigned char *end)
{
    unsigned value = 0;
    for (bool more = true; more && *at < end; (*at)++) {
        value = value << 6 | (**at & 63U);
        more = **at & 64;
    }
    return value;
}

/* A row has a start, a length, a handler, and a depth with one bit for a saved position. */
static void arrive_at_handlers(struct flow *flow, PyObject *table)
{
    const unsigned char *at = (unsigned char *)PyBytes_AS_STRING(table);
    for (const unsigned char *end = at + PyBytes_GET_SIZE(table); at < end;) {
        read_varint(&at, end);
        read_varint(&at, end);
        long handler = read_varint(&at, end);
        long depth = read_varint(&at, end);
        arrive(flow, handler, (depth >> 1) + (depth & 1) + 1);
    }
}

static void leave(struct flow *flow, int opcode, int argument, int depth, Py_ssize_t next)
{
    bool back = opcode == JUMP_BACKWARD || opcode == JUMP_BACKWARD_NO_INTERRUPT;
    bool always = back || opcode == JUMP_FORWARD;
    if (always || opcode == FOR_ITER || opcode == SEND || opcode == POP_JUMP_IF_TRUE ||
        opcode == POP_JUMP_IF_FALSE || opcode == POP_JUMP_IF_NONE || opcode == POP_JUMP_IF_NOT_NONE)
        arrive(flow, back ? next - argument : next + argument,
               (long)depth + PyCompile_OpcodeStackEffectWithJump(opcode, argument, 1));
    if (opcode == RETURN_GENERATOR)
        arrive(flow, next, depth + 1);
    else if (!always && opcode != RETURN_VALUE && opcode != RETURN_CONST &&
             opcode != RAISE_VARARGS && opcode != RERAISE)
        arrive(flow, next, (long)depth + PyCompile_OpcodeStackEffectWithJump(opcode, argument, 0));
}

short *stack_depths(const PyCodeObject *code, PyObject *bytes)
{
    const unsigned char *units = (unsigned char *)PyBytes_AS_STRING(bytes);
    struct flow flow = {.count = PyBytes_GET_SIZE(bytes) / 2,
                        .deepest = code->co_stacksize < SHRT_MAX ? code->co_stacksize : SHRT_MAX};
    if (!(flow.depths = malloc((size_t)flow.count * sizeof(short))))
        return NULL;
    memset(flow.depths, -1, (size_t)flow.count * sizeof(short));
    arrive(&flow, 0, 0);
    arrive_at_handlers(&flow, code->co_exceptiontable);
    while (flow.changed) {
        flow.changed = false;
        unsigned argument = 0;
        for (Py_ssize_t at = 0, next; at < flow.count; at = next) {
            for (next = at + 1; next < flow.count && units[2 * next] == CACHE;)
                next++;
            argument |= units[2 * at + 1];
            if (flow.depths[at] >= 0)
                leave(&flow, units[2 * at], (int)argument, flow.depths[at], next);
            argument = units[2 * at] == EXTENDED_ARG ? argument << CHAR_BIT : 0;
        }
    }
    return flow.depths;
}

#else

short *stack_depths(const PyCodeObject *code, PyObject *bytes)
{
    (void)code;
    (void)bytes;
    return NULL;
}

#endif
