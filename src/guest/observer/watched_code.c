#include "guest/observer/watched_code.h"

#include "guest/cpython/stops.h"

#define SLOTS 16384

static struct stack_guide table[SLOTS];
static size_t used;

static struct stack_guide *slot_of(const PyCodeObject *code)
{
    size_t at = (uintptr_t)code / sizeof(PyObject) % SLOTS;
    while (table[at].code && table[at].code != code)
        at = (at + 1) % SLOTS;
    return &table[at];
}

const struct stack_guide *watched_code_find(const PyCodeObject *code)
{
    const struct stack_guide *slot = used ? slot_of(code) : NULL;
    return slot && slot->code ? slot : NULL;
}

bool watched_code_add(PyCodeObject *code, bool with_inner)
{
    struct stack_guide *slot = slot_of(code);
    if (!slot->code) {
        if (used == SLOTS / 2 || !stack_guide_make(slot, code))
            return false;
        used++;
        stops_place(STOP_INSTRUCTION, code);
    }
    PyObject *constants = code_constants(code);
    for (Py_ssize_t i = 0; with_inner && i < Py_SIZE(constants); i++) {
        PyObject *inner = PyTuple_GetItem(constants, i);
        if (PyCode_Check(inner) && !watched_code_add((PyCodeObject *)inner, true))
            return false;
    }
    return true;
}
