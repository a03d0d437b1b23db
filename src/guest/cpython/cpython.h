/* CPython 3.10 to 3.15, from one build. The observer is compiled against the stable ABI of 3.10,
 * and this folder holds everything that it needs beyond that. All of it needs the GIL. */
#pragma once

#include <Python.h>
#include <stdbool.h>

#include "protocol/frame_layout.h"

#ifdef Py_LIMITED_API
/* The stable ABI leaves these out, but each of those versions exports them alike. */
#define PyCF_SOURCE_IS_UTF8 0x0100
#define PyCF_ONLY_AST 0x0400
#define PyCF_IGNORE_COOKIE 0x0800
#define Py_TPFLAGS_MAPPING (1UL << 6)

typedef struct {
    int cf_flags;
    int cf_feature_version;
} PyCompilerFlags;

typedef struct {
    void *ctx;
    void *(*alloc)(void *ctx, size_t size);
    void (*free)(void *ctx, void *memory, size_t size);
} PyObjectArenaAllocator;

extern PyTypeObject PyCode_Type, PyFrame_Type, PyFunction_Type, PyMethod_Type;
#define PyCode_Check(object) (Py_TYPE(object) == &PyCode_Type)
#define PyFrame_Check(object) (Py_TYPE(object) == &PyFrame_Type)
#define PyFunction_Check(object) (Py_TYPE(object) == &PyFunction_Type)
#define PyMethod_Check(object) (Py_TYPE(object) == &PyMethod_Type)

PyObject *Py_CompileStringExFlags(const char *text, const char *filename, int start,
                                  PyCompilerFlags *flags, int optimize);
PyObject *PyCell_Get(PyObject *cell);
int PyCode_Addr2Line(PyCodeObject *code, int offset);
int PyCompile_OpcodeStackEffectWithJump(int opcode, int argument, int jump);
PyFrameObject *PyFrame_GetBack(PyFrameObject *frame);
PyObject *PyFunction_GetClosure(PyObject *function);
PyObject *PyFunction_GetCode(PyObject *function);
PyObject *PyFunction_GetDefaults(PyObject *function);
PyObject *PyFunction_GetGlobals(PyObject *function);
PyObject *PyFunction_GetModule(PyObject *function);
PyThreadState *PyInterpreterState_ThreadHead(PyInterpreterState *interpreter);
PyObject *PyMethod_Function(PyObject *method);
PyObject *PyMethod_Self(PyObject *method);
void PyObject_SetArenaAllocator(PyObjectArenaAllocator *allocator);
int PySys_AddAuditHook(int (*hook)(const char *event, PyObject *args, void *data), void *data);
PyThreadState *PyThreadState_Next(PyThreadState *thread);
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
PyObject *_PyType_Lookup(PyTypeObject *type, PyObject *name);
#endif

#define FIELD_AT(type, object, offset) (*(type *)(void *)((char *)(object) + (offset)))

/* The running interpreter's. Set by cpython_recognise. */
extern const struct frame_layout *cpython;

/* Once Python has started. False if it is not laid out as its version should be. */
bool cpython_recognise(void);

/* The UTF-8 of a str, or "?" for anything else. Borrowed; sets no exception. */
const char *cpython_text(PyObject *text);
/* A module that has been imported, and its dictionary. Borrowed; NULL if there is none. */
PyObject *cpython_module(const char *name);
PyObject *cpython_namespace(const char *name);
/* An item of a list or a tuple. Borrowed. */
PyObject *cpython_item(PyObject *sequence, Py_ssize_t index);
/* Compiles text that has been decoded, so a coding cookie means nothing. */
PyObject *cpython_compile(const char *text, const char *filename, int start, int flags);

/* All that follow are borrowed, and run no Python code. */

PyCodeObject *frame_code(PyFrameObject *frame);
PyFrameObject *frame_caller(PyFrameObject *frame);
/* The interpreter's record of a frame, as frame_layout has it. To ask for a frame's object may make
 * one, and so start a collection; the functions of a record allocate nothing. */
void *frame_record(PyFrameObject *frame);
/* This thread's innermost, and the one that called it; NULL if there is none. */
void *record_innermost(void);
void *record_caller(const void *record);
/* NULL for a record that only stands for a call from C. */
PyCodeObject *record_code(const void *record);
/* Of its instruction, in bytes; negative before the first. */
int record_offset(const void *record);
/* What a variable or a slot of the value stack holds; NULL if that is no object. */
PyObject *frame_slot(const void *slots, int index);
/* NULL if it has no such argument. */
PyObject *record_argument(const void *record, int index);

PyObject *code_filename(const PyCodeObject *code);
PyObject *code_constants(const PyCodeObject *code);
PyObject *code_names(const PyCodeObject *code);

const char *type_name(const PyTypeObject *type);
/* What a class statement gave it as its module; NULL for a type whose name includes that. */
PyObject *type_module(PyTypeObject *type);
PyObject *type_dictionary(PyTypeObject *type);
/* With 0 the class itself, and then its bases in the order of lookup. NULL past the last. */
PyTypeObject *type_ancestor(PyTypeObject *type, Py_ssize_t index);
/* Whether its instances have a dictionary. */
bool type_gives_dictionary(const PyTypeObject *type);
PyObject *function_name(PyObject *function);
PyObject *function_qualified_name(PyObject *function);

/* A function of C, bound or not. */
struct native_function {
    const PyMethodDef *definition; /* NULL if the object is none */
    PyObject *self;                /* its module, or what it is bound to; or NULL */
    PyObject *module_name;         /* or NULL */
    PyTypeObject *unbound_of;      /* for a method that is not bound; otherwise NULL */
};

struct native_function native_function_of(PyObject *object);

typedef void any_fn(void);
/* Has a module's function of C do something else, while it stays the same object. Gives what it did
 * before; or NULL, and changes nothing, if it is not called as `flags` say. */
any_fn *native_function_divert(const char *module, const char *name, int flags, any_fn *instead);
