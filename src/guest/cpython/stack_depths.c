#include "guest/cpython/stack_depths.h"

#include "guest/cpython/operations.h"

#define CODE_EXCEPTION_TABLE 40
#define OPCODE_CACHE 0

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
    const unsigned char *at = (unsigned char *)PyBytes_AsString(table);
    for (const unsigned char *end = at + PyBytes_Size(table); at < end;) {
        read_varint(&at, end);
        read_varint(&at, end);
        long handler = read_varint(&at, end);
        long depth = read_varint(&at, end);
        arrive(flow, handler, (depth >> 1) + (depth & 1) + 1);
    }
}

static void leave(struct flow *flow, int opcode, int argument, int depth, Py_ssize_t next)
{
    enum operation operation = operation_of((unsigned char)opcode);
    bool back = operation == OP_JUMP_BACKWARD;
    bool always = back || operation == OP_JUMP_FORWARD;
    if (always || operation == OP_BRANCH)
        arrive(flow, back ? next - argument : next + argument,
               (long)depth + PyCompile_OpcodeStackEffectWithJump(opcode, argument, 1));
    if (operation == OP_RETURN_GENERATOR)
        arrive(flow, next, depth + 1);
    else if (!always && operation != OP_RETURN_VALUE && operation != OP_RETURN_CONST &&
             operation != OP_RAISE && operation != OP_RERAISE)
        arrive(flow, next, (long)depth + PyCompile_OpcodeStackEffectWithJump(opcode, argument, 0));
}

bool stack_depth_is_computed(void)
{
    return cpython->minor == 12 || cpython->minor == 13;
}

short *stack_depths(const PyCodeObject *code, PyObject *bytes)
{
    if (!stack_depth_is_computed())
        return NULL;
    int size = FIELD_AT(int, code, cpython->code.stack_size);
    const unsigned char *units = (unsigned char *)PyBytes_AsString(bytes);
    struct flow flow = {.count = PyBytes_Size(bytes) / 2,
                        .deepest = size < SHRT_MAX ? size : SHRT_MAX};
    if (!(flow.depths = malloc((size_t)flow.count * sizeof(short))))
        return NULL;
    memset(flow.depths, -1, (size_t)flow.count * sizeof(short));
    arrive(&flow, 0, 0);
    arrive_at_handlers(&flow, FIELD_AT(PyObject *, code, CODE_EXCEPTION_TABLE));
    while (flow.changed) {
        flow.changed = false;
        unsigned argument = 0;
        for (Py_ssize_t at = 0, next; at < flow.count; at = next) {
            for (next = at + 1; next < flow.count && units[2 * next] == OPCODE_CACHE;)
                next++;
            argument |= units[2 * at + 1];
            if (flow.depths[at] >= 0)
                leave(&flow, units[2 * at], (int)argument, flow.depths[at], next);
            argument = operation_of(units[2 * at]) == OP_EXTENDED_ARG ? argument << CHAR_BIT : 0;
        }
    }
    return flow.depths;
}
