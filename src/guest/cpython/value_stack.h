/* The values that a frame is working on, just before an instruction. Every one is borrowed. */
#pragma once

#include "guest/cpython/cpython.h"
#include "guest/cpython/operations.h"

#define CALL_ARGUMENT_LIMIT 8

/* What it takes to read the stack of one code object. */
struct stack_guide {
    PyCodeObject *code;
    const unsigned char *instructions; /* as they were compiled */
    int size;                          /* of those, in bytes */
    short *depths;                     /* from stack_depths */
};

struct value_stack {
    PyCodeObject *code;
    const unsigned char *instructions;
    int offset; /* of the instruction, in bytes */
    enum operation operation;
    int argument;
    const void *slots;
    int depth;
};

/* A call that is about to be made. */
struct pending_call {
    PyObject *callee;
    PyObject *self; /* of a method that has not been bound to it; or NULL */
    PyObject *arguments[CALL_ARGUMENT_LIMIT]; /* the first of `count` */
    int count;
    PyObject *keywords; /* a tuple that names the last arguments; or NULL */
    PyObject *packed;   /* what follows * and **; or NULL */
    PyObject *packed_keywords;
};

/* Keeps the code for good. False if memory has run out. */
bool stack_guide_make(struct stack_guide *guide, PyCodeObject *code);
/* False if the stack cannot be read here. */
bool value_stack_open(struct value_stack *stack, PyFrameObject *frame,
                      const struct stack_guide *guide);
/* With 0 the top one. NULL if there is no object there. */
PyObject *value_stack_peek(const struct value_stack *stack, int below);
/* False if the instruction is no call. */
bool value_stack_call(const struct value_stack *stack, struct pending_call *call);
/* The module that an OP_IMPORT_NAME names. */
PyObject *value_stack_imported(const struct value_stack *stack);
