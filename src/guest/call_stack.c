#include "guest/call_stack.h"

#include "base/file.h"
#include "base/text.h"
#include "guest/preamble/guard.h"
#include "layers/landlock/grants.h"

static struct strlist installed_folders;
static PyObject *snippet_filename;

void call_stack_prepare(const struct places *places, PyObject *filename)
{
    python_folders(places, &installed_folders);
    snippet_filename = filename;
}

PyCodeObject *frame_code(PyFrameObject *frame)
{
    PyCodeObject *code = PyFrame_GetCode(frame);
    Py_DECREF(code);
    return code;
}

PyFrameObject *frame_caller(PyFrameObject *frame)
{
    PyFrameObject *caller = PyFrame_GetBack(frame);
    Py_XDECREF(caller);
    return caller;
}

bool code_is_installed(const PyCodeObject *code)
{
    const char *file = guard_text(code->co_filename);
    for (size_t i = 0; i < installed_folders.count; i++)
        if (path_is_within(file, installed_folders.items[i]))
            return !strstr(file, "/../");
    return text_starts_with(file, "<frozen ");
}

bool frame_is_importers(PyFrameObject *frame)
{
    return text_starts_with(guard_text(frame_code(frame)->co_filename), "<frozen importlib.");
}

PyFrameObject *call_stack_importer(void)
{
    PyFrameObject *frame = PyEval_GetFrame();
    for (; frame && code_is_installed(frame_code(frame)); frame = frame_caller(frame))
        if (frame_is_importers(frame))
            return frame;
    return NULL;
}

bool call_stack_is_installed_since(const PyFrameObject *base)
{
    PyFrameObject *frame = PyEval_GetFrame();
    while (frame && frame != base && code_is_installed(frame_code(frame)))
        frame = frame_caller(frame);
    return frame == base;
}

int call_stack_line(void)
{
    PyFrameObject *frame = PyEval_GetFrame();
    while (frame && frame_code(frame)->co_filename != snippet_filename)
        frame = frame_caller(frame);
    int line = frame ? PyFrame_GetLineNumber(frame) : 0;
    return line > 0 ? line : 0;
}
