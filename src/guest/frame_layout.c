#define Py_BUILD_CORE_MODULE
#include "guest/frame_layout.h"

#include "guest/preamble/guard.h"

#if PY_VERSION_HEX >= 0x030e0000
#include <internal/pycore_interpframe_structs.h>
#else
#include <internal/pycore_frame.h>
#endif

static PyObject *importer_code(void)
{
    PyObject *module = PyDict_GetItemString(PyImport_GetModuleDict(), "_frozen_importlib");
    PyObject *function =
        module ? PyDict_GetItemString(PyModule_GetDict(module), "_find_and_load") : NULL;
    return function && PyFunction_Check(function) ? PyFunction_GET_CODE(function) : NULL;
}

struct frame_layout layout_of_interpreter(PyObject *filename)
{
    PyThreadState *thread = PyThreadState_Get();
    return (struct frame_layout)
    {
        .main_thread = (uint64_t)thread, .filename = (uint64_t)filename,
        .importer = (uint64_t)importer_code(), .at_own_work = (uint64_t)&guard.at_own_work,
        .thread_id_bias = thread->thread_id - (uint64_t)__builtin_thread_pointer(),
        .thread_newer = offsetof(PyThreadState, prev),
        .thread_id = offsetof(PyThreadState, thread_id),
#if PY_VERSION_HEX >= 0x030d0000
        .thread_frame = offsetof(PyThreadState, current_frame), .cframe_frame = UINT32_MAX,
        .frame_code = offsetof(struct _PyInterpreterFrame, f_executable),
        .frame_instruction = offsetof(struct _PyInterpreterFrame, instr_ptr),
#else
        .thread_frame = offsetof(PyThreadState, cframe),
        .cframe_frame = offsetof(_PyCFrame, current_frame),
        .frame_code = offsetof(struct _PyInterpreterFrame, f_code),
        .frame_instruction = offsetof(struct _PyInterpreterFrame, prev_instr),
#endif
        .frame_previous = offsetof(struct _PyInterpreterFrame, previous),
        .code_filename = offsetof(PyCodeObject, co_filename),
        .code_first_line = offsetof(PyCodeObject, co_firstlineno),
        .code_line_table = offsetof(PyCodeObject, co_linetable),
        .code_instructions = offsetof(PyCodeObject, co_code_adaptive),
        .bytes_size = offsetof(PyVarObject, ob_size),
        .bytes_data = offsetof(PyBytesObject, ob_sval),
    };
}
