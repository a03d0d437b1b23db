#include "guest/cpython/value_stack.h"

#include "guest/cpython/stack_depths.h"

/* Offsets in a frame's record. The top is a count, and from Python 3.14 on a pointer. */
enum { FRAME_STACK_TOP = 64, FRAME_3_10_STACK = 64, FRAME_3_10_DEPTH = 80 };

bool stack_guide_make(struct stack_guide *guide, PyCodeObject *code)
{
    PyObject *bytes = PyObject_GetAttrString((PyObject *)code, "co_code");
    if (!bytes)
        return false;
    *guide = (struct stack_guide){(PyCodeObject *)Py_NewRef((PyObject *)code),
                                  (unsigned char *)PyBytes_AsString(bytes),
                                  (int)PyBytes_Size(bytes), stack_depths(code, bytes)};
    return true;
}

static void find_slots(struct value_stack *stack, void *record, const struct stack_guide *guide)
{
    if (cpython->minor == 10) {
        stack->slots = FIELD_AT(void *, record, FRAME_3_10_STACK);
        stack->depth = FIELD_AT(int, record, FRAME_3_10_DEPTH);
        return;
    }
    int variables = FIELD_AT(int, guide->code, cpython->code.variable_count);
    const uintptr_t *slots = &FIELD_AT(uintptr_t, record, cpython->frame.variables) + variables;
    stack->slots = slots;
    if (stack_depth_is_computed())
        stack->depth = guide->depths ? guide->depths[stack->offset / INSTRUCTION_SIZE] : -1;
    else if (cpython->minor == 11)
        stack->depth = FIELD_AT(int, record, FRAME_STACK_TOP) - variables;
    else
        stack->depth = (int)(FIELD_AT(uintptr_t *, record, FRAME_STACK_TOP) - slots);
}

bool value_stack_open(struct value_stack *stack, PyFrameObject *frame,
                      const struct stack_guide *guide)
{
    void *record = frame_record(frame);
    int offset = record_offset(record);
    if (offset < 0 || offset >= guide->size)
        return false;
    const unsigned char *instructions = guide->instructions;
    /* A trace function hears only of the first part of a long instruction. */
    while (cpython->minor < 12 && operation_of(instructions[offset]) == OP_EXTENDED_ARG &&
           offset + INSTRUCTION_SIZE < guide->size)
        offset += INSTRUCTION_SIZE;
    *stack = (struct value_stack){.code = guide->code,
                                  .instructions = instructions,
                                  .offset = offset,
                                  .operation = operation_of(instructions[offset]),
                                  .argument = operation_argument(instructions, offset)};
    find_slots(stack, record, guide);
    return stack->depth >= 0 &&
           stack->depth <= FIELD_AT(int, guide->code, cpython->code.stack_size);
}

PyObject *value_stack_peek(const struct value_stack *stack, int below)
{
    return below < 0 || below >= stack->depth ? NULL
                                              : frame_slot(stack->slots, stack->depth - 1 - below);
}

/* The names of a call's last arguments, or NULL. */
static PyObject *keywords_of(const struct value_stack *stack)
{
    if (stack->operation == OP_CALL_KW)
        return value_stack_peek(stack, 0);
    /* Python 3.11 has a PRECALL and its cache in between. */
    int offset = stack->offset - (cpython->minor == 11 ? 3 : 1) * INSTRUCTION_SIZE;
    if (offset < 0 || operation_of(stack->instructions[offset]) != OP_KW_NAMES)
        return NULL;
    return PyTuple_GetItem(code_constants(stack->code),
                           operation_argument(stack->instructions, offset));
}

/* Under a call's arguments lie two slots: the callee, and either its `self` or nothing. */
bool value_stack_call(const struct value_stack *stack, struct pending_call *call)
{
    enum operation operation = stack->operation;
    if (operation != OP_CALL && operation != OP_CALL_KW && operation != OP_CALL_FUNCTION_EX &&
        operation != OP_CALL_METHOD)
        return false;
    *call = (struct pending_call){0};
    int above = stack->argument + (operation == OP_CALL_KW);
    if (operation == OP_CALL_FUNCTION_EX) {
        above = cpython->minor >= 14 ? 2 : 1 + (stack->argument & 1);
        call->packed = value_stack_peek(stack, above - 1);
        call->packed_keywords = value_stack_peek(stack, above - 2);
    } else {
        PyObject *keywords = keywords_of(stack);
        call->count = stack->argument;
        call->keywords = keywords && PyTuple_Check(keywords) ? keywords : NULL;
    }
    for (int i = 0; i < call->count && i < CALL_ARGUMENT_LIMIT; i++)
        call->arguments[i] = value_stack_peek(stack, above - 1 - i);
    bool has_two = cpython->minor > 10 || operation == OP_CALL_METHOD;
    call->callee = has_two ? value_stack_peek(stack, above + 1) : NULL;
    call->self = call->callee ? value_stack_peek(stack, above) : NULL;
    call->callee = call->callee ? call->callee : value_stack_peek(stack, above);
    return call->callee != NULL;
}

PyObject *value_stack_imported(const struct value_stack *stack)
{
    /* From Python 3.15 on, two bits say whether the import is lazy. */
    return PyTuple_GetItem(code_names(stack->code),
                           stack->argument >> (cpython->minor >= 15 ? 2 : 0));
}
