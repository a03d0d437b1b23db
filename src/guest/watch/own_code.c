#include "guest/watch/own_code.h"

#include "guest/watch/stack_depths.h"

#define SLOTS 16384

static struct own_code table[SLOTS];
static size_t used;

static struct own_code *slot_of(const PyCodeObject *code)
{
    size_t at = (uintptr_t)code / sizeof(PyObject) % SLOTS;
    while (table[at].code && table[at].code != code)
        at = (at + 1) % SLOTS;
    return &table[at];
}

const struct own_code *own_code_find(const PyCodeObject *code)
{
    const struct own_code *slot = slot_of(code);
    return slot->code ? slot : NULL;
}

bool own_code_add(PyCodeObject *code, bool with_inner, void (*added)(PyCodeObject *code))
{
    struct own_code *slot = slot_of(code);
    if (!slot->code) {
        PyObject *bytes = used < SLOTS / 2 ? PyCode_GetCode(code) : NULL;
        if (!bytes)
            return false;
        Py_INCREF(code);
        *slot = (struct own_code){code, bytes, stack_depths(code, bytes)};
        used++;
        added(code);
    }
    for (Py_ssize_t i = 0; with_inner && i < PyTuple_GET_SIZE(code->co_consts); i++) {
        PyObject *inner = PyTuple_GET_ITEM(code->co_consts, i);
        if (PyCode_Check(inner) && !own_code_add((PyCodeObject *)inner, true, added))
            return false;
    }
    return true;
}

void own_code_each(void (*visit)(PyCodeObject *code))
{
    for (size_t i = 0; i < SLOTS; i++)
        if (table[i].code)
            visit(table[i].code);
}
