/* All that depends on how a version of CPython lays out its stack and its calls. */
#define Py_BUILD_CORE_MODULE
#include "guest/watch/value_stack.h"

#include <internal/pycore_frame.h>
#include <opcode.h>

#include "guest/watch/stack_depths.h"

#if PY_VERSION_HEX >= 0x030e0000
#include <internal/pycore_interpframe_structs.h>

/* The low bits of a slot say whether it is counted (0, 1) or holds a number (3). */
#define SLOT_TAGS ((uintptr_t)3)
#endif

/* An instruction's argument has a byte in each EXTENDED_ARG before it. */
static int argument_at(const unsigned char *instructions, int offset)
{
    unsigned argument = instructions[offset + 1];
    for (int shift = CHAR_BIT; shift < 4 * CHAR_BIT; shift += CHAR_BIT) {
        if ((offset -= 2) < 0 || instructions[offset] != EXTENDED_ARG)
            break;
        argument |= (unsigned)instructions[offset + 1] << shift;
    }
    return (int)argument;
}

bool value_stack_open(struct value_stack *stack, PyFrameObject *frame, const struct own_code *own)
{
    const struct _PyInterpreterFrame *inner = frame->f_frame;
    const unsigned char *instructions = (unsigned char *)PyBytes_AS_STRING(own->bytes);
    int offset = PyFrame_GetLasti(frame);
    if (offset < 0)
        return false;
#if STACK_DEPTH_IS_COMPUTED
    int depth = own->depths ? own->depths[offset / 2] : -1;
#elif PY_VERSION_HEX >= 0x030e0000
    int depth = (int)(inner->stackpointer - inner->localsplus) - own->code->co_nlocalsplus;
#else
    int depth = inner->stacktop - own->code->co_nlocalsplus;
    /* Only the first part of a long instruction is reported. */
    while (instructions[offset] == EXTENDED_ARG && offset + 2 < PyBytes_GET_SIZE(own->bytes))
        offset += 2;
#endif
    *stack = (struct value_stack){.code = own->code,
                                  .instructions = instructions,
                                  .offset = offset,
                                  .opcode = instructions[offset],
                                  .argument = argument_at(instructions, offset),
                                  .slots = inner->localsplus + own->code->co_nlocalsplus,
                                  .depth = depth};
    return depth >= 0 && depth <= own->code->co_stacksize;
}

PyObject *value_stack_peek(const struct value_stack *stack, int below)
{
    if (below < 0 || below >= stack->depth)
        return NULL;
#if PY_VERSION_HEX >= 0x030e0000
    uintptr_t bits = ((const _PyStackRef *)stack->slots)[stack->depth - 1 - below].bits;
    return (bits & SLOT_TAGS) == SLOT_TAGS ? NULL : (PyObject *)(bits & ~SLOT_TAGS);
#else
    return ((PyObject *const *)stack->slots)[stack->depth - 1 - below];
#endif
}

/* The names of a call's last arguments, or NULL; and whether they lie on top of the stack. */
static PyObject *keywords_of(const struct value_stack *stack, int *on_top)
{
#ifdef CALL_KW
    *on_top = stack->opcode == CALL_KW;
    return *on_top ? value_stack_peek(stack, 0) : NULL;
#else
    /* Python 3.11 has a PRECALL and its cache in between. */
    int offset = stack->offset - (PY_VERSION_HEX < 0x030c0000 ? 6 : 2);
    *on_top = 0;
    if (stack->opcode != CALL || offset < 0 || stack->instructions[offset] != KW_NAMES)
        return NULL;
    return PyTuple_GetItem(stack->code->co_consts, argument_at(stack->instructions, offset));
#endif
}

/* Under a call's arguments lie two slots: the callee, and either its `self` or nothing. */
bool value_stack_call(const struct value_stack *stack, struct pending_call *call)
{
    int on_top;
    PyObject *keywords = keywords_of(stack, &on_top);
    if (stack->opcode != CALL && stack->opcode != CALL_FUNCTION_EX && !on_top)
        return false;
    *call = (struct pending_call){0};
    int above = stack->argument + on_top;
    if (stack->opcode == CALL_FUNCTION_EX) {
        above = PY_VERSION_HEX >= 0x030e0000 ? 2 : 1 + (stack->argument & 1);
        call->packed = value_stack_peek(stack, above - 1);
        call->packed_keywords = value_stack_peek(stack, above - 2);
    } else {
        call->count = stack->argument;
        call->keywords = keywords && PyTuple_Check(keywords) ? keywords : NULL;
    }
    for (int i = 0; i < call->count && i < CALL_ARGUMENT_LIMIT; i++)
        call->arguments[i] = value_stack_peek(stack, above - 1 - i);
    call->callee = value_stack_peek(stack, above + 1);
    call->self = call->callee ? value_stack_peek(stack, above) : NULL;
    call->callee = call->callee ? call->callee : value_stack_peek(stack, above);
    return call->callee != NULL;
}
